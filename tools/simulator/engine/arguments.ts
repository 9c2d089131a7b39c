// Gives a launch's buffers their regions, and the parameters of a kernel or a child their values.
import type { Routine } from "../ir/module";
import type { Argument, Device, Launch } from "./launch";
import { type Machine, newMemory } from "./machine";
import type { Job } from "./queue";
import type { Scope, Value } from "./scope";
import type { Memory, Step } from "./thread";
import { inTurn, unpack } from "./values";

/** They must be the first regions, since a buffer's id is its index. */
export function buffersOf(launch: Launch, kernel: Routine, device?: Device): Memory[] {
  return launch.buffers.map((contents, index) => {
    const holds = (given?: Argument) => given && "buffer" in given && given.buffer === index;
    const names = kernel.parameters.filter((_, i) => holds(launch.arguments[i]));
    const bytes = device ? contents : new Uint8Array(contents);
    const isSet = !launch.unset?.includes(index);
    const set = device?.set[index] ?? new Uint8Array(bytes.length).fill(Number(isSet));
    const given = launch.arguments.find((it) => it.kind === "image" && holds(it));
    const memory = newMemory(index, names.map(({ name }) => name).join("/"), "global", bytes, set);
    return Object.assign(memory, {
      forbidden: device?.forbidden[index] ?? null,
      image: given?.kind === "image" ? given.layout : undefined,
    });
  });
}

function pointTo(region: number, { slot }: Value): Step {
  return (t) => {
    t.setPointer(slot, region, 0);
  };
}

function setTo(number: number, { slot }: Value): Step {
  return (t) => {
    t.setWide(slot, number);
  };
}

function copyTo(bytes: Uint8Array, parameter: Value): Step {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return (t) => {
    unpack(parameter, view, t.words, parameter.slot);
  };
}

/** Each work-item gets its own copy of a struct. */
function copyStruct(bytes: Uint8Array, { slot }: Value, machine: Machine): Step {
  return (t) => {
    const memory = machine.memory(t, t.region(slot)) as Memory;
    memory.bytes.set(bytes);
    memory.set.fill(1);
  };
}

/** What must be done for a work-item before it starts. */
export interface Binding {
  /** It is enough to do this once for a set of registers. */
  once: Step;
  each: Step;
}

export function bindArguments(scope: Scope, launch: Launch): Binding {
  const { machine } = scope;
  const [once, each]: [Step[], Step[]] = [[], []];
  for (const [index, { name, type, byValue }] of scope.routine.parameters.entries()) {
    const given = launch.arguments[index] as Argument;
    const parameter = scope.register(name, type);
    if ("buffer" in given) {
      once.push(pointTo(given.buffer === null ? 0 : given.buffer + 1, parameter));
    } else if (given.kind === "local") {
      once.push(pointTo(machine.addShared(name, "local", new Uint8Array(given.size)), parameter));
    } else if (given.kind !== "value") {
      once.push(setTo(given.kind === "sampler" ? given.bits : machine.queue.size, parameter));
    } else if (byValue) {
      each.push(copyStruct(given.bytes, parameter, machine));
    } else {
      once.push(copyTo(given.bytes, parameter));
    }
  }
  return { once: inTurn(once), each: inTurn(each) };
}

/** The first parameter of a block's function is the block, and the others are local memory. */
export function bindBlock(scope: Scope, { block, localSizes }: Job): Binding {
  const { machine } = scope;
  const steps = scope.routine.parameters.map(({ name, type }, index) => {
    const region =
      index === 0
        ? machine.addShared("the block", "private", block.bytes, block.set)
        : machine.addShared(name, "local", new Uint8Array(localSizes[index - 1] ?? 0));
    return pointTo(region, scope.register(name, type));
  });
  return { once: inTurn([]), each: inTurn(steps) };
}
