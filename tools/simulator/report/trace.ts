// A launch's counts in the format of the inspector's viewer.
import type { Profile, Site } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import { findings } from "./findings";
import type { Site as Shown, Trace } from "./format";
import { lineAt, linesOf, rowsOf } from "./rows";
import { summaryOf } from "./summary";

function show({ access, array, totals, samples }: Site, line: number): Shown {
  const { requests } = totals;
  return {
    line,
    access,
    array,
    requests,
    lanes: totals.lanes / requests,
    cost: totals.cost / requests,
    ideal: totals.ideal / requests,
    samples: samples.map(({ group, warp, cost, ideal, touches }) => {
      return { group, warp, cost, ideal, touches };
    }),
  };
}

/** `faults` is plain text, and empty if there are none. */
export function traceOf(profile: Profile, files: SourceFile[], faults: string): Trace {
  const known = linesOf(files);
  const lines = [...known];
  /** A line that is in no file is added at the end. */
  const indexOf = (number: number) => {
    const line = lineAt(known, number);
    const index = lines.findIndex(
      ({ file, number }) => file === line.file && number === line.number,
    );
    return index >= 0 ? index : lines.push(line) - 1;
  };
  const sites = rowsOf(profile).map((row) => show(row, indexOf(row.place.line)));
  const found = findings(profile, files).map(({ line: number, site, cause, cure }) => {
    const line = indexOf(number);
    const isAbout = (shown: Shown) =>
      shown.line === line && shown.access === site?.access && shown.array === site.array;
    return { line, site: site === null ? null : sites.findIndex(isAbout), cause, cure };
  });
  const { kernel: title, warp } = profile;
  const kernel = { title, warp, summary: summaryOf(profile), lines, sites, findings: found };
  return { format: 1, faults, kernels: [kernel] };
}
