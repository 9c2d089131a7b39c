// Runs the work-items of one group after another, each as far as its next barrier.
import { makeCopy } from "./calls/waits";
import { product } from "./checks";
import type { Id, Item } from "./events";
import { idOf, type Machine, newMemory } from "./machine";
import { type Step, type Stretch, Thread, type Wait } from "./thread";

/** What a work-item starts with. */
export interface Start {
  image: Int32Array;
  prepare: Step;
  entry: Stretch;
}

/** What starting a work-item takes, in the budget's steps. */
const startCost = 10;

/** The `index`th id of a box of these sizes, counted row by row. */
export function idAt(index: number, [width, height]: Id): Id {
  const row = Math.floor(index / width);
  return [index % width, row % height, Math.floor(row / height)];
}

export class Groups {
  /** The work-item that was running when the budget ran out. */
  stopped: Thread | null = null;
  /** How many steps the launch had taken when a work-item last ended. */
  lastEnd = 0;
  /** A work-item that has ended leaves its registers and its memory to the next. */
  private readonly idle: Thread[] = [];
  private threads = 0;
  private readonly size: Id;
  private readonly offset: Id;
  private readonly localIds: Id[];

  constructor(
    private readonly machine: Machine,
    private readonly start: Start,
    private readonly maxSteps: number,
    private readonly reversed: boolean,
  ) {
    this.size = idOf(machine.launch.group, 1);
    this.offset = idOf(machine.launch.offset ?? [], 0);
    this.localIds = Array.from({ length: product(this.size) }, (_, i) => idAt(i, this.size));
  }

  run(group: Id): void {
    const count = this.localIds.length;
    let waiting: Thread[] = [];
    this.begin(group);
    for (let turn = 0; turn < count && !this.stopped; ++turn) {
      const item = this.itemAt(this.reversed ? count - 1 - turn : turn, group);
      this.advance(this.threadFor(item), waiting);
    }
    while (waiting.length > 0 && !this.stopped) {
      const released = waiting;
      this.passBarrier(released, group);
      waiting = [];
      for (const thread of released) {
        this.advance(thread, waiting);
      }
    }
    if (!this.stopped) {
      this.end(group);
    }
  }

  private itemAt(index: number, group: Id): Item {
    const { size, offset } = this;
    const local = this.localIds[index] as Id;
    const along = (i: 0 | 1 | 2) => offset[i] + group[i] * size[i] + local[i];
    return { index, local, global: [along(0), along(1), along(2)], group };
  }

  private threadFor(item: Item): Thread {
    const { machine, start } = this;
    const thread =
      this.idle.pop() ?? new Thread(item, start.image, machine.newPrivates(this.threads++));
    thread.item = item;
    thread.next = start.entry;
    thread.copies = 0;
    thread.line = 0;
    start.prepare(thread);
    machine.steps += startCost;
    return thread;
  }

  private advance(thread: Thread, waiting: Thread[]): void {
    if (this.stopped) {
      return;
    }
    const { machine, maxSteps } = this;
    thread.wait = null;
    for (let stretch = thread.next; stretch !== null; stretch = stretch.end(thread)) {
      stretch.ranAt = machine.steps += stretch.cost;
      if (machine.steps > maxSteps) {
        thread.next = stretch;
        this.stopped = thread;
        return;
      }
      const { steps, followers } = stretch;
      for (let i = 0; i < steps.length; ++i) {
        if (machine.following) {
          (followers[i] as Step)(thread);
        }
        (steps[i] as Step)(thread);
      }
    }
    this.park(thread, waiting);
  }

  private park(thread: Thread, waiting: Thread[]): void {
    if (!thread.wait) {
      this.idle.push(thread);
      this.lastEnd = this.machine.steps;
      return;
    }
    waiting.push(thread);
    for (const observer of this.machine.observers) {
      observer.arrive?.(thread.item, thread.wait.barrier);
    }
  }

  /** After a divergent barrier, those that wait go on, so that other faults are still found. */
  private passBarrier(waiting: Thread[], group: Id): void {
    const { machine } = this;
    const first = waiting[0] as Thread;
    const { barrier, fences, events } = first.wait as Wait;
    const elsewhere = waiting.filter(({ wait }) => wait?.barrier !== barrier);
    const arrived = waiting.length - elsewhere.length;
    const groupSize = this.localIds.length;
    if (arrived < groupSize) {
      const other = elsewhere[0]?.wait && { otherLine: elsewhere[0].wait.barrier.place.line };
      const { line } = barrier.place;
      machine.report({ kind: "divergent-barrier", line, group, arrived, groupSize, ...other });
    }
    for (const copy of events.length > 0 ? machine.copies : []) {
      if (!copy.isMade && events.includes(copy.event)) {
        makeCopy(copy, barrier, first, machine);
      }
      machine.steps += 1;
    }
    for (const observer of machine.observers) {
      observer.passBarrier?.(barrier, fences);
    }
  }

  private begin(group: Id): void {
    const { machine } = this;
    const locals = machine.shared
      .filter(({ space }) => space === "local")
      .map(({ id, name, bytes }) => newMemory(id, name, "local", bytes.length));
    for (const memory of locals) {
      machine.shared[memory.id] = memory;
      machine.steps += 100 + (memory.bytes.length >> 4);
    }
    machine.copies = [];
    for (const observer of machine.observers) {
      observer.beginGroup?.(group, locals);
    }
  }

  private end(group: Id): void {
    const { machine } = this;
    const groupSize = this.localIds.length;
    for (const { call, askers: arrived, isMade } of machine.copies) {
      const { line } = call.place;
      if (arrived < groupSize) {
        machine.report({ kind: "divergent-barrier", line, group, arrived, groupSize });
      } else if (!isMade) {
        machine.report({ kind: "unawaited-copy", line, group });
      }
    }
    for (const observer of machine.observers) {
      observer.endGroup?.();
    }
  }
}
