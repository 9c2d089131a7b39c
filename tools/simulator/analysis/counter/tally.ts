// Sums the costs of requests, for each operation and array.
import type { Operation } from "../prepare/code";
import { type Access, noTotals, type Sample, type Site, type Touch } from "../profile";
import { costOf } from "./costs";
import { joinSites, keptSamples, wasteOf, worst } from "./sites";

/** Arrays lie this far apart, so that an address says which one it is in. */
export const arraySpacing = 2 ** 32;

/** One access or branch that a warp makes. */
export interface Request {
  /** Orders the requests of one warp. */
  visit: number;
  operation: Operation;
  access: Access;
  /** That of its first lane. */
  array: string;
  touches: Touch[];
  repeats: number;
}

export class Tally {
  private sites: Site[] = [];
  private running = new Map<Operation, Site[]>();
  private group = 0;
  private order = 0;

  constructor(private readonly launchItems: number) {}

  /** Forgets the requests of a group that never finished. */
  beginGroup(number: number): void {
    this.running = new Map();
    this.group = number;
    this.order = 0;
  }

  /** The requests must be whole. */
  take(requests: Request[], warp: number): void {
    requests.sort((a, b) => a.visit - b.visit || a.operation.id - b.operation.id);
    for (const request of requests) {
      this.add(request, warp);
      this.order++;
    }
  }

  addIdle(branch: Operation, steps: number): void {
    this.siteOf(branch, "branch", "").totals.idle += steps;
  }

  /** Returns the sites of all groups so far. */
  endGroup(): Site[] {
    const sites = [...this.running].sort(([a], [b]) => a.id - b.id).flatMap(([, some]) => some);
    this.sites = joinSites([...this.sites, ...joinSites(sites)]);
    return this.sites;
  }

  private siteOf(operation: Operation, access: Access, array: string): Site {
    const sites = this.running.get(operation) ?? [];
    let site = sites.find((known) => known.access === access && known.array === array);
    if (site === undefined) {
      site = { place: operation.place, access, array, totals: noTotals(), samples: [] };
      this.running.set(operation, [...sites, site]);
    }
    return site;
  }

  private add({ operation, access, array, touches, repeats }: Request, warp: number): void {
    const site = this.siteOf(operation, access, array);
    const { totals } = site;
    const { cost, ideal } = costOf(access, touches);
    totals.requests++;
    totals.cost += cost;
    totals.ideal += ideal;
    totals.repeats += repeats;
    let lane = -1;
    for (const touch of touches) {
      totals.lanes += touch[0] === lane ? 0 : 1;
      totals.bytes += touch[2];
      lane = touch[0];
    }
    this.keepIfTelling(site, { launchItems: this.launchItems, group: this.group, warp, order: this.order, cost, ideal, touches });
  }

  /** Each group gives its worst request as a sample, and the first group its first ones too. */
  private keepIfTelling(site: Site, sample: Sample): void {
    const first = this.group === 0 ? keptSamples : 0;
    const { samples } = site;
    if (samples.length >= Math.max(first, 1) && wasteOf(sample) <= wasteOf(worst(samples))) {
      return;
    }
    // Lanes may use different arrays. Those are kept apart, far above the first.
    const lowest = sample.touches.reduce((least, touch) => Math.min(least, touch[1]), Infinity);
    const start = lowest - (lowest % arraySpacing);
    const touches = sample.touches
      .map(([lane, address, bytes]): Touch => [lane, address - start, bytes])
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    site.samples = [...samples.slice(0, first), { ...sample, touches }];
  }
}
