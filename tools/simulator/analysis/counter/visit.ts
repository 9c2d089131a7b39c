// Where a warp is in the code. Lanes meet in a block if they reach it in the same turn of every
// loop around it, and in the same call.
import type { Block } from "../../ir/module";
import type { Stretch } from "./code";
import type { Request } from "./requests";

/** A call, or a turn of a loop after its first. Within one, a lane runs no block twice. */
export class Turn {
  /** By stretch. The start of the next turn is found by its block, and of a call by the call. */
  readonly visits = new Map<object, Visit>();

  constructor(
    /** Where its loop begins; null for a call. */
    private readonly head: Stretch | null,
    private readonly outer: Turn | null,
    /** Where its function returns to. */
    readonly caller: Visit | null,
  ) {}

  /** This turn or one around it: the one that a lane is still in when it jumps to `position`. */
  around(position: number): Turn {
    const { head, outer } = this;
    const leaves = head !== null && (position < head.position || position > head.loopEnd);
    return leaves && outer !== null ? outer.around(position) : this;
  }

  /** The turn that follows a jump back to `head`. */
  again(head: Stretch): Turn {
    return new Turn(head, head === this.head ? this.outer : this, this.caller);
  }
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) {
    count++;
  }
  return count;
}

/** One run of one stretch, by some of a warp's lanes. */
export class Visit {
  /** A bit for each of lanes 0 to 31, and for lanes 32 to 63. */
  low = 0;
  high = 0;
  lanes = 0;
  /** The last lane left for this block, by this way, and came to this visit. Most follow it. */
  exitBlock: Block | null = null;
  exitWay = 0;
  exit: Visit | null = null;
  /** The request of the branch at its end, if it has one. */
  choice: Request | null = null;
  /** Those of its stretch, for each lane. */
  readonly steps: number;
  /** The first and the last of the requests that have not been counted. */
  requests: Request | null = null;
  lastRequest: Request | null = null;
  /** The last visit on its path that had more lanes: there the warp split. */
  split: Visit | null = null;

  constructor(
    readonly stretch: Stretch,
    readonly turn: Turn,
    /** Where its first lane came from. Null once the visit has been counted. */
    public from: Visit | null,
  ) {
    this.steps = stretch.work.steps;
  }

  admit(lane: number): void {
    this.lanes++;
    if (lane < 32) {
      this.low |= 1 << lane;
    } else {
      this.high |= 1 << (lane - 32);
    }
  }

  append(request: Request): void {
    if (this.lastRequest === null) {
      this.requests = request;
    } else {
      this.lastRequest.next = request;
    }
    this.lastRequest = request;
  }

  /** All its lanes must have come, and the visits before it must know their splits. */
  findSplit(): void {
    let wider = this.from;
    while (wider !== null && this.lanesNotIn(wider) > 0) {
      wider = wider.split; // Other lanes have joined since.
    }
    this.split = wider?.lanesNotIn(this) === 0 ? wider.split : wider;
    this.from = null;
  }

  lanesNotIn(other: Visit): number {
    return countBits(this.low & ~other.low) + countBits(this.high & ~other.high);
  }
}
