// Barriers, and the asynchronous copies that a group makes when it waits for them.
import type { Instruction } from "../../ir/module";
import { Access } from "../access";
import type { Use } from "../events";
import type { Copy, Machine } from "../machine";
import type { Scope } from "../scope";
import type { Memory, Step, Thread, Wait } from "../thread";

export const [localFence, globalFence] = [1, 2];
/** An image is in global memory. */
const imageFence = 4;
const eventBytes = 8;

/** By the letter that stands for each type in a mangled name. */
const scalarLetters = { 1: "cah", 2: "st", 4: "ijf", 8: "lmd" };

function elementBytesOf(mangled: string): number {
  const [, length = "1", scalar = ""] = /PU3AS\d(?:Dv(\d+)_)?(Dh|\w)/.exec(mangled) ?? [];
  const [bytes = "2"] = Object.entries(scalarLetters).find(([, all]) => all.includes(scalar)) ?? [];
  return Number(bytes) * (length === "3" ? 4 : Number(length));
}

function barrier(among: Wait["among"], call: Instruction, scope: Scope): Step {
  const flags = scope.operand(call, 0).slot;
  const waits = Array.from({ length: 8 }, (_, bits): Wait => {
    const [local, global] = [(bits & localFence) > 0, (bits & (globalFence | imageFence)) > 0];
    return { barrier: call, among, fences: { local, global }, events: [] };
  });
  return (t) => {
    t.wait = waits[t.int(flags) & 7] as Wait;
  };
}

function waitForEvents(call: Instruction, scope: Scope): Step {
  const { machine } = scope;
  const [count, list] = [scope.operand(call, 0).slot, scope.operand(call, 1).slot];
  const access = new Access(machine, call, { size: eventBytes, align: 1 });
  return (t) => {
    // One past the list's end is enough to report a count that is too large.
    const room = (machine.memory(t, t.region(list))?.bytes.length ?? 0) / eventBytes + 1;
    const events = Array.from({ length: Math.min(t.int(count), room) }, (_, i) => {
      access.load(t, list, i * eventBytes);
      return access.view.getInt32(0, true);
    });
    machine.steps += 10 * events.length;
    t.wait = { barrier: call, among: "group", fences: { local: true, global: false }, events };
  };
}

function describe({ count, from, to }: Copy): string {
  return [count, ...Object.values(from), ...Object.values(to)].join();
}

/** Every work-item must ask for the same copies, in the same order. */
function startCopy(isStrided: boolean, call: Instruction, scope: Scope): Step {
  const { machine } = scope;
  const slots = call.operands.map((operand) => scope.value(operand).slot);
  const [to = 0, from = 0, count = 0, stride = 0] = slots;
  const [joined = 0] = slots.slice(-1);
  const result = scope.result(call).slot;
  const elementBytes = elementBytesOf(call.callee ?? "");
  const target = call.operands[0]?.type;
  const toLocal = target?.kind === "pointer" && target.space === "local";
  const side = (t: Thread, pointer: number, isGlobal: boolean) => ({
    region: t.region(pointer),
    offset: t.offset(pointer),
    stride: elementBytes * (isStrided && isGlobal ? t.wide(stride) : 1),
  });
  return (t) => {
    const asked: Copy = {
      call,
      event: t.int(joined) || t.copies + 1,
      count: Number(t.long(count)),
      elementBytes,
      to: side(t, to, !toLocal),
      from: side(t, from, toLocal),
      askers: 0,
      isMade: false,
    };
    const copy = (machine.copies[t.copies++] ??= asked);
    copy.askers += Number(copy.call === call && describe(copy) === describe(asked));
    machine.steps += 500;
    t.setWide(result, copy.event);
  };
}

/** `thread` is one that waits. The copy stops at the first element that is out of bounds. */
export function makeCopy(copy: Copy, wait: Instruction, thread: Thread, machine: Machine): void {
  const { elementBytes: size, from, to } = copy;
  const reach = (use: Use, number: number, offset: number): Memory | null => {
    const region = machine.memory(thread, number) ?? null;
    const deed = { item: thread.item, line: copy.call.place.line, use };
    if (!region || offset < 0 || offset + size > region.bytes.length) {
      machine.report({ kind: "out-of-bounds", deed, region, offset, size });
      return null;
    }
    if (use === "store" && region.space === "constant") {
      machine.report({ kind: "read-only", deed, region });
      return null;
    }
    if (region.forbidden === use) {
      machine.report({ kind: "forbidden", deed, region });
    }
    for (const observer of machine.observers) {
      observer.copy?.(wait, use, region, offset, size);
    }
    return region;
  };
  copy.isMade = true;
  for (let i = 0; i < copy.count; ++i) {
    const [start, end] = [from.offset + i * from.stride, to.offset + i * to.stride];
    const source = reach("load", from.region, start);
    const target = source && reach("store", to.region, end);
    if (!target) {
      return;
    }
    target.bytes.set(source.bytes.subarray(start, start + size), end);
    const known = source.set.subarray(start, start + size);
    target.set.set(known, end);
    // A vector of three has a fourth component that nothing sets.
    if (target.space === "global" && known[0] === 0) {
      const deed = { item: thread.item, line: copy.call.place.line, use: "store" } as const;
      machine.report({ kind: "unset", deed, how: "store", readAt: deed.line });
    }
    machine.steps += 30;
  }
}

export function waitStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  switch (name) {
    case "barrier":
    case "work_group_barrier":
      return barrier("group", call, scope);
    case "sub_group_barrier":
      return barrier("sub-group", call, scope);
    case "wait_group_events":
      return waitForEvents(call, scope);
    case "async_work_group_copy":
    case "async_work_group_strided_copy":
      return startCopy(name.includes("strided"), call, scope);
    default:
      return undefined;
  }
}
