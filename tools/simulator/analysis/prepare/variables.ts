// Which private variables are mere names for values, as LLVM's mem2reg would have them.
import type { Instruction, Routine } from "../../ir/module";
import { graphOf, type Node } from "./flow";

/** The register that a load or a store goes through, if it is one. */
export function pointerOf({ opcode, operands }: Instruction): string | undefined {
  const pointer = opcode === "load" || opcode === "store" ? operands.at(-1) : undefined;
  return pointer?.kind === "register" ? pointer.name : undefined;
}

/** True if some path from the function's start loads the variable before it stores it. */
function mayBeReadUnset(variable: string, entry: Node): boolean {
  const reached = new Set([entry]);
  for (const node of reached) {
    const use = node.block.instructions.find((instruction) => pointerOf(instruction) === variable);
    if (use?.opcode === "load") {
      return true;
    }
    for (const way of use === undefined ? node.ways : []) {
      reached.add(way);
    }
  }
  return false;
}

/** Those that are only ever loaded and stored whole, and are always set first. */
export function plainVariablesOf(routine: Routine): Set<string> {
  const instructions = routine.blocks.flatMap((block) => block.instructions);
  const types = new Map<string, string>();
  for (const instruction of instructions) {
    const { opcode, result, operands } = instruction;
    if (opcode === "alloca" && result !== null) {
      types.set(result, JSON.stringify(instruction.pointee));
    }
    const moved = opcode === "store" ? operands[0]?.type : instruction.type;
    operands.forEach((operand, i) => {
      if (operand.kind === "register" && types.has(operand.name)) {
        const isPointer = i === operands.length - 1 && pointerOf(instruction) !== undefined;
        if (!isPointer || types.get(operand.name) !== JSON.stringify(moved)) {
          types.delete(operand.name);
        }
      }
    });
  }
  const entry = graphOf(routine);
  return new Set([...types.keys()].filter((variable) => !mayBeReadUnset(variable, entry)));
}
