// Shows that a loop is endless: all that decides whether it ends comes back to an earlier state.
import type { Machine } from "./machine";
import type { Loop, Stretch, Thread } from "./thread";

interface Suspect {
  loop: Loop;
  /** How many calls lie between the kernel and the loop's function. */
  depth: number;
  /** The slots that decide; null if memory or a call has a part too, so that everything counts. */
  slots: number[] | null;
  turns: number;
  /** From the last turn whose number is a power of two, which finds a cycle of any length. */
  registers: Int32Array | null;
  /** Taken only once the registers repeat, since it may be large. */
  world: unknown[] | null;
}

function isArray(part: unknown): part is ArrayBufferView {
  return ArrayBuffer.isView(part);
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function isSame(a: unknown, b: unknown): boolean {
  if (!isArray(a) || !isArray(b)) {
    return a === b;
  }
  const other = bytesOf(b);
  return a.byteLength === b.byteLength && bytesOf(a).every((byte, i) => byte === other[i]);
}

/** Watches the loops that one work-item is in. */
export class Repeats {
  private suspects: Suspect[];
  private readonly item;

  constructor(
    private readonly thread: Thread,
    stretch: Stretch,
    private readonly threads: Thread[],
    private readonly machine: Machine,
  ) {
    const blank = { turns: 0, registers: null, world: null };
    this.item = thread.item;
    this.suspects = [...thread.returns, stretch].flatMap(({ loops }, depth) =>
      loops.map((loop) => ({ loop, depth, slots: loop.deciders(), ...blank })),
    );
  }

  /** Must hear of every stretch that is about to run. */
  find(thread: Thread, stretch: Stretch): Loop | null {
    if (thread !== this.thread || thread.item !== this.item || this.suspects.length === 0) {
      return null;
    }
    const isInside = ({ loop, depth }: Suspect) =>
      depth <= thread.returns.length && (thread.returns[depth] ?? stretch).loops.includes(loop);
    this.suspects = this.suspects.filter(isInside);
    return this.suspects.find((it) => it.loop.head === stretch && this.repeats(it))?.loop ?? null;
  }

  private repeats(suspect: Suspect): boolean {
    const { words } = this.thread;
    const now = suspect.slots ? Int32Array.from(suspect.slots, (slot) => words[slot] ?? 0) : words;
    if (suspect.registers && isSame(now, suspect.registers)) {
      return suspect.slots !== null || this.worldRepeats(suspect);
    }
    if (!suspect.world && Number.isInteger(Math.log2(++suspect.turns))) {
      suspect.registers = now.slice();
    }
    return false;
  }

  /** It is tried only once. */
  private worldRepeats(suspect: Suspect): boolean {
    const [before, now] = [suspect.world, this.world()];
    if (!before) {
      suspect.world = now.map((part) => (isArray(part) ? bytesOf(part).slice() : part));
      return false;
    }
    this.suspects = this.suspects.filter((other) => other !== suspect);
    return before.length === now.length && now.every((part, i) => isSame(part, before[i]));
  }

  private world(): unknown[] {
    const { shared, variables, printed, queue, copies } = this.machine;
    const memories = [...shared, ...variables, ...this.threads.flatMap((it) => it.privates)];
    return [
      ...[printed.length, queue.changes, copies.length],
      ...memories.map((memory) => memory?.bytes),
      ...this.threads.flatMap((it) => [it.item, it.next, it.words, ...it.returns]),
    ];
  }
}
