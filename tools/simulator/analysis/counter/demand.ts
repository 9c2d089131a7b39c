// What a launch asks of a GPU's caches and memory, beyond the costs of its single requests.
// estimate.ts turns it into a time.
import { builtinName } from "../../ir/names";
import { sectorBytes } from "./costs";
import { absent, type Request, type Requests } from "./requests";

/** Each is a sum over launches, but for the last two. */
export interface Demand {
  /** That warps issue, and how many of them are in double precision. */
  instructions: number;
  doubles: number;
  /** Moved to or from memory. What a launch has fetched once stays in the second cache. */
  memoryBytes: number;
  /** The updates of the busiest part of the second cache, which makes one at a time. */
  atomicTurns: number;
  /** Of each group's slowest warp: its instructions, and its waits for global memory. */
  slowestInstructions: number;
  slowestTrips: number;
  /** Of the group that takes longest: the cycles of its work, and its waits for global memory. */
  longestCycles: number;
  longestTrips: number;
  /** Of one group, and of one work-item's private arrays. */
  localBytes: number;
  arrayBytes: number;
}

export function noDemand(): Demand {
  return {
    instructions: 0,
    doubles: 0,
    memoryBytes: 0,
    atomicTurns: 0,
    slowestInstructions: 0,
    slowestTrips: 0,
    longestCycles: 0,
    longestTrips: 0,
    localBytes: 0,
    arrayBytes: 0,
  };
}

export function addDemand(sum: Demand, more: Demand): void {
  for (const name of Object.keys(sum) as (keyof Demand)[]) {
    const isSize = name === "localBytes" || name === "arrayBytes";
    sum[name] = isSize ? Math.max(sum[name], more[name]) : sum[name] + more[name];
  }
}

/** Memory moves two sectors at once. */
const pairBytes = 2 * sectorBytes;

/** So many neighbouring bytes lie in one part of the second cache. */
const sliceBytes = 512;

/** A warp starts about so many loads before it needs the first one's value. */
const loadsInFlight = 4;

/** A sector's state holds these bits, below the number of the last group that used it. */
const [wasRead, wasWritten, flagBits] = [1, 2, 2];
const pageSectors = 1024;

export class Traffic {
  private readonly pages = new Map<number, Int32Array>();
  private readonly slices = new Map<number, { turns: number; isShared: boolean }>();
  private page: Int32Array = new Int32Array(0);
  private pageNumber = -1;
  private group = 0;
  private storedBytes = 0;
  /** By warp of the running group. */
  private trips: number[] = [];
  private loads: number[] = [];

  constructor(private readonly requests: Requests) {}

  beginGroup(): void {
    this.group++;
    [this.trips, this.loads] = [[], []];
  }

  mostTrips(): number {
    return Math.max(0, ...this.trips.filter(Boolean));
  }

  /** Gives the sectors that go to or from the second cache. The first keeps a group's loads. */
  add(request: Request, warp: number, lanes: number, sectors: number): number {
    switch (request.access) {
      case "global-load":
        return this.load(request, warp);
      case "global-store":
        this.storedBytes += lanes * request.bytes;
        this.touch(request, wasWritten);
        this.loads[warp] = 0; // It may be to the place that the next load reads.
        return sectors;
      case "global-atomic":
        return this.update(request);
      case "barrier":
        this.loads[warp] = 0;
        return 0;
      default:
        return 0;
    }
  }

  finish(demand: Demand): void {
    let [read, written, onlyWritten] = [0, 0, 0];
    for (const page of this.pages.values()) {
      for (let at = 0; at < pageSectors; at += 2) {
        const flags = ((page[at] as number) | (page[at + 1] as number)) & (wasRead | wasWritten);
        read += flags & wasRead;
        written += Number(flags >= wasWritten);
        onlyWritten += Number(flags === wasWritten);
      }
    }
    // What is written only in part must be read first.
    const gaps = Math.max(0, written * pairBytes - this.storedBytes) / sectorBytes;
    demand.memoryBytes = (read + written + Math.min(onlyWritten, gaps)) * pairBytes;
    // A counter that only one group uses would be no busier in a larger launch.
    for (const { turns, isShared } of this.slices.values()) {
      demand.atomicTurns = Math.max(demand.atomicTurns, isShared || this.group === 1 ? turns : 0);
    }
  }

  private load(request: Request, warp: number): number {
    const fetched = this.touch(request, wasRead);
    if (fetched > 0) {
      const loads = this.loads[warp] ?? 0;
      this.trips[warp] = (this.trips[warp] ?? 0) + Number(loads % loadsInFlight === 0);
      this.loads[warp] = loads + 1;
    }
    return fetched;
  }

  /** Lanes take turns at one address. But a whole warp that adds to one makes a single update. */
  private update(request: Request): number {
    const crowds = new Map<number, number>();
    const turns = new Map<number, number>();
    for (let lane = 0; lane < this.requests.lanes; lane++) {
      const address = this.requests.addressOf(request, lane);
      if (address !== absent) {
        const [sector, crowd] = [Math.floor(address / sectorBytes), (crowds.get(address) ?? 0) + 1];
        crowds.set(address, crowd);
        turns.set(sector, Math.max(turns.get(sector) ?? 0, crowd));
      }
    }
    const isJoined = crowds.size === 1 && !/xchg|exchange/.test(nameOf(request));
    for (const [sector, count] of turns) {
      const number = Math.floor((sector * sectorBytes) / sliceBytes);
      const slice = this.slices.get(number) ?? { turns: 0, isShared: false };
      const lastGroup = this.mark(sector, wasRead | wasWritten);
      slice.turns += isJoined ? 1 : count;
      slice.isShared ||= lastGroup !== 0 && lastGroup !== this.group;
      this.slices.set(number, slice);
    }
    return turns.size;
  }

  /** Gives how many of the request's sectors are new to the group. */
  private touch(request: Request, flag: number): number {
    let [fresh, last] = [0, -1];
    for (let lane = 0; lane < this.requests.lanes; lane++) {
      const address = this.requests.addressOf(request, lane);
      const end = address === absent ? -Infinity : (address + request.bytes) / sectorBytes;
      for (let sector = Math.floor(address / sectorBytes); sector < end; sector++) {
        fresh += sector !== last && this.mark(sector, flag) !== this.group ? 1 : 0;
        last = sector;
      }
    }
    return fresh;
  }

  /** Gives the last group that used the sector, or 0. */
  private mark(sector: number, flags: number): number {
    const number = Math.floor(sector / pageSectors);
    if (number !== this.pageNumber) {
      this.page = this.pages.get(number) ?? new Int32Array(pageSectors);
      this.pages.set((this.pageNumber = number), this.page);
    }
    const at = sector - number * pageSectors;
    const state = this.page[at] as number;
    this.page[at] = (this.group << flagBits) | (state & (wasRead | wasWritten)) | flags;
    return state >> flagBits;
  }
}

function nameOf({ instruction }: Request): string {
  return builtinName(instruction.callee ?? "");
}
