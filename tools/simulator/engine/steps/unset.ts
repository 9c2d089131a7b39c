// Follows a scalar that was never set, from the load that found it to where it does harm.
import type { Instruction } from "../../ir/module";
import type { Use } from "../events";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";
import { nothing } from "../values";

function firstUnset(thread: Thread, slots: number[]): number | undefined {
  for (const slot of slots) {
    if (thread.unset[slot] === 1) {
      return slot;
    }
  }
  return undefined;
}

function useOf({ opcode, callee = "" }: Instruction): Use {
  if (callee.includes("atom")) {
    return "atomic";
  }
  return opcode === "store" || callee.includes("vstore") ? "store" : "load";
}

/** Runs just before the instruction's own steps. A load may then mark its result as unset too. */
export function follower(instruction: Instruction, scope: Scope): Step {
  const { opcode, operands, place } = instruction;
  if (opcode === "alloca" || scope.plainVariable(instruction)) {
    return nothing;
  }
  const { machine } = scope;
  const accesses = ["load", "store", "call"].includes(opcode);
  const addresses: number[] = [];
  const data: number[] = [];
  for (const [index, operand] of operands.entries()) {
    const isStored = opcode === "store" && index === 0;
    const isAddress = accesses && operand.type.kind === "pointer" && !isStored;
    (isAddress ? addresses : data).push(scope.value(operand).slot);
  }
  const isScalar = instruction.result !== null && instruction.type.kind !== "vector";
  const result = isScalar ? scope.result(instruction).slot : null;
  const use = useOf(instruction);
  return (t) => {
    machine.carriesUnset = firstUnset(t, data) !== undefined;
    if (result !== null) {
      t.unset[result] = Number(machine.carriesUnset);
    }
    const address = firstUnset(t, addresses);
    if (address !== undefined) {
      const space = machine.memory(t, t.region(address))?.space ?? "private";
      const deed = { item: t.item, line: place.line, use };
      machine.report({ kind: "unset", deed, space, how: "address" });
    }
  };
}
