// The costs as CSV, with one row for each kernel, line and kind of access, and the estimates.
import { canEstimate, estimateOf } from "../analysis/estimate";
import type { Gpu } from "../analysis/gpus";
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

export function estimatesCsvOf(kernels: Kernel[], gpu: Gpu): string {
  const rows = kernels
    .filter(({ profile }) => canEstimate(profile))
    .map(({ title, profile }) => {
      const { perMillionItems, bound, launch, occupancy } = estimateOf(profile, gpu);
      const [full, one] = [perMillionItems, launch].map((time) => Number(time.toPrecision(2)));
      return `${[cell(title), full, bound, one, occupancy.warps].join()}\n`;
    });
  return `kernel,us_per_million_items,bound,us_per_launch,warps_in_unit\n${rows.join("")}`;
}
