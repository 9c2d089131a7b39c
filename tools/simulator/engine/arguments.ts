// Gives a launch's buffers their regions, and a kernel's parameters their values.
import type { Routine } from "../ir/module";
import { checkMemory } from "./checks";
import type { Machine } from "./machine";
import type { Scope } from "./scope";
import type { Memory, Step } from "./thread";
import { inTurn } from "./values";

/** They must be the first regions, since a buffer's id is its index. */
export function addBuffers(machine: Machine, kernel: Routine): void {
  const { launch } = machine;
  for (const [index, contents] of launch.buffers.entries()) {
    const names = launch.arguments.flatMap((given, i) =>
      given.kind === "buffer" && given.buffer === index ? [kernel.parameters[i]?.name] : [],
    );
    machine.addShared(names.join("/"), "global", contents.length);
    const { bytes, set } = machine.shared[index] as Memory;
    bytes.set(contents);
    set.fill(launch.unset?.includes(index) ? 0 : 1);
  }
}

/** Gives what each work-item must do first: it gets its own copy of a struct. */
export function bindArguments(scope: Scope): Step {
  const { machine, registers } = scope;
  const copies: Step[] = [];
  for (const [index, { name, type, byValue }] of scope.routine.parameters.entries()) {
    const given = machine.launch.arguments[index];
    const parameter = scope.register(name, type);
    if (given?.kind === "buffer") {
      registers.presetPointer(parameter.slot, given.buffer === null ? 0 : given.buffer + 1);
    } else if (given?.kind === "local") {
      checkMemory("local", machine.bytesIn("local") + given.size);
      registers.presetPointer(parameter.slot, machine.addShared(name, "local", given.size));
    } else if (given && byValue) {
      copies.push((t) => {
        const memory = machine.memory(t, t.region(parameter.slot)) as Memory;
        memory.bytes.set(given.bytes);
        memory.set.fill(1);
        memory.doubtful = null;
      });
    } else if (given) {
      registers.preset(parameter.slot, parameter, given.bytes);
    }
  }
  return inTurn(copies);
}
