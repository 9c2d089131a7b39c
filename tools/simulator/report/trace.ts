// A kernel's counts in the format of the inspector's viewer.
import { defaultGpu, type Gpu } from "../analysis/gpus";
import type { Profile, Site } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import { findings } from "./findings";
import type { Kernel, Site as Shown, Trace } from "./format";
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

export function tracedKernel(profile: Profile, files: SourceFile[], title: string, gpu: Gpu) {
  const lines = linesOf(files);
  const known = lines.length;
  /** A line that is in no file is added at the end. */
  const indexOf = (number: number) => {
    const index = number >= 1 && number <= known ? number - 1 : known;
    lines[index] ??= lineAt([], number);
    return index;
  };
  const sites = rowsOf(profile).map((row) => show(row, indexOf(row.place.line)));
  const found = findings(profile, files, gpu).map(({ line: number, site, cause, cure }) => {
    const line = indexOf(number);
    const isAbout = (shown: Shown) =>
      shown.line === line && shown.access === site?.access && shown.array === site.array;
    return { line, site: site === null ? null : sites.findIndex(isAbout), cause, cure };
  });
  const summary = summaryOf(profile, gpu);
  return { title, warp: profile.warp, summary, lines, sites, findings: found } satisfies Kernel;
}

/** The trace of one program's kernels. `faults` is plain text, and empty if there are none. */
export function traceOf(profiles: Profile[], files: SourceFile[], faults: string): Trace {
  const kernels = profiles.map((each) => tracedKernel(each, files, each.kernel, defaultGpu));
  return { format: 1, faults, kernels };
}
