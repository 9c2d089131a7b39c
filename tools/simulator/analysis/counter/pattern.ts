// Most requests of a site have the same pattern of addresses, so its cost is worked out only once.
import { type Cost, costOf, sectorBytes } from "./costs";
import { absent, type Request, type Requests } from "./requests";

export class Pattern {
  /** That took part in the last request. */
  lanes = 0;
  /** From the first lane's address to each lane's. */
  private readonly distances: number[] = [];
  private bytes = 0;
  /** For each place of the first address in its sector. A move by whole sectors changes no cost. */
  private costs: (Cost | undefined)[] = [];

  costOf(request: Request, requests: Requests): Cost {
    let isSame = request.bytes === this.bytes;
    let first = absent;
    this.lanes = 0;
    for (let lane = 0; lane < requests.lanes; lane++) {
      const address = requests.addressOf(request, lane);
      first = first === absent ? address : first;
      const distance = address === absent ? Infinity : address - first;
      isSame &&= this.distances[lane] === distance;
      this.distances[lane] = distance;
      this.lanes += address === absent ? 0 : 1;
    }
    if (!isSame) {
      this.bytes = request.bytes;
      this.costs = [];
    }
    const place = (first >>> 0) % sectorBytes;
    return (this.costs[place] ??= costOf(request.access, requests.touchesOf(request)));
  }
}
