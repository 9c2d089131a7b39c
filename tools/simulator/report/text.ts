// The costs as text: the lines that waste most, and then a table for each kernel.
import type { Gpu } from "../analysis/gpus";
import { type Site, units } from "../analysis/profile";
import { quote } from "../base/text";
import { brief, grouped } from "../base/words";
import { type Finding, findings } from "./findings";
import type { Line } from "./format";
import type { Kernel } from "./kernel";
import { baseName, lineAt, linesOf, rowsOf } from "./rows";
import { summaryOf } from "./summary";

const leadingFindings = 5;
const pageWidth = 100;

interface Ranked extends Finding {
  kernel: Kernel;
}

/** Indented, and broken into lines. */
function wrapped(sentences: string): string {
  let text = "";
  let line = "   ";
  for (const word of sentences.split(" ")) {
    if (line.length + 1 + word.length > pageWidth) {
      text += `${line}\n`;
      line = "   ";
    }
    line += ` ${word}`;
  }
  return `${text}${line}\n`;
}

function shortPlace({ file, number }: Line): string {
  return `${baseName(file)}:${number}`;
}

function onOneLine({ where: a }: Ranked, { where: b }: Ranked): boolean {
  return a.file === b.file && a.number === b.number && a.text === b.text;
}

function repeats(told: Ranked, other: Ranked): boolean {
  const isSharedLine = onOneLine(told, other) && other.kernel !== told.kernel;
  return other.cause === told.cause || (isSharedLine && other.cure === told.cure);
}

function likewise(told: Ranked, repetitions: Ranked[]): string {
  const places = repetitions.map((other) =>
    onOneLine(told, other) ? `in ${other.kernel.title}` : `at ${shortPlace(other.where)}`,
  );
  return places.length === 0 ? "" : wrapped(`Likewise ${[...new Set(places)].join(", ")}.`);
}

/** Explains the first of `found`, and then those of the rest that would not repeat it. */
function explainInTurn([told, ...rest]: Ranked[], rank: number): string {
  if (told === undefined || rank > leadingFindings) {
    return "";
  }
  const same = rest.filter((other) => repeats(told, other));
  const others = rest.filter((other) => !same.includes(other));
  return (
    `\n${rank}. In ${told.kernel.title}\n${quote(told.kernel.files, told.line)}` +
    `${wrapped(told.cause)}${wrapped(told.cure)}${likewise(told, same)}` +
    explainInTurn(others, rank + 1)
  );
}

function costliestLines(found: Ranked[]): string {
  return found.length === 0
    ? "No line wastes much in its accesses or in idle lanes. See below what bounds each kernel.\n"
    : `The lines that would waste most on a GPU\n${explainInTurn(found, 1)}`;
}

function costCells({ access, totals: { cost, ideal, requests } }: Site): string {
  const means = [cost, ideal].map((sum) => brief(sum / requests).padStart(7));
  return access === "barrier" ? "" : `${means.join("")} ${units[access]}`;
}

/** A branch that seldom splits a warp costs little, and is left to the CSV file. */
function isWorthARow({ access, totals }: Site): boolean {
  return access !== "branch" || totals.cost > 1.05 * totals.requests;
}

function table(kernel: Kernel, found: Ranked[]): string {
  const lines = linesOf(kernel.files);
  const rows = rowsOf(kernel.profile).filter(isWorthARow);
  const placeOf = (row: Site) => shortPlace(lineAt(lines, row.place.line));
  const placeWidth = Math.max(4, ...rows.map((row) => placeOf(row).length));
  const arrayWidth = Math.max(5, ...rows.map((row) => row.array.length));
  const start = (mark: string, place: string, access: string, array: string) =>
    `  ${mark} ${place.padEnd(placeWidth)}  ${access.padEnd(13)}  ${array.padEnd(arrayWidth)}`;
  const body = rows.map((row) => {
    const { access, array, place, totals } = row;
    const isCostly = found.some(
      ({ line, site }) => line === place.line && site?.access === access && site.array === array,
    );
    return (
      start(isCostly ? "!" : " ", placeOf(row), access, array) +
      grouped(totals.requests).padStart(10) +
      `${brief(totals.lanes / totals.requests).padStart(7)}${costCells(row)}\n`
    );
  });
  const head = `${start(" ", "line", "access", "array")}  requests  lanes   cost  ideal\n`;
  return rows.length === 0 ? "" : head + body.join("");
}

function section(kernel: Kernel, found: Ranked[], gpu: Gpu): string {
  const { file, number } = lineAt(linesOf(kernel.files), kernel.profile.place.line);
  const summary = summaryOf(kernel.profile, gpu).map(wrapped).join("");
  const own = found.filter((finding) => finding.kernel === kernel);
  return `\nKernel ${kernel.title}, at ${file}:${number}\n${summary}${table(kernel, own)}`;
}

export function textOf(kernels: Kernel[], gpu: Gpu): string {
  const findingsOf = (kernel: Kernel) =>
    findings(kernel.profile, kernel.files, gpu).map((one) => ({ ...one, kernel }));
  const found = kernels.flatMap(findingsOf).sort((a, b) => b.time - a.time);
  const sections = kernels.map((kernel) => section(kernel, found, gpu)).join("");
  if (kernels.every(({ profile }) => profile.groups === 0)) {
    return sections;
  }
  return (
    `${costliestLines(found)}${sections}\n` +
    "Lanes, cost and ideal are means for one request of a warp. A ! marks a costly line.\n"
  );
}
