// One buffer before and after a launch, held against what was expected.
import {
  type ElementType,
  poisonByte,
  readElement,
  scalars,
  shownType,
  type Value,
  viewOf,
  writeScalar,
} from "../../inspect/watch/elements";
import { matches, tolerances } from "../../simulator/judge/result";

export interface ShownBuffer {
  name: string;
  /** "float4" or "float4*". */
  type: string;
  /** For a struct, where its members lie. */
  element?: ElementType;
  before: Uint8Array;
  after: Uint8Array;
  /** Numbers follow `tolerance`. Bytes come from a real runtime, which may round otherwise. */
  expected?: Uint8Array | number[];
  tolerance?: number;
  /** The mask from watch/writes.ts. Without it, all that still holds poison was never written. */
  written?: Uint8Array;
  /** If it is a matrix or a picture, its width. */
  cols?: number;
  /** If it is a picture with several scalars for each pixel, how many. `cols` counts scalars. */
  channels?: number;
  /** The elements may come in any order, so none is marked as wrong. */
  anyOrder?: boolean;
}

/** One version of a buffer, read as one type. */
export class Version {
  readonly length: number;
  private readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    readonly type: ElementType,
  ) {
    this.length = Math.floor(bytes.length / type.size);
    this.view = viewOf(bytes);
  }

  at(index: number): Value[] {
    return index < this.length ? readElement(this.view, this.type, index) : [];
  }

  /** A single byte often has the poison's value by right, so it counts only in a run of eight. */
  isPoison(index: number): boolean {
    const { bytes, type } = this;
    const needed = type.size > 1 ? type.size : Math.min(8, bytes.length);
    const start = index * type.size;
    let [from, to] = [start, start];
    while (to - from < needed && bytes[to] === poisonByte) {
      to++;
    }
    while (type.size === 1 && to > start && to - from < needed && bytes[from - 1] === poisonByte) {
      from--;
    }
    return to - from === needed;
  }
}

function expectedBytes({ type, after, expected }: ShownBuffer): Uint8Array | undefined {
  if (!Array.isArray(expected)) {
    return expected;
  }
  const scalar = shownType(type, after.length).slots[0]?.scalar ?? "uchar";
  const bytes = new Uint8Array(expected.length * scalars[scalar].size);
  const view = viewOf(bytes);
  expected.forEach((value, i) => {
    writeScalar(view, i * scalars[scalar].size, scalar, value);
  });
  return bytes;
}

export interface Tally {
  changed: number;
  unwritten: number;
  wrong: number;
  /** The first of the wrong elements, in order. */
  firstWrong: number[];
}

const mostListed = 1 << 20;

export class Comparison {
  readonly before: Version;
  readonly after: Version;
  readonly expected?: Version;
  private readonly tolerance: number = 0;
  /** A sum that cancels to nearly 0 has the error of its terms, so the others' size counts too. */
  private readonly typical: number = 0;

  constructor(
    private readonly buffer: ShownBuffer,
    readonly type: ElementType,
  ) {
    const bytes = expectedBytes(buffer);
    const expected = bytes && new Version(bytes, type);
    this.before = new Version(buffer.before, type);
    this.after = new Version(buffer.after, type);
    this.expected = expected;
    if (expected && !Array.isArray(buffer.expected)) {
      const spread = Array.from({ length: 999 }, (_, i) => Math.floor((i * expected.length) / 999));
      const values = spread.flatMap((i) => (expected.isPoison(i) ? [] : expected.at(i)));
      const sizes = values.map((value) => Math.abs(Number(value))).filter(Number.isFinite);
      this.tolerance = tolerances[type.slots[0]?.scalar ?? ""] ?? 0;
      this.typical = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0;
    }
  }

  private differs(other: Version, index: number): boolean {
    const { size } = this.type;
    for (let byte = index * size; byte < (index + 1) * size; byte++) {
      if (other.bytes[byte] !== this.after.bytes[byte]) {
        return true;
      }
    }
    return false;
  }

  isChanged(index: number): boolean {
    return this.differs(this.before, index);
  }

  isWrong(index: number): boolean {
    if (!this.expected || this.buffer.anyOrder || !this.differs(this.expected, index)) {
      return false;
    }
    const got = this.after.at(index);
    return this.expected.at(index).some((wanted, i) => {
      const error = Math.abs(Number(got[i]) - Number(wanted));
      const allowed = this.tolerance * (Math.abs(Number(wanted)) + this.typical);
      const { tolerance } = this.buffer;
      const isNear = tolerance
        ? matches(Number(got[i]), Number(wanted), tolerance)
        : error < allowed;
      return got[i] !== wanted && !Object.is(got[i], wanted) && !isNear;
    });
  }

  isUnwritten(index: number): boolean {
    const isStored = this.buffer.written?.[index * this.type.size] === 1;
    return !isStored && !this.isChanged(index) && this.before.isPoison(index);
  }

  /** An element afterwards, with no value for each member or component that was never written. */
  writtenAt(index: number): (Value | undefined)[] {
    const { size, slots } = this.type;
    const wasBlank = this.before.isPoison(index);
    return this.after.at(index).map((value, i) => {
      const start = index * size + (slots[i]?.offset ?? 0);
      const end = start + scalars[slots[i]?.scalar ?? "uchar"].size;
      const isStored = this.buffer.written?.subarray(start, end).includes(1) ?? true;
      return wasBlank && !isStored ? undefined : value;
    });
  }

  /** Counts a part at a time, so that the page can answer in between. */
  async tally(): Promise<Tally> {
    const tally: Tally = { changed: 0, unwritten: 0, wrong: 0, firstWrong: [] };
    let paused = performance.now();
    for (let index = 0; index < this.after.length; index++) {
      tally.changed += Number(this.isChanged(index));
      tally.unwritten += Number(this.isUnwritten(index));
      if (this.isWrong(index) && tally.wrong++ < mostListed) {
        tally.firstWrong.push(index);
      }
      if (index % 4096 === 4095 && performance.now() - paused > 15) {
        await new Promise((resume) => setTimeout(resume));
        paused = performance.now();
      }
    }
    return tally;
  }
}
