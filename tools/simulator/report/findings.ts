// Which of a launch's costs are worth the reader's attention.
import { sectorBytes } from "../analysis/counter/costs";
import { compareText } from "../analysis/counter/sites";
import { type Estimate, estimateOf, partSectorsOf, timeOf } from "../analysis/estimate";
import { defaultGpu, type Gpu } from "../analysis/gpus";
import { type Profile, ratio, type Site, total, units } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import { counted, fixed, grouped } from "../base/words";
import { type Advice, explain } from "./causes";
import { aboutSharedCounters, adviceOnLaunch, type TimedAdvice } from "./estimates";
import type { Line } from "./format";
import { lineAt, linesOf, rowsOf } from "./rows";

interface Waste extends Advice {
  /** In steps of a warp. It decides whether a finding is worth telling. */
  waste: number;
}

export interface Finding extends TimedAdvice {
  where: Line;
  /** The same line, numbered within the whole program. */
  line: number;
  /** All accesses of one kind to one array on that line; null if it is about the whole kernel. */
  site: Site | null;
}

/** A sector, a pass or a turn counts as this many steps. */
const stepsPerUnit = 4;

function isMemory({ access }: Site): boolean {
  return access !== "branch" && access !== "barrier";
}

function wholeCost(profile: Profile): number {
  const sites = profile.sites.filter(isMemory);
  return sites.reduce((cost, site) => cost + site.totals.cost * stepsPerUnit, profile.warpSteps);
}

function aboutMemory(site: Site, profile: Profile): Waste | null {
  const { cost, ideal, requests } = site.totals;
  // Lanes that share a few far-apart values are above their ideal, but no layout would help them.
  const misalignedFloats = Math.floor((profile.warp * 4) / sectorBytes) + 1;
  const takesFewSectors = units[site.access] === "sectors" && cost <= requests * misalignedFloats;
  if (cost * 2 < ideal * 3 || takesFewSectors) {
    return null;
  }
  return { ...explain(site, profile), waste: (cost - ideal) * stepsPerUnit };
}

function aboutBranch({ totals }: Site, { warp, warpSteps }: Profile): Waste | null {
  const idle = ratio(totals.idle, warpSteps * warp);
  if (idle < 0.25) {
    return null; // The usual price of a bounds check.
  }
  return {
    cause:
      "This branch splits warps, and lanes wait while the others run: that leaves " +
      `${fixed(100 * idle, 0)}% of the kernel's lanes idle.`,
    cure:
      "Give neighbouring work-items the same path and equal shares of the work, so that whole " +
      "warps branch together. If it is a bounds check, the range is much wider than the data.",
    waste: Math.floor(totals.idle / warp),
  };
}

/** With a barrier, work-items may well take turns at one element, as in a sort. */
function aboutRepeats({ totals: { repeats, lanes } }: Site, profile: Profile): Waste | null {
  if (profile.barriers > 0 || repeats * 2 < lanes) {
    return null;
  }
  return {
    cause:
      `Work-items repeat each other's writes: ${grouped(repeats)} of these ${grouped(lanes)} ` +
      "go where another work-item has written.",
    cure: "Give each element one writer, chosen by get_global_id().",
    waste: Math.floor(ratio(repeats, total(profile, "global-store").lanes) * wholeCost(profile)),
  };
}

function aboutGroupSize({ groupSize, warp, warpSteps, largestLaunch }: Profile): Waste | null {
  const size = groupSize[0] * groupSize[1] * groupSize[2];
  const lanes = Math.ceil(size / warp) * warp;
  if (size * 4 > lanes * 3 || size === largestLaunch) {
    return null;
  }
  return {
    cause:
      `A group of ${counted(size, "work-item")} takes up ${lanes} lanes, since a warp never ` +
      "spans groups.",
    cure: `On a GPU, launch groups of a multiple of ${warp}.`,
    waste: Math.floor((warpSteps * (lanes - size)) / lanes),
  };
}

function aboutSpread(profile: Profile): Waste | null {
  const times = ratio(profile.stepsIfAllBusiest, profile.steps.total);
  if (times < 16) {
    return null;
  }
  return {
    cause:
      `A few work-items do most of the work: the busiest does ${fixed(times, 0)} times the ` +
      "mean, and the launch waits for it.",
    cure: "Share the work out, so that each work-item has about as much.",
    waste: Math.floor(profile.warpSteps / 2),
  };
}

/** The time that the part of the GPU which serves these accesses spends above their ideal. */
function lostTime({ access, totals }: Site, profile: Profile, { times }: Estimate, gpu: Gpu) {
  const above = 1 - ratio(totals.ideal, totals.cost);
  const passes = timeOf(totals.passes * above, "passes", gpu);
  switch (access) {
    case "branch":
      return times.instructions * ratio(totals.idle, profile.warpSteps * profile.warp);
    case "global-atomic":
      return times.atomics * ratio(totals.cost - totals.ideal, total(profile, access).cost);
    case "global-store":
      return Math.max(passes, timeOf(partSectorsOf(totals), "partSectors", gpu));
    default:
      return Math.max(passes, timeOf(totals.fetched * above, "sectors", gpu));
  }
}

/** Those that waste a twentieth of the kernel's cost or more, by the time that they lose. */
export function findings(profile: Profile, files: SourceFile[], gpu = defaultGpu): Finding[] {
  const lines = linesOf(files);
  const whole = wholeCost(profile);
  const estimate = estimateOf(profile, gpu);
  const found: Finding[] = [];
  const add = (site: Site | null, { cause, cure, time }: TimedAdvice) => {
    const { line } = (site ?? profile).place;
    found.push({ cause, cure, time, site, line, where: lineAt(lines, line) });
  };
  const consider = (site: Site | null, waste: Waste | null, time?: number) => {
    if (waste !== null && waste.waste > 0 && waste.waste * 20 >= whole) {
      add(site, { ...waste, time: time ?? (estimate.times[estimate.bound] * waste.waste) / whole });
    }
  };
  const rows = rowsOf(profile);
  const [busiest] = rows
    .filter(({ access }) => access === "global-atomic")
    .sort((a, b) => b.totals.fetched - a.totals.fetched);
  for (const row of rows) {
    const shared = row === busiest && aboutSharedCounters(row, profile, estimate);
    if (shared) {
      add(row, shared);
      continue;
    }
    const about = isMemory(row) ? aboutMemory : aboutBranch;
    consider(row, about(row, profile), lostTime(row, profile, estimate, gpu));
    consider(row, isMemory(row) ? aboutRepeats(row, profile) : null);
  }
  for (const advice of adviceOnLaunch(profile, estimate, gpu)) {
    add(null, advice);
  }
  consider(null, aboutGroupSize(profile));
  consider(null, aboutSpread(profile));
  return found.sort(
    (a, b) =>
      b.time - a.time ||
      compareText(a.where.file, b.where.file) ||
      a.where.number - b.where.number ||
      compareText(a.cause, b.cause),
  );
}
