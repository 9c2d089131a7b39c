// The costs as CSV: one row for each kernel, line and kind of access.
import type { Kernel } from "./kernel";
import { lineAt, linesOf, rowsOf } from "./rows";

/** Quoted if need be. An apostrophe stops a spreadsheet from running a name as a formula. */
function cell(name: string): string {
  const text = name.replace(/^[=+\-@\t\r]/, "'$&");
  return /[,;"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function csvRows({ title, files, profile }: Kernel): string[] {
  const lines = linesOf(files);
  const sites = profile.sites.map((site) => ({ ...site, array: "" }));
  return rowsOf({ ...profile, sites }).map(({ place, access, totals }) => {
    const { file, number } = lineAt(lines, place.line);
    const { requests, lanes, cost, ideal } = totals;
    const means = [lanes, cost, ideal].map((sum) => Number((sum / requests).toPrecision(6)));
    return `${[cell(title), cell(file), number, access, requests, ...means].join()}\n`;
  });
}

export function csvOf(kernels: Kernel[]): string {
  return `kernel,file,line,access,requests,lanes,cost,ideal\n${kernels.flatMap(csvRows).join("")}`;
}
