// What is counted for each access in the source, and which requests are kept as its samples.
import type { Place } from "../../ir/module";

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
  /** How many work-items its launch had. */
  launchItems: number;
  group: number;
  warp: number;
  /** Among its warp's requests. */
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
  /** Through the first cache or local memory. */
  passes: number;
  /** The sectors that go to or from the second cache. */
  fetched: number;
}

/** One access in the source, to one array. */
export interface Site {
  place: Place;
  access: Access;
  /** The argument or variable, if any; "a/b" for one buffer that is passed twice. */
  array: string;
  totals: Totals;
  /** Bytes from one work-item's address to that of the next in dimension 1, if both came here. */
  rowStep?: number;
  /** If the array is declared with rows, in local memory. */
  row?: { length: number; elementBytes: number };
  /** The first few in order, and the one that wastes most. */
  samples: Sample[];
}

export function noTotals(): Totals {
  const costs = { cost: 0, ideal: 0, passes: 0, fetched: 0 };
  return { requests: 0, lanes: 0, bytes: 0, idle: 0, repeats: 0, ...costs };
}

export function addTotals(sum: Totals, more: Totals): void {
  sum.requests += more.requests;
  sum.lanes += more.lanes;
  sum.cost += more.cost;
  sum.ideal += more.ideal;
  sum.bytes += more.bytes;
  sum.idle += more.idle;
  sum.repeats += more.repeats;
  sum.passes += more.passes;
  sum.fetched += more.fetched;
}

/** How many of a site's first requests are kept. */
export const keptSamples = 16;

const accesses = Object.keys(units);

export function wasteOf(sample: { cost: number; ideal: number }): number {
  return sample.cost - sample.ideal;
}

/** The first of those that are furthest above their ideal. There must be a sample. */
export function worst(samples: Sample[]): Sample {
  return samples.reduce((most, sample) => (wasteOf(sample) > wasteOf(most) ? sample : most));
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function compareSites(a: Site, b: Site): number {
  return (
    a.place.line - b.place.line ||
    a.place.column - b.place.column ||
    accesses.indexOf(a.access) - accesses.indexOf(b.access) ||
    compareText(a.array, b.array)
  );
}

/** The largest launch comes first: a small one is often only a warm-up or an example. */
export function compareSamples(a: Sample, b: Sample): number {
  return b.launchItems - a.launchItems || a.group - b.group || a.warp - b.warp || a.order - b.order;
}

/** The first few, and the one that wastes most. Two launches may give the same request twice. */
export function joinSamples(known: Sample[], more: Sample[]): Sample[] {
  const samples = [...known, ...more]
    .sort((a, b) => compareSamples(a, b) || wasteOf(b) - wasteOf(a))
    .filter((sample, i, all) => i === 0 || compareSamples(all[i - 1] as Sample, sample) !== 0);
  const costliest = worst(samples);
  return samples.filter((sample, i) => i < keptSamples || sample === costliest);
}

/** Joins the sites that have one place, access and array, and puts all in the source's order. */
export function joinSites(sites: Site[]): Site[] {
  const joined: Site[] = [];
  for (const site of [...sites].sort(compareSites)) {
    const last = joined.at(-1);
    if (last !== undefined && compareSites(last, site) === 0) {
      addTotals(last.totals, site.totals);
      last.rowStep ??= site.rowStep;
      last.samples = joinSamples(last.samples, site.samples);
    } else {
      joined.push({ ...site, totals: { ...site.totals } });
    }
  }
  return joined;
}
