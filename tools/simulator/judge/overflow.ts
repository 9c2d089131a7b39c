// What can make a kernel right for the first turns of a loop, and wrong after many more.
import { sizeOf } from "../ir/layout";
import type { Instruction, Module, Operand, Type } from "../ir/module";

/** A tile's side or a group's size is no larger. A larger number may be a limit or a mask. */
const largestHarmlessNumber = 128n;

/** A tile is no larger. A larger array may be meant to hold a whole row. */
const largestHarmlessArray = 2048;

function isNarrow(type: Type): boolean {
  const scalar = type.kind === "vector" ? type.element : type;
  return "bits" in scalar && (scalar.bits === 8 || scalar.bits === 16);
}

function isLargeNumber(operand: Operand): boolean {
  if (operand.kind === "aggregate") {
    return operand.parts.some(isLargeNumber);
  }
  if (operand.kind !== "bits" || operand.type.kind !== "int") {
    return false;
  }
  const value = BigInt.asIntN(operand.type.bits, operand.bits);
  return value > largestHarmlessNumber || value < -largestHarmlessNumber;
}

function isRisky({ opcode, operands, pointee, callee = "" }: Instruction): boolean {
  if (callee.startsWith("llvm.mem")) {
    return false; // Clang's own way to fill or copy a variable.
  }
  // A bool is kept in a byte, but it is never widened from there.
  const widens = !["store", "trunc", "icmp"].includes(opcode);
  return (
    (widens && operands.some(({ type }) => isNarrow(type))) ||
    operands.some(isLargeNumber) ||
    (opcode === "alloca" && pointee !== undefined && sizeOf(pointee) > largestHarmlessArray) ||
    /^fpto[su]i$/.test(opcode) ||
    /mul24|mad24|half/.test(callee)
  );
}

/** False with no integer of under 32 bits or from a float, and no large number or array. */
export function couldOverflow({ routines, variables }: Module): boolean {
  const blocks = [...routines.values()].flatMap((routine) => routine.blocks);
  return (
    blocks.some((block) => block.instructions.some(isRisky)) ||
    [...variables.values()].some(
      ({ type, initial }) => sizeOf(type) > largestHarmlessArray || isLargeNumber(initial),
    )
  );
}
