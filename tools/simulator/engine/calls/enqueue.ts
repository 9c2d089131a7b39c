// enqueue_kernel, and the other functions of the device queue. A queue_t holds the queue's size,
// and a clk_event_t a handle. Each is 0 if there is none.
import { offsetOf, sizeOf } from "../../ir/layout";
import type { Instruction, Type } from "../../ir/module";
import { Access } from "../access";
import type { Child } from "../events";
import * as limits from "../limits";
import { goneRegions, type Machine } from "../machine";
import { type DeviceEvent, type Job, launchesBefore } from "../queue";
import { hasPartialGroups, indexOf, product, type Sizes } from "../range";
import type { Scope } from "../scope";
import { type Memory, pointerBits, regionOf, type Step, type Thread } from "../thread";
import { ndrangeStep, rangeReader } from "./ndrange";
import { subGroupsIn } from "./work-items";

/** A device need name the reason only in a program that is built with -g. */
const [success, failure] = [0, -101];
const waits: Child["waitsFor"][] = ["nothing", "kernel", "group"];
/** What an enqueue costs beyond any other call, in the budget's steps. */
const cost = 500;

function firstAfterEvents({ callee = "" }: Instruction): number {
  return callee.includes("events") ? 6 : 3;
}

/** The name of the function that holds the block, if this is an `enqueue_kernel`. */
export function enqueuedBy(call: Instruction): string | undefined {
  const cast = call.callee?.startsWith("__enqueue_kernel") && call.operands[firstAfterEvents(call)];
  const kernel = cast && cast.kind === "expression" ? cast.instruction.operands[0] : undefined;
  return kernel?.kind === "global" ? kernel.name.replace(/_kernel$/, "") : undefined;
}

function pointersIn(type: Type | undefined, start = 0): number[] {
  if (type?.kind === "struct") {
    return type.fields.flatMap((field, i) => pointersIn(field, start + offsetOf(type, i)));
  }
  if (type?.kind === "array") {
    const [inOne, size] = [pointersIn(type.element, start), sizeOf(type.element)];
    return inOne.flatMap((at) => Array.from({ length: type.length }, (_, i) => at + i * size));
  }
  return type?.kind === "pointer" ? [start] : [];
}

/** A pointer to local or private memory would reach the child's own, so it is made to miss. */
function blockCopier(call: Instruction, index: number, { flow, machine }: Scope, slot: number) {
  const variable = flow.definition(flow.definition(call.operands[index])?.operands[0]);
  const pointers = pointersIn(variable?.pointee);
  return (t: Thread): Job["block"] => {
    const block = machine.memory(t, t.region(slot)) as Memory;
    const view = new DataView(block.bytes.slice().buffer);
    for (const at of pointers) {
      const space = machine.memory(t, regionOf(view.getInt32(at + 4, true)))?.space;
      if (space === "local" || space === "private") {
        view.setBigUint64(at, pointerBits(goneRegions[space]), true);
      }
    }
    return { bytes: new Uint8Array(view.buffer), set: block.set.slice() };
  };
}

/** From `index` on, the arguments are a count, a list of events, and where the new event goes. */
function commandAdder(call: Instruction, index: number | null, scope: Scope) {
  const { machine } = scope;
  const zero = scope.value({ type: { kind: "int", bits: 64 }, kind: "zero" }).slot;
  const slotOf = (i: number) => (index === null ? zero : scope.operand(call, index + i).slot);
  const [count, list, result] = [slotOf(0), slotOf(1), slotOf(2)];
  const queue = scope.operand(call, 0).slot;
  const reader = new Access(machine, call, { size: 8, align: 8 });
  const writer = new Access(machine, call, { size: 8, align: 8 });
  return (t: Thread, jobFor: (awaited: DeviceEvent[]) => Job | null): boolean => {
    const awaited: DeviceEvent[] = [];
    machine.steps += cost;
    if (t.wide(queue) === 0 || (t.int(count) === 0) !== (t.region(list) === 0)) {
      return false;
    }
    while (awaited.length < t.uint(count)) {
      reader.load(t, list, 8 * awaited.length);
      const event = machine.queue.events.get(reader.view.getUint32(0, true));
      if (!event) {
        return false;
      }
      awaited.push(event);
    }
    const handle = machine.queue.add(jobFor(awaited), awaited, t.region(result) !== 0);
    if (handle) {
      writer.view.setUint32(0, handle, true);
      writer.store(t, result);
    }
    return handle !== null;
  };
}

