// A work-item while it runs, and the form in which it runs its code.
//
// OpenCL forbids recursion, so each value of each function has a fixed slot among the registers.
// They hold bits: one word for each component of up to 32 bits, and two for one of 64. So a float
// becomes a JavaScript number, which may lose a NaN's payload, only when it is computed with.
import type { Block, Instruction } from "../ir/module";
import type { Fences, Item, Region } from "./events";

export type Step = (thread: Thread) => void;

/** Steps that always run one after another: a block, or its part up to a call or a barrier. */
export interface Stretch {
  /** The block that it is the start of. */
  block: Block | null;
  steps: Step[];
  /** For each step, what tracks the values that were never set through it. */
  followers: Step[];
  /** What runs next, if that is always the same and nothing must be done on the way. */
  onward: Stretch | null;
  /** Else gives what runs next, or null if the work-item has ended or must pause. */
  end: (thread: Thread) => Stretch | null;
  /** How many of the budget's steps it takes. */
  cost: number;
  /** How many the launch had taken when it last ran. */
  ranAt: number;
  /** The loops that it is in, from the outermost. */
  loops: Loop[];
  line: number;
  /** Its place among the stretches of its function. */
  order: number;
}

export interface Loop {
  line: number;
  head: Stretch;
  /** Its index in a work-item's `turns`, or -1 if work-items never meet in it. */
  counter: number;
  /** The slots that decide whether it ends, or null if memory or a call may too. */
  deciders(): number[] | null;
}

export interface Wait {
  barrier: Instruction;
  /** Who must come: the whole group or sub-group, or any part of the sub-group. */
  among: "group" | "sub-group" | "active";
  fences: Fences;
  /** Of the asynchronous copies that it waits for. */
  events: number[];
  /** Gives the call's result to those that have come, who are in the order of their ranks. */
  exchange?: (threads: Thread[]) => void;
}

export interface Memory extends Region {
  /** What the buffer's flags forbid a kernel. */
  forbidden: "load" | "store" | null;
}

/** For a value that `load` found unset. It is never 0. */
export function markOf(load: Instruction): number {
  return load.place.line || -1;
}

export const wordValues = 2 ** 32;

// A pointer is a region's number times 2^44, plus an offset that has a sign. Region 0 is null.
const highOffsetBits = 12;
const maxOffset = 2 ** 43 - 1;

export function pointerBits(region: number): bigint {
  return BigInt(region) << BigInt(32 + highOffsetBits);
}

/** From a pointer's high word. */
export function regionOf(high: number): number {
  return (high + (1 << (highOffsetBits - 1))) >>> highOffsetBits;
}

export class Thread {
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  readonly longs: BigUint64Array;
  /** For each word that came from a value which was never set, the line that read that. Else 0. */
  readonly unset: Int32Array;

  /** Where it goes on from, or null at its end. */
  next: Stretch | null = null;
  /** Where each function that it is in returns to. */
  readonly returns: Stretch[] = [];
  wait: Wait | null = null;
  /** Its number in its group as that really is, which may be smaller than the enqueued size. */
  rank = 0;
  /** How often it has gone round each loop in which work-items meet. */
  readonly turns: number[] = [];
  /** How many asynchronous copies it has asked for. */
  copies = 0;
  /** The last that the observers were told of. */
  line = 0;

  constructor(
    public item: Item,
    image: Int32Array,
    readonly privates: Memory[],
  ) {
    const buffer = new ArrayBuffer(2 * image.byteLength); // Each new one takes a long time.
    this.words = new Int32Array(buffer, 0, image.length);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.longs = new BigUint64Array(buffer);
    this.unset = new Int32Array(buffer, image.byteLength);
    this.reset(image);
  }

  /** For a new launch. */
  reset(image: Int32Array): this {
    this.words.set(image);
    this.unset.fill(0);
    this.returns.length = 0;
    return this;
  }

  /** With a sign only if it has all 32 bits: the bits above a narrower integer's are zeros. */
  int(slot: number): number {
    return this.words[slot] as number;
  }

  uint(slot: number): number {
    return this.int(slot) >>> 0;
  }

  float(slot: number): number {
    return this.floats[slot] as number;
  }

  double(slot: number): number {
    return this.doubles[slot >> 1] as number;
  }

  long(slot: number): bigint {
    return this.longs[slot >> 1] as bigint;
  }

  /** A 64-bit integer with a sign, rounded if it is beyond 2^53. Far quicker than a bigint. */
  wide(slot: number): number {
    const high = this.int(slot + 1);
    const low = this.int(slot);
    return high === low >> 31 ? low : high * wordValues + (low >>> 0);
  }

  setWide(slot: number, value: number): void {
    const low = value | 0;
    this.words[slot] = low;
    this.words[slot + 1] = low === value ? low >> 31 : Math.floor(value / wordValues);
  }

  /** Of a pointer. */
  region(slot: number): number {
    return regionOf(this.int(slot + 1));
  }

  /** Of a pointer, in bytes from its region's start. */
  offset(slot: number): number {
    const high = (this.int(slot + 1) << (32 - highOffsetBits)) >> (32 - highOffsetBits);
    const low = this.int(slot);
    return high === low >> 31 ? low : high * wordValues + (low >>> 0);
  }

  /** Nearly every offset is small, and then only the low word changes. */
  movePointer(to: number, from: number, bytes: number): void {
    const { words } = this;
    const low = words[from] as number;
    const moved = low + bytes;
    if (low >= 0 && moved >= 0 && moved <= 0x7fffffff) {
      words[to] = moved;
      words[to + 1] = words[from + 1] as number;
    } else {
      this.setPointer(to, this.region(from), this.offset(from) + bytes);
    }
  }

  /** No offset is large enough to carry a pointer into another region. */
  setPointer(slot: number, region: number, offset: number): void {
    this.setWide(slot, offset > maxOffset ? maxOffset : offset < -maxOffset ? -maxOffset : offset);
    this.words[slot + 1] = this.int(slot + 1) + (region << highOffsetBits);
  }
}
