// Who last used each byte of an array: the twin of the inspector's shadow.cpp.
import type { Use } from "../engine/events";

/** Who makes an access, and when. */
export interface Actor {
  /** Numbers work-items group by group, from 1. */
  stamp: number;
  /** The stamps of its group are from the one up to the other. */
  groupStart: number;
  groupEnd: number;
  /** How many barriers have ordered this kind of memory in the group. */
  phase: number;
  /** How many barriers of any kind the group has passed. */
  barriers: number;
  line: number;
}

/** An earlier access that nothing orders before this one. */
export interface Rival {
  use: Use;
  stamp: number;
  line: number;
  offset: number;
  /** A barrier lies between the two. */
  wrongFence: boolean;
}

/** What one access has met. */
export interface Encounter {
  rival: Rival | null;
  /** For a store: another work-item that stored here, or 0. */
  earlierWriter: number;
}

/**
 * A mark is one use of a word or byte. Of several in no fixed order, the first is kept. Groups run
 * one by one, so the mark of an earlier group stays for all later ones to meet.
 */
const field = { stamp: 0, phase: 1, barriers: 2, line: 3, value: 4 };
const markSize = Object.keys(field).length;

/** Marks are made a page at a time, so that what is never used takes no memory. */
const pageBytes = 256;
const wordBytes = 4;

const rivalUses: Record<Use, Use[]> = {
  load: ["store", "atomic"],
  store: ["load", "store", "atomic"],
  atomic: ["load", "store"],
};

interface Page {
  /** The bytes that one mark stands for: a word, until part of one is used. */
  grain: number;
  marks: Record<Use, Int32Array | null>;
}

function splitIntoBytes(words: Int32Array): Int32Array {
  const bytes = new Int32Array(pageBytes * markSize);
  for (let byte = 0; byte < pageBytes; byte++) {
    const word = Math.floor(byte / wordBytes) * markSize;
    bytes.set(words.subarray(word, word + markSize), byte * markSize);
    const value = (words[word + field.value] ?? 0) >>> (8 * (byte % wordBytes));
    bytes[byte * markSize + field.value] = value & 0xff;
  }
  return bytes;
}

function isInGroup(stamp: number, actor: Actor): boolean {
  return actor.groupStart <= stamp && stamp < actor.groupEnd;
}

function isUnordered(marks: Int32Array, at: number, actor: Actor): boolean {
  const stamp = marks[at + field.stamp] ?? 0;
  const isOther = stamp !== 0 && stamp !== actor.stamp;
  return isOther && (marks[at + field.phase] === actor.phase || !isInGroup(stamp, actor));
}

function rivalAt(marks: Int32Array, at: number, actor: Actor) {
  const read = (part: number) => marks[at + part] ?? 0;
  if (isUnordered(marks, at, actor)) {
    const stamp = read(field.stamp);
    const wrongFence = isInGroup(stamp, actor) && read(field.barriers) !== actor.barriers;
    return { stamp, line: read(field.line), wrongFence };
  }
  return null;
}

export class Shadow {
  private readonly pages = new Map<number, Page>();

  /** A store gives its `data`, since work-items may all store the same value. */
  access(use: Use, offset: number, size: number, actor: Actor, data?: Uint8Array): Encounter {
    const met: Encounter = { rival: null, earlierWriter: 0 };
    const isWords = offset % wordBytes === 0 && size % wordBytes === 0;
    for (let done = 0; done < size;) {
      const page = this.pageAt(offset + done, isWords);
      let value = 0;
      for (let byte = 0; data !== undefined && byte < page.grain; byte++) {
        value |= (data[done + byte] ?? 0) << (8 * byte);
      }
      visit(page, use, offset + done, value, actor, met);
      done += page.grain;
    }
    return met;
  }

  private pageAt(offset: number, isWords: boolean): Page {
    const number = Math.floor(offset / pageBytes);
    let page = this.pages.get(number);
    if (page === undefined) {
      page = { grain: wordBytes, marks: { load: null, store: null, atomic: null } };
      this.pages.set(number, page);
    }
    if (!isWords && page.grain !== 1) {
      page.grain = 1;
      for (const use of rivalUses.store) {
        page.marks[use] &&= splitIntoBytes(page.marks[use]);
      }
    }
    return page;
  }
}

function visit(page: Page, use: Use, offset: number, value: number, actor: Actor, met: Encounter) {
  const at = ((offset % pageBytes) / page.grain) * markSize;
  for (const other of rivalUses[use]) {
    const marks = page.marks[other];
    if (
      marks !== null &&
      met.rival === null &&
      (other !== use || marks[at + field.value] !== value)
    ) {
      const rival = rivalAt(marks, at, actor);
      met.rival = rival && { ...rival, use: other, offset };
    }
  }

  const own = (page.marks[use] ??= new Int32Array((pageBytes / page.grain) * markSize));
  const last = own[at + field.stamp] ?? 0;
  if (use === "store" && last !== 0 && last !== actor.stamp) {
    met.earlierWriter = last;
  }
  if (!isUnordered(own, at, actor)) {
    own[at + field.stamp] = actor.stamp;
    own[at + field.phase] = actor.phase;
    own[at + field.barriers] = actor.barriers;
    own[at + field.line] = actor.line;
    own[at + field.value] = value;
  }
}