function fits(sizes: Sizes, localSizes: number[], machine: Machine): boolean {
  return (
    product(sizes.group) <= limits.maxGroupSize &&
    (machine.allowsPartialGroups || !hasPartialGroups(sizes)) &&
    !localSizes.includes(0) &&
    localSizes.reduce((sum, size) => sum + size, 0) <= limits.maxLocalBytes
  );
}

function localSizeReader(call: Instruction, index: number, scope: Scope) {
  const count = call.operands[index];
  const length = count?.kind === "bits" ? Number(count.bits) : 0;
  const list = length > 0 ? scope.operand(call, index + 1).slot : 0;
  const access = new Access(scope.machine, call, { size: 8, align: 8 });
  return (t: Thread) =>
    Array.from({ length }, (_, i) => {
      access.load(t, list, 8 * i);
      return Number(access.view.getBigUint64(0, true));
    });
}

function enqueue(kernel: string, call: Instruction, scope: Scope): Step {
  const { machine } = scope;
  const [flags, at] = [scope.operand(call, 1).slot, firstAfterEvents(call)];
  const readRange = rangeReader(call, 2, scope);
  const add = commandAdder(call, at > 3 ? 3 : null, scope);
  const copyBlock = blockCopier(call, at + 1, scope, scope.operand(call, at + 1).slot);
  const readLocalSizes = localSizeReader(call, at + 2, scope);
  return scope.giving(call, (t) => {
    const [sizes, localSizes, wait] = [readRange(t), readLocalSizes(t), waits[t.uint(flags)]];
    if (!sizes || !wait || !fits(sizes, localSizes, machine)) {
      return failure;
    }
    const { running, children } = machine.queue;
    const family = { id: children + 1, parent: running?.child.id ?? 0, enqueuer: t.item };
    const child = { ...sizes, ...family, kernel, waitsFor: wait, after: [] as number[] };
    const isTaken = add(t, (awaited) => {
      child.after = launchesBefore(awaited);
      // The parent may set a user event after any of its stores.
      child.waitsFor = awaited.some((event) => event.hangsOnUser) ? "kernel" : wait;
      const depth = (running?.depth ?? 0) + 1;
      const rank = indexOf(t.item.group, machine.range.groups) * limits.maxGroupSize + t.rank;
      return { child, line: call.place.line, rank, depth, block: copyBlock(t), localSizes };
    });
    for (const observer of isTaken ? machine.observers : []) {
      observer.enqueue?.(child);
    }
    return isTaken ? success : failure;
  });
}

function marker(call: Instruction, scope: Scope): Step {
  const [add, count] = [commandAdder(call, 1, scope), scope.operand(call, 1).slot];
  return scope.giving(call, (t) => (t.int(count) !== 0 && add(t, () => null) ? success : failure));
}

type Answer = (machine: Machine, handle: number, status: number) => number;

const answers = new Map<string, Answer>([
  ["get_default_queue", ({ queue }) => queue.size],
  ["create_user_event", ({ queue }) => queue.newEvent([], true)],
  ["is_valid_event", ({ queue }, handle) => Number(queue.events.has(handle))],
  ["retain_event", ({ queue }, handle) => queue.count(handle, 1)],
  ["release_event", ({ queue }, handle) => queue.count(handle, -1)],
  ["set_user_event_status", ({ queue }, handle, status) => queue.setByUser(handle, status)],
  ["__null_event", () => 0],
  ["__get_kernel_work_group_size_impl", () => limits.maxGroupSize],
  ["__get_kernel_preferred_work_group_size_multiple_impl", (machine) => machine.subGroupSize],
  ["__get_kernel_max_sub_group_size_for_ndrange_impl", (machine) => machine.subGroupSize],
]);

export function queueStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const { machine } = scope;
  const [block, answer] = [enqueuedBy(call), answers.get(name)];
  if (block) {
    return enqueue(block, call, scope);
  }
  if (answer) {
    const [first = 0, second = 0] = call.operands.map((operand) => scope.value(operand).slot);
    return scope.giving(call, (t) => answer(machine, t.int(first), t.int(second)));
  }
  if (name === "__get_kernel_sub_group_count_for_ndrange_impl") {
    const readRange = rangeReader(call, 0, scope);
    return scope.giving(call, (t) => subGroupsIn(readRange(t)?.group ?? [0], machine));
  }
  if (/^ndrange_[123]D$/.test(name)) {
    return ndrangeStep(Number(name.at(-2)), call, scope);
  }
  return name === "enqueue_marker" ? marker(call, scope) : undefined;
}
