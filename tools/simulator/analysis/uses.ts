// Which bytes of its buffers a launch reads and writes.
import type { Region, Use } from "../engine/events";
import type { Launch } from "../engine/launch";

/** Sorted ranges of bytes, flat as start, end, start, end. An atomic is in both. */
export interface Used {
  read: number[];
  written: number[];
}

/** A set of bytes, with a bit for each. */
class ByteSet {
  private readonly bits: Int32Array;
  /** Only the words from `first` to `last` can hold a bit. */
  private first: number;
  private last = -1;

  constructor(bytes: number) {
    this.first = Math.floor(bytes / 32) + 1;
    this.bits = new Int32Array(this.first);
  }

  add(start: number, end: number): void {
    this.first = Math.min(this.first, start >>> 5);
    this.last = Math.max(this.last, end >>> 5);
    for (let at = start; at < end; ) {
      const count = Math.min(end - at, 32 - (at & 31));
      (this.bits[at >>> 5] as number) |= (-1 >>> (32 - count)) << (at & 31);
      at += count;
    }
  }

  ranges(): number[] {
    const edges: number[] = [];
    for (let word = this.first; word <= this.last; word++) {
      const bits = this.bits[word] as number;
      // A bit that differs from the one before it starts or ends a range.
      let changes = bits ^ ((bits << 1) | edges.length % 2);
      for (; changes !== 0; changes &= changes - 1) {
        edges.push(32 * word + 31 - Math.clz32(changes & -changes));
      }
    }
    return edges;
  }
}

export class Uses {
  private readonly read: (ByteSet | null)[];
  private readonly written: (ByteSet | null)[];

  constructor({ buffers }: Launch) {
    this.read = buffers.map(() => null);
    this.written = buffers.map(() => null);
  }

  add(use: Use, { id, bytes }: Region, offset: number, size: number): void {
    if (id >= this.read.length) {
      return; // It is no buffer.
    }
    if (use !== "store") {
      (this.read[id] ??= new ByteSet(bytes.length)).add(offset, offset + size);
    }
    if (use !== "load") {
      (this.written[id] ??= new ByteSet(bytes.length)).add(offset, offset + size);
    }
  }

  /** For each buffer of the launch. */
  ranges(): Used[] {
    return this.read.map((read, id) => ({
      read: read?.ranges() ?? [],
      written: this.written[id]?.ranges() ?? [],
    }));
  }
}
