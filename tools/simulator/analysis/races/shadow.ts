// Who has used each byte of an array.
//
// A mark is one use of a word or a byte. Of several of one kind in no fixed order, the first and
// the last are kept. One would not do: its own work-item could act again, and meet no other's.
// Two do within a launch. Of three children that read, one between the others may be forgotten.
import type { Use } from "../../engine/events";
import type { Order } from "./order";

/** An earlier access that nothing orders before this one. */
export interface Rival {
  use: Use;
  stamp: number;
  time: number;
  line: number;
}

/** A mark is a stamp, a time and a line. */
const markSize = 3;

/** Marks are made a page at a time, so that what is never used takes no memory. */
const pageBits = 12;
const pageBytes = 1 << pageBits;

function newMarks(grain: number): Int32Array {
  return new Int32Array((pageBytes / grain) * markSize);
}

function splitIntoBytes(words: Int32Array): Int32Array {
  return newMarks(1).map(
    (_, at) => words[Math.floor(at / markSize / 4) * markSize + (at % markSize)] as number,
  );
}

/** The marks of one kind of use, in one page. */
class Marks {
  first: Int32Array | null = null;
  private last: Int32Array | null = null;

  constructor(private readonly use: Use) {}

  rivalAt(at: number, order: Order): Rival | null {
    if (this.first === null) {
      return null;
    }
    const rival = this.rivalIn(this.first, at, order);
    return rival ?? (this.last === null ? null : this.rivalIn(this.last, at, order));
  }

  add(at: number, grain: number, order: Order, line: number): void {
    let marks = (this.first ??= newMarks(grain));
    if (!order.follows(marks[at] as number, marks[at + 1] as number, this.use)) {
      const isNear = order.isNear(marks[at] as number);
      marks = this.last ??= newMarks(grain);
      // A barrier of this sub-group would order both, and hide the use by another.
      if (isNear && !order.isNear(marks[at] as number) && this.rivalIn(marks, at, order) !== null) {
        return;
      }
    }
    marks[at] = order.stamp;
    marks[at + 1] = order.time;
    marks[at + 2] = line;
  }

  split(): void {
    this.first &&= splitIntoBytes(this.first);
    this.last &&= splitIntoBytes(this.last);
  }

  private rivalIn(marks: Int32Array, at: number, order: Order): Rival | null {
    const stamp = marks[at] as number;
    const time = marks[at + 1] as number;
    const { use } = this;
    return order.follows(stamp, time, use) ? null : { use, stamp, time, line: marks[at + 2] ?? 0 };
  }
}

export class Page {
  /** The bytes that one mark stands for: a word, until part of one is used. */
  grain = 4;
  private readonly loads = new Marks("load");
  private readonly stores = new Marks("store");
  private readonly atomics = new Marks("atomic");

  /** Work-items may all store the same value, so a store says whether it `changes` memory. */
  visit(offset: number, use: Use, changes: boolean, order: Order, line: number): Rival | null {
    const at = this.placeOf(offset);
    const { loads, stores, atomics } = this;
    const rival =
      (use === "load" ? null : loads.rivalAt(at, order)) ??
      (use === "store" && !changes ? null : stores.rivalAt(at, order)) ??
      (use === "atomic" ? null : atomics.rivalAt(at, order));
    (use === "load" ? loads : use === "store" ? stores : atomics).add(at, this.grain, order, line);
    return rival;
  }

  /** The stamp of one that has stored here, or 0. */
  writerAt(offset: number): number {
    return this.stores.first?.[this.placeOf(offset)] ?? 0;
  }

  split(): void {
    this.grain = 1;
    for (const marks of [this.loads, this.stores, this.atomics]) {
      marks.split();
    }
  }

  private placeOf(offset: number): number {
    return ((offset & (pageBytes - 1)) >> (this.grain >> 1)) * markSize;
  }
}

export class Shadow {
  private readonly pages: (Page | undefined)[];

  constructor(bytes: number) {
    this.pages = new Array<Page | undefined>(Math.ceil(bytes / pageBytes));
  }

  pageAt(offset: number, isWords: boolean): Page {
    const page = (this.pages[offset >>> pageBits] ??= new Page());
    if (!isWords && page.grain !== 1) {
      page.split();
    }
    return page;
  }
}
