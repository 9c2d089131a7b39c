// What happens when work-items have come together at a barrier, or at a function of their
// sub-group. Those that must come together have to be in the same turn of each loop around the
// call, and to have come through the same calls.
import { builtinName } from "../ir/names";
import { makeCopy } from "./calls/waits";
import type { Divergence, Id } from "./events";
import type { Machine } from "./machine";
import { product } from "./range";
import type { Stretch, Thread, Wait } from "./thread";

export function subGroupOf(rank: number, machine: Machine): number {
  return Math.floor(rank / machine.subGroupSize);
}

/** The last of a group may be smaller than the others. */
export function sizeOfSubGroup(rank: number, machine: Machine): number {
  const first = rank - (rank % machine.subGroupSize);
  return Math.min(machine.subGroupSize, product(machine.groupSize) - first);
}

/** Negative if `a` is behind `b` in one function, where they go on from `here` and `there`. */
function compareIn(a: Thread, here: Stretch, b: Thread, there: Stretch): number {
  for (const loop of here.loops) {
    const isShared = loop.counter >= 0 && (here === there || there.loops.includes(loop));
    const ahead = isShared ? (a.turns[loop.counter] ?? 0) - (b.turns[loop.counter] ?? 0) : 0;
    if (ahead !== 0) {
      return ahead;
    }
  }
  return here.order - there.order;
}

/** Of two work-items that wait. It is 0 only if they wait for each other. */
function compare(a: Thread, b: Thread): number {
  let ahead = 0;
  for (let depth = 0; ahead === 0 && depth <= a.returns.length; ++depth) {
    const [here, there] = [a.returns[depth] ?? a.next, b.returns[depth] ?? b.next];
    ahead = compareIn(a, here as Stretch, b, there as Stretch);
  }
  return ahead;
}

/** `arrived` wait together with `first`, and `other` is one that waits apart from them. */
function divergence(first: Thread, arrived: number, other: Thread | undefined): Divergence {
  const { barrier } = first.wait as Wait;
  const found = { line: barrier.place.line, name: builtinName(barrier.callee ?? ""), arrived };
  if (!other?.wait) {
    return found;
  }
  if (other.wait.barrier !== barrier) {
    return { ...found, otherLine: other.wait.barrier.place.line };
  }
  const depth = first.returns.findIndex((stretch, i) => stretch !== other.returns[i]);
  const calls = [first, other].map(({ returns }) => returns[depth]?.line ?? 0);
  return depth < 0 ? { ...found, inOtherTurn: true } : { ...found, calls };
}

function exchange(threads: Thread[]): void {
  threads[0]?.wait?.exchange?.([...threads].sort((a, b) => a.rank - b.rank));
}

/** After a divergent barrier, those that wait go on, so that other faults are still found. */
export function passBarrier(waiting: Thread[], machine: Machine): void {
  const first = waiting[0] as Thread;
  const { barrier, fences, events } = first.wait as Wait;
  const apart = waiting.filter((thread) => compare(first, thread) !== 0);
  const [arrived, groupSize] = [waiting.length - apart.length, product(machine.groupSize)];
  if (arrived < groupSize) {
    const { group } = first.item;
    const found = divergence(first, arrived, apart[0]);
    machine.report({ kind: "divergent-barrier", ...found, group, groupSize });
  }
  for (const call of new Set([first, ...apart].map(({ wait }) => wait?.barrier))) {
    exchange(apart.length > 0 ? waiting.filter(({ wait }) => wait?.barrier === call) : waiting);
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

/** Those that are furthest behind go first, so that they can catch up with the others. */
function meet(waiting: Thread[], machine: Machine): Thread[] {
  const first = waiting.reduce((last, thread) => (compare(thread, last) < 0 ? thread : last));
  const together = waiting.filter((thread) => compare(first, thread) === 0);
  const { barrier, fences, among } = first.wait as Wait;
  const size = sizeOfSubGroup(first.rank, machine);
  if (among === "sub-group" && together.length < size) {
    const other = waiting.find((thread) => !together.includes(thread));
    const found = divergence(first, together.length, other);
    machine.report({ kind: "divergent-sub-group", ...found, item: first.item, size });
  }
  exchange(together);
  const indices = together.map(({ item }) => item.index);
  for (const observer of machine.observers) {
    observer.passSubGroupCall?.(barrier, Math.min(...indices), Math.max(...indices) + 1, fences);
  }
  return together;
}

/** A sub-group meets only when none of its work-items is among the `busy`. */
export function meetInSubGroups(waiting: Thread[], busy: Thread[], machine: Machine) {
  const subGroups = new Map<number, Thread[]>();
  for (const thread of waiting) {
    const number = subGroupOf(thread.rank, machine);
    const members = subGroups.get(number) ?? [];
    subGroups.set(number, members);
    members.push(thread);
  }
  for (const { rank } of busy) {
    subGroups.delete(subGroupOf(rank, machine));
  }
  const released = new Set([...subGroups.values()].flatMap((members) => meet(members, machine)));
  machine.steps += 4 * waiting.length;
  return { released, left: waiting.filter((thread) => !released.has(thread)) };
}

/** At a group's end, all must have asked for each asynchronous copy, and waited for it. */
export function endCopies(group: Id, machine: Machine): void {
  const groupSize = product(machine.groupSize);
  for (const { call, askers: arrived, isMade } of machine.copies) {
    const [{ line }, name] = [call.place, builtinName(call.callee ?? "")];
    if (arrived < groupSize) {
      machine.report({ kind: "divergent-barrier", line, name, group, arrived, groupSize });
    } else if (!isMade) {
      machine.report({ kind: "unawaited-copy", line, group });
    }
  }
}
