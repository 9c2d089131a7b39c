// printf.
import { Refusal } from "../../base/refusal";
import { formatPrintf } from "../../builtins/printf";
import type { Instruction } from "../../ir/module";
import { maxPrintedCharacters } from "../limits";
import type { Machine } from "../machine";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";
import { readPlain } from "../values";

/** OpenCL lets printf take only literal strings, which are in constant memory. */
function stringAt(thread: Thread, pointer: number, machine: Machine): string | undefined {
  const memory = machine.memory(thread, thread.region(pointer));
  if (memory?.space !== "constant") {
    return undefined;
  }
  const rest = memory.bytes.subarray(Math.max(0, thread.offset(pointer)));
  return new TextDecoder().decode(rest.includes(0) ? rest.subarray(0, rest.indexOf(0)) : rest);
}

export function printStep(call: Instruction, scope: Scope): Step {
  const { machine } = scope;
  const { line } = call.place;
  const result = scope.result(call).slot;
  const format = scope.operand(call, 0).slot;
  const given = call.operands.slice(1).map((operand) => ({
    value: scope.value(operand),
    isPointer: operand.type.kind === "pointer",
  }));
  return (t) => {
    // As on a device, a call fails once the space for its text is full.
    const room = maxPrintedCharacters - machine.printed.length;
    t.words[result] = room > 0 ? 0 : -1;
    if (room > 0) {
      const args = given.map(({ value, isPointer }) => {
        const text = isPointer ? stringAt(t, value.slot, machine) : undefined;
        return text ?? readPlain(value, t, value.slot);
      });
      machine.steps += 200;
      try {
        machine.printed += formatPrintf(stringAt(t, format, machine) ?? "", args).slice(0, room);
      } catch (error) {
        throw error instanceof Refusal ? new Refusal(error.reason, error.message, line) : error;
      }
    }
  };
}
