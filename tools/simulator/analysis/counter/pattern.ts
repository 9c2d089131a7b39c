// Most requests of a site have the same pattern of addresses, so its cost is worked out only once.
import { type Cost, costOf, passesFor, sectorBytes } from "./costs";
import { absent, type Request, type Requests } from "./requests";
import type { Touch } from "./sites";

type Costs = Cost & { passes: number };

function costsOf({ access, instruction }: Request, touches: Touch[]): Costs {
  const { cost, ideal } = costOf(access, touches);
  const isIncrement = /atom(ic)?_inc/.test(instruction.callee ?? "");
  return { cost, ideal, passes: passesFor(access, touches, isIncrement) };
}

export class Pattern {
  /** That took part in the last request. */
  lanes = 0;
  private firstLane = 0;
  /** From the first lane's address to each lane's; Infinity for a lane that took no part. */
  private readonly distances: number[] = [];
  private bytes = -1;
  /** For each place of the first address in its sector. A move by whole sectors changes no cost. */
  private costs: (Costs | undefined)[] = [];

  costOf(request: Request, requests: Requests): Costs {
    if (!this.fits(request, requests)) {
      this.learn(request, requests);
    }
    const place = (requests.addressOf(request, this.firstLane) >>> 0) % sectorBytes;
    return (this.costs[place] ??= costsOf(request, requests.touchesOf(request)));
  }

  private fits({ start, bytes }: Request, { addresses, lanes }: Requests): boolean {
    const { distances } = this;
    const first = addresses[start + this.firstLane] as number;
    for (let lane = 0; lane < lanes; lane++) {
      const address = addresses[start + lane] as number;
      if (distances[lane] !== (address === absent ? Infinity : address - first)) {
        return false;
      }
    }
    return bytes === this.bytes;
  }

  private learn(request: Request, requests: Requests): void {
    this.bytes = request.bytes;
    this.costs = [];
    this.lanes = 0;
    this.firstLane = requests.firstLaneOf(request);
    const first = requests.addressOf(request, this.firstLane);
    for (let lane = 0; lane < requests.lanes; lane++) {
      const address = requests.addressOf(request, lane);
      this.distances[lane] = address === absent ? Infinity : address - first;
      this.lanes += address === absent ? 0 : 1;
    }
  }
}
