// Runs the work-items of a group, each until it ends, must wait, or gives way.
import type { Binding } from "./arguments";
import type { Budget } from "./budget";
import type { Id, Item } from "./events";
import type { Machine } from "./machine";
import { endCopies, meetInSubGroups, passBarrier, subGroupOf } from "./meetings";
import { idAt, indexOf, product, sizeOfGroup } from "./range";
import { type Step, type Stretch, Thread } from "./thread";
import type { Translation } from "./translation";

/** What a work-item starts with. */
export interface Start extends Binding {
  entry: Stretch;
}

/** What starting a work-item takes, in the budget's steps. */
const startCost = 10;

export class Groups {
  /** A work-item that has ended leaves its registers and its memory to the next. */
  private readonly idle: Thread[] = [];
  private readonly threads: Thread[] = [];
  private gaveWay: Thread[] = [];
  private atSubGroupCalls: Thread[] = [];
  private atBarrier: Thread[] = [];
  private readonly machine: Machine;

  constructor(
    private readonly translation: Translation,
    private readonly budget: Budget,
    private readonly reversed = false,
  ) {
    this.machine = translation.machine;
  }

  run(group: Id, start: Start): void {
    const { machine, budget } = this;
    this.begin(group);
    const count = product(machine.groupSize);
    for (let turn = 0; turn < count && !budget.stopped; ++turn) {
      this.takeTurn(this.threadFor(this.reversed ? count - 1 - turn : turn, group, start));
    }
    while (this.atBarrier.length > 0 && !budget.stopped) {
      const released = this.inOrder(this.atBarrier);
      this.atBarrier = [];
      passBarrier(released, machine);
      for (const [turn, thread] of released.entries()) {
        this.takeTurn(thread, released[turn + 1]?.rank ?? -1);
      }
    }
    if (!budget.stopped) {
      this.end(group);
    }
  }

  /**
   * `next` is the rank of the work-item whose turn follows. A sub-group goes as far as it can
   * before the next one starts, unless the whole group is interleaved.
   */
  private takeTurn(thread: Thread, next = thread.rank + (this.reversed ? -1 : 1)): void {
    this.advance(thread);
    if (this.gaveWay.length + this.atSubGroupCalls.length === 0) {
      return;
    }
    const { machine } = this;
    const isLast = next < 0 || next >= product(machine.groupSize);
    const isLastLane = subGroupOf(next, machine) !== subGroupOf(thread.rank, machine);
    if (isLast || (isLastLane && !machine.interleaved)) {
      this.goRound();
    }
  }

  /** Until each work-item that has started is at its end or at a barrier of the whole group. */
  private goRound(): void {
    while (this.gaveWay.length + this.atSubGroupCalls.length > 0 && !this.budget.stopped) {
      const { released, left } = meetInSubGroups(this.atSubGroupCalls, this.gaveWay, this.machine);
      const ready = this.inOrder([...this.gaveWay, ...released]);
      [this.gaveWay, this.atSubGroupCalls] = [[], left];
      for (const thread of ready) {
        this.advance(thread);
      }
    }
  }

  private inOrder(threads: Thread[]): Thread[] {
    const sign = this.reversed ? -1 : 1;
    const mayBeMixed = this.translation.program.pauses.subGroup || this.machine.interleaved;
    return mayBeMixed ? threads.sort((a, b) => sign * (a.rank - b.rank)) : threads;
  }

  private threadFor(rank: number, group: Id, start: Start): Thread {
    const { machine } = this;
    const { offset, group: size } = machine.range;
    const local = idAt(rank, machine.groupSize);
    const along = (i: 0 | 1 | 2) => offset[i] + group[i] * size[i] + local[i];
    const global: Id = [along(0), along(1), along(2)];
    const item = { index: indexOf(local, size), local, global, group };
    const thread = this.idle.pop() ?? this.newThread(item, start);
    thread.item = item;
    thread.rank = rank;
    thread.next = start.entry;
    thread.copies = 0;
    thread.line = 0;
    start.each(thread);
    machine.steps += startCost;
    return thread;
  }

  private newThread(item: Item, start: Start): Thread {
    const { image, threads: kept } = this.translation;
    const index = this.threads.length;
    const thread =
      kept[index]?.reset(image) ?? new Thread(item, image, this.machine.newPrivates(index));
    kept[index] = thread;
    this.threads.push(thread);
    start.once(thread);
    return thread;
  }

  private advance(thread: Thread): void {
    const { machine, budget } = this;
    if (budget.stopped) {
      return;
    }
    const { observers } = machine;
    let stretch = thread.next;
    thread.next = thread.wait = null;
    for (; stretch !== null; stretch = stretch.onward ?? stretch.end(thread)) {
      stretch.ranAt = machine.steps += stretch.cost;
      if (machine.steps > budget.nextLook && budget.stops(thread, stretch, this.threads)) {
        return;
      }
      const { block, steps, followers } = stretch;
      for (let i = 0; i < observers.length && block !== null; ++i) {
        observers[i]?.enterBlock?.(thread.item, block);
      }
      for (let i = 0; i < steps.length; ++i) {
        if (machine.following) {
          (followers[i] as Step)(thread);
        }
        (steps[i] as Step)(thread);
      }
    }
    this.park(thread);
  }

  private park(thread: Thread): void {
    if (thread.next === null) {
      this.idle.push(thread);
      this.budget.lastEnd = this.machine.steps;
    } else if (thread.wait === null) {
      this.gaveWay.push(thread);
    } else if (thread.wait.among !== "group") {
      this.atSubGroupCalls.push(thread);
    } else {
      this.atBarrier.push(thread);
      for (const observer of this.machine.observers) {
        observer.arrive?.(thread.item, thread.wait.barrier);
      }
    }
  }

  private begin(group: Id): void {
    const { machine } = this;
    const locals = [...machine.renew(machine.variables), ...machine.renew(machine.shared)];
    machine.steps += locals.reduce((sum, { bytes }) => sum + 100 + (bytes.length >> 4), 0);
    machine.groupSize = sizeOfGroup(group, machine.range);
    machine.copies = [];
    for (const observer of machine.observers) {
      observer.beginGroup?.(group, locals, machine.groupSize);
    }
  }

  private end(group: Id): void {
    endCopies(group, this.machine);
    this.budget.endedGroups += this.machine.queue.running ? 0 : 1;
    for (const observer of this.machine.observers) {
      observer.endGroup?.();
    }
  }
}
