// What is counted for one launch: the twin of the inspector's model/profile.hpp.
// docs/inspect.md defines each count.
import type { Place } from "../ir/module";

export type Access =
  | "global-load"
  | "global-store"
  | "global-atomic"
  | "local-load"
  | "local-store"
  | "local-atomic"
  | "constant-load"
  | "branch"
  | "barrier";

/** One lane's part in a request. For a branch, `address` numbers the way that the lane takes. */
export type Touch = [lane: number, address: number, bytes: number];

/** What the cost of each kind of access counts. Sites on one line are in this order. */
export const units: Record<Access, string> = {
  "global-load": "sectors",
  "global-store": "sectors",
  "global-atomic": "turns",
  "local-load": "passes",
  "local-store": "passes",
  "local-atomic": "turns",
  "constant-load": "turns",
  branch: "ways",
  barrier: "",
};

/** One request, kept as an example. Its addresses count from the start of the array. */
export interface Sample {
  group: number;
  warp: number;
  /** Among its group's requests. */
  order: number;
  cost: number;
  ideal: number;
  touches: Touch[];
}

/** Sums over requests. */
export interface Totals {
  requests: number;
  /** That took part. */
  lanes: number;
  cost: number;
  ideal: number;
  /** That the lanes asked for. */
  bytes: number;
  /** For a branch: the steps that lanes sat out because of it. */
  idle: number;
  /** Global stores to bytes that another work-item had stored. */
  repeats: number;
}

/** One access in the source, to one array. */
export interface Site {
  place: Place;
  access: Access;
  /** The argument or variable, if any; "a/b" for one buffer that is passed twice. */
  array: string;
  totals: Totals;
  /** The first few in order, and the one that wastes most. */
  samples: Sample[];
}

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
  /** Those that finished. */
  groups: number;
  /** They ran too long, and are in no other count. */
  uncountedGroups: number;
  /** In the groups that were counted. */
  items: number;
  /** All work-items of the launch. */
  largestLaunch: number;
  groupSize: [number, number, number];
  /** Operations, accesses and branches. */
  steps: Spread;
  globalAccesses: Spread;
  localAccesses: Spread;
  /** If each work-item did as much as the busiest. */
  stepsIfAllBusiest: number;
  /** Steps that warps took, with any number of lanes. */
  warpSteps: number;
  floatOperations: number;
  integerOperations: number;
  /** Each counts once for its group. */
  barriers: number;
  firstRepeat: Repeat;
  /** In the order of the source. */
  sites: Site[];
}

/** `part` over `whole`, or 0 if there is no whole. */
export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function noTotals(): Totals {
  return { requests: 0, lanes: 0, cost: 0, ideal: 0, bytes: 0, idle: 0, repeats: 0 };
}

export function addTotals(sum: Totals, more: Totals): void {
  sum.requests += more.requests;
  sum.lanes += more.lanes;
  sum.cost += more.cost;
  sum.ideal += more.ideal;
  sum.bytes += more.bytes;
  sum.idle += more.idle;
  sum.repeats += more.repeats;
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
