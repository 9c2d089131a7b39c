// The simulator runs work-items one after another. This puts them back side by side, as a warp.
import type { Operation, Stretch } from "../prepare/code";
import type { Access } from "../profile";
import type { Request } from "./tally";

/** One run of one stretch: the lanes that reach it in the same turn of every loop and call. */
class Visit {
  /** A bit for each of lanes 0 to 31, and for lanes 32 to 63. */
  low = 0;
  high = 0;
  /** If this visit starts a turn or a call: the visits within that. */
  within: Map<Stretch | Operation, Visit> | null = null;
  /** Those since the last barrier. */
  requests: Request[] | null = null;
  /** The last visit on its path that had more lanes: there the warp split. */
  split: Visit | null = null;

  constructor(
    readonly number: number,
    /** Null for the launch itself, which holds all lanes. */
    readonly stretch: Stretch | null,
    /** Where its first lane came from. */
    readonly from: Visit | null,
  ) {}

  /** Returns false if the lane was here already. */
  admit(lane: number): boolean {
    const half = lane < 32 ? "low" : "high";
    const before = this[half];
    this[half] |= 1 << lane % 32;
    return this[half] !== before;
  }

  lanesNotIn(other: Visit): number {
    return countBits(this.low & ~other.low) + countBits(this.high & ~other.high);
  }
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) {
    count++;
  }
  return count;
}

/** A call is named by its visit to the function's start, and a turn by that to the loop's. */
interface Frame {
  caller: Visit;
  start: Visit;
  turns: { loop: Stretch; visit: Visit }[];
  outer: Frame | null;
}

export class Warp {
  private readonly visits: Visit[] = [];
  private readonly launch = new Visit(0, null, null);
  private requested: Visit[] = [];

  constructor(lanes: number) {
    for (let lane = 0; lane < lanes; lane++) {
      this.launch.admit(lane);
    }
  }

  lane(number: number): Lane {
    return new Lane(this, number, this.launch);
  }

  visitCount(): number {
    return this.visits.length;
  }

  /** The visit that `key` names within the turn or call `context`. */
  visitOf(context: Visit, key: Stretch | Operation, stretch: Stretch, from: Visit): Visit {
    context.within ??= new Map();
    let visit = context.within.get(key);
    if (visit === undefined) {
      visit = new Visit(this.visits.length + 1, stretch, from);
      this.visits.push(visit);
      context.within.set(key, visit);
    }
    return visit;
  }

  requestOf(visit: Visit, operation: Operation, access: Access, array: string): Request {
    if (visit.requests === null) {
      visit.requests = [];
      this.requested.push(visit);
    }
    for (const request of visit.requests) {
      if (request.operation === operation && request.access === access) {
        return request;
      }
    }
    const request = { visit: visit.number, operation, access, array, touches: [], repeats: 0 };
    visit.requests.push(request);
    return request;
  }

  /** Hands over the requests that have been made since the last time. */
  takeRequests(): Request[] {
    const requests = this.requested.flatMap((visit) => visit.requests ?? []);
    for (const visit of this.requested) {
      visit.requests = null;
    }
    this.requested = [];
    return requests;
  }

  /** The steps that the warp has taken, with any number of lanes. */
  steps(): number {
    return this.visits.reduce((steps, visit) => steps + (visit.stretch?.steps ?? 0), 0);
  }

  /** Tells each branch of the steps that lanes sat out because it sent them another way. */
  blameIdleLanes(blame: (branch: Operation, steps: number) => void): void {
    for (const visit of this.visits) {
      let wider = visit.from ?? this.launch;
      while (visit.lanesNotIn(wider) > 0) {
        wider = wider.split ?? this.launch; // Other lanes have joined since.
      }
      visit.split = wider.lanesNotIn(visit) === 0 ? wider.split : wider;

      for (let at = visit; at.split?.stretch; at = at.split) {
        const { branch } = at.split.stretch;
        if (branch !== null) {
          blame(branch, (visit.stretch?.steps ?? 0) * at.split.lanesNotIn(at));
        }
      }
    }
  }
}

/** Follows one work-item through the code. */
export class Lane {
  private frame: Frame;

  constructor(
    private readonly warp: Warp,
    private readonly number: number,
    private visit: Visit,
  ) {
    this.frame = { caller: visit, start: visit, turns: [], outer: null };
  }

  /** Where it is; null before it has begun. */
  stretch(): Stretch | null {
    return this.visit.stretch;
  }

  /** It begins the kernel, or the function that `call` calls. */
  begin(entry: Stretch, call: Operation | null): void {
    this.frame = { caller: this.visit, start: this.visit, turns: [], outer: this.frame };
    this.frame.start = this.join(this.visit, call ?? entry, entry);
  }

  leave(): void {
    this.visit = this.frame.caller;
    this.frame = this.frame.outer ?? this.frame;
  }

  jump(next: Stretch): void {
    const last = this.visit.stretch;
    if (last?.branch) {
      this.touch(last.branch, "branch", "", last.ways.indexOf(next), 0);
    }

    const { turns, start } = this.frame;
    while (turns.length > 0 && turns.at(-1)?.loop !== next.loops[turns.length - 1]) {
      turns.pop();
    }
    // A new turn lies within the last one, so lanes share it only after as many turns.
    const turn = turns.at(-1);
    const visit = this.join(turn?.visit ?? start, next, next);
    if (turn?.loop === next) {
      turn.visit = visit;
    } else if (next.loops.at(-1) === next) {
      turns.push({ loop: next, visit });
    }
  }

  /** Adds the lane to a request of its current visit. */
  touch(operation: Operation, access: Access, array: string, at: number, bytes: number): Request {
    const request = this.warp.requestOf(this.visit, operation, access, array);
    if (operation.next !== null && request.touches.at(-1)?.[0] === this.number) {
      return this.touch(operation.next, access, array, at, bytes);
    }
    request.touches.push([this.number, at, bytes]);
    return request;
  }

  private join(context: Visit, key: Stretch | Operation, stretch: Stretch): Visit {
    let visit = this.warp.visitOf(context, key, stretch, this.visit);
    while (!visit.admit(this.number)) {
      // Here again in the same turn: `goto` has made a loop with two ways in. Begin a new turn.
      const turn = this.frame.turns.at(-1);
      if (turn === undefined) {
        this.frame.start = visit;
      } else {
        turn.visit = visit;
      }
      visit = this.warp.visitOf(visit, key, stretch, this.visit);
    }
    this.visit = visit;
    return visit;
  }
}
