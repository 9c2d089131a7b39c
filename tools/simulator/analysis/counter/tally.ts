// Sums the costs of one launch's requests, for each instruction and array.
import type { Id } from "../../engine/events";
import { idAt, indexOf, product, type Range } from "../../engine/range";
import type { Instruction } from "../../ir/module";
import type { Traffic } from "./demand";
import { Pattern } from "./pattern";
import { absent, type Request, type Requests } from "./requests";
import type { Access, Sample, Site, Totals } from "./sites";
import { addTotals, compareSamples, joinSamples, keptSamples, noTotals, wasteOf } from "./sites";

interface Account {
  site: Site;
  /** Those of the running group, which count only if it finishes. */
  running: Totals;
  pattern: Pattern;
  /** The most that a sample wastes. */
  waste: number;
  /** The work-item below the first that came here, and that first one's address. */
  below: { group: number; index: number; address: number } | null;
}

const passingAccesses: Access[] = [
  ...(["local-load", "local-store", "local-atomic"] as const),
  ...(["global-load", "global-store", "constant-load"] as const),
];

export class Tally {
  /** How many requests and visits the running group's warps hold. */
  held = 0;
  private readonly accounts = new Map<Instruction, Account[]>();
  private readonly launchItems: number;
  private group = 0;

  constructor(
    private readonly range: Range,
    private readonly requests: Requests,
    private readonly traffic: Traffic,
  ) {
    this.launchItems = product(range.global);
  }

  beginGroup(group: Id): void {
    this.group = indexOf(group, this.range.groups);
    this.held = 0;
  }

  /** The request must be whole. */
  add(request: Request, warp: number, order: number): void {
    const account = this.accountOf(request.instruction, request.access, request.array);
    const { running, pattern } = account;
    const { cost, ideal, passes } = pattern.costOf(request, this.requests);
    running.requests++;
    running.lanes += pattern.lanes;
    running.bytes += pattern.lanes * request.bytes;
    running.cost += cost;
    running.ideal += ideal;
    running.repeats += request.repeats;
    running.passes += passes;
    running.fetched += this.traffic.add(request, warp, pattern.lanes, cost);
    const { launchItems, group } = this;
    const sample = { launchItems, group, warp, order, cost, ideal, touches: [] };
    this.keepIfTelling(account, sample, request);
    if (account.site.rowStep === undefined) {
      this.findRowStep(account, request, warp);
    }
    this.requests.close();
  }

  addIdle(branch: Instruction, steps: number): void {
    this.accountOf(branch, "branch", "").running.idle += steps;
  }

  /** What the running group has asked of its compute unit's local memory and first cache. */
  loadOnUnit(): { passes: number; sectors: number } {
    const load = { passes: 0, sectors: 0 };
    for (const accounts of this.accounts.values()) {
      for (const { site, running } of accounts) {
        load.passes += passingAccesses.includes(site.access) ? running.passes : 0;
        load.sectors += running.fetched;
      }
    }
    return load;
  }

  endGroup(isCounted: boolean): void {
    for (const accounts of this.accounts.values()) {
      for (const account of accounts) {
        if (isCounted) {
          addTotals(account.site.totals, account.running);
        }
        account.running = noTotals();
      }
    }
  }

  sites(): Site[] {
    const sites = [...this.accounts.values()].flat().map(({ site }) => site);
    return sites.filter(({ totals }) => totals.requests > 0);
  }

  private accountOf(instruction: Instruction, access: Access, array: string): Account {
    const accounts = this.accounts.get(instruction) ?? [];
    for (const account of accounts) {
      if (account.site.access === access && account.site.array === array) {
        return account;
      }
    }
    const site = { place: instruction.place, access, array, totals: noTotals(), samples: [] };
    const account = { site, running: noTotals(), pattern: new Pattern(), waste: 0, below: null };
    this.accounts.set(instruction, [...accounts, account]);
    return account;
  }

  private keepIfTelling(account: Account, sample: Sample, request: Request): void {
    const { site } = account;
    const last = site.samples[keptSamples - 1];
    if (last === undefined || compareSamples(sample, last) < 0 || wasteOf(sample) > account.waste) {
      sample.touches = this.requests.touchesOf(request);
      site.samples = joinSamples(site.samples, [sample]);
      account.waste = Math.max(account.waste, wasteOf(sample));
    }
  }

  /** Advice needs it, and a sample cannot show it if a warp holds only one row. */
  private findRowStep(account: Account, request: Request, warp: number): void {
    const { requests, range } = this;
    if (account.below === null) {
      const lane = requests.firstLaneOf(request);
      const [x, y, z] = idAt(warp * requests.lanes + lane, range.group);
      const isLastRow = y + 1 === range.group[1];
      account.below = {
        group: this.group + (isLastRow ? range.groups[0] : 0),
        index: indexOf([x, isLastRow ? 0 : y + 1, z], range.group),
        address: requests.addressOf(request, lane),
      };
    }
    const { group, index, address } = account.below;
    const lane = index - warp * requests.lanes;
    if (group === this.group && lane >= 0 && lane < requests.lanes) {
      const other = requests.addressOf(request, lane);
      account.site.rowStep = other === absent ? undefined : other - address;
    }
  }
}
