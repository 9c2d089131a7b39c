// What is counted for the launches of one kernel. docs/inspect.md defines each count.
import type { Place } from "../ir/module";
import { addDemand, type Demand, noDemand } from "./counter/demand";
import type { Access, Site, Totals } from "./counter/sites";
import { addTotals, joinSites, noTotals } from "./counter/sites";

export type { Access, Sample, Site, Totals, Touch } from "./counter/sites";
export { addTotals, noTotals, units } from "./counter/sites";

/** How something that work-items do is shared among them. */
export interface Spread {
  total: number;
  /** The most that one work-item did. */
  busiest: number;
  /** The work-items that did any. */
  workers: number;
}

/** A store to bytes that another work-item had stored. Work-items are numbered row by row. */
export interface Repeat {
  /** 0 if there was none. */
  line: number;
  earlierItem: number;
  laterItem: number;
}

export interface Profile {
  kernel: string;
  place: Place;
  /** Lanes in a warp. */
  warp: number;
  launches: number;
  /** Those that finished. */
  groups: number;
  /** They ran too long, and are in no other count. */
  uncountedGroups: number;
  /** In the groups that were counted. */
  items: number;
  /** All work-items of the largest launch, and the size of its groups. */
  largestLaunch: number;
  groupSize: [number, number, number];
  /** Operations, accesses and branches. */
  steps: Spread;
  globalAccesses: Spread;
  localAccesses: Spread;
  /** If each work-item did as much as the busiest of its launch. */
  stepsIfAllBusiest: number;
  /** Steps that warps took, with any number of lanes. */
  warpSteps: number;
  floatOperations: number;
  integerOperations: number;
  /** Each counts once for its group. */
  barriers: number;
  firstRepeat: Repeat;
  demand: Demand;
  /** In the order of the source. */
  sites: Site[];
}

/** `part` over `whole`, or 0 if there is no whole. */
export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

/** The profile of no launch, to add others to. */
export function blankProfile(kernel: string, place: Place, warp: number): Profile {
  const unshared = () => ({ total: 0, busiest: 0, workers: 0 });
  return {
    kernel,
    place,
    warp,
    launches: 0,
    groups: 0,
    uncountedGroups: 0,
    items: 0,
    largestLaunch: 0,
    groupSize: [1, 1, 1],
    steps: unshared(),
    globalAccesses: unshared(),
    localAccesses: unshared(),
    stepsIfAllBusiest: 0,
    warpSteps: 0,
    floatOperations: 0,
    integerOperations: 0,
    barriers: 0,
    firstRepeat: { line: 0, earlierItem: 0, laterItem: 0 },
    demand: noDemand(),
    sites: [],
  };
}

const sums = [
  "launches",
  "groups",
  "uncountedGroups",
  "items",
  "stepsIfAllBusiest",
  "warpSteps",
  "floatOperations",
  "integerOperations",
  "barriers",
] as const;

/** Adds more launches of the same kernel. `more` stays as it is. */
export function addProfile(sum: Profile, more: Profile): void {
  for (const count of sums) {
    sum[count] += more[count];
  }
  for (const spread of ["steps", "globalAccesses", "localAccesses"] as const) {
    sum[spread].total += more[spread].total;
    sum[spread].busiest = Math.max(sum[spread].busiest, more[spread].busiest);
    sum[spread].workers += more[spread].workers;
  }
  if (more.largestLaunch > sum.largestLaunch) {
    sum.largestLaunch = more.largestLaunch;
    sum.groupSize = more.groupSize;
  }
  if (sum.firstRepeat.line === 0) {
    sum.firstRepeat = more.firstRepeat;
  }
  addDemand(sum.demand, more.demand);
  sum.sites = joinSites([...sum.sites, ...more.sites]);
}

/** The sum over all sites of the given kinds. */
export function total(profile: Profile, ...accesses: Access[]): Totals {
  const sum = noTotals();
  for (const site of profile.sites) {
    if (accesses.includes(site.access)) {
      addTotals(sum, site.totals);
    }
  }
  return sum;
}

/** The mean number of lanes that take part in a step, out of `warp`. */
export function activeLanes(profile: Profile): number {
  return ratio(profile.steps.total, profile.warpSteps);
}
