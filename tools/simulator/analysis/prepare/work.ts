// What one instruction means to the cost model: the twin of the inspector's instructions.cpp.
import type { Instruction, Module, Space, Type } from "../../ir/module";
import { builtinName } from "../../ir/names";

/** The work of one lane. */
export interface Work {
  steps: number;
  floatOperations: number;
  integerOperations: number;
}

const arithmeticOpcodes = /^(f?(add|sub|mul)|[usf](div|rem)|and|or|xor|shl|[la]shr|fneg)$/;

export function noWork(steps = 0): Work {
  return { steps, floatOperations: 0, integerOperations: 0 };
}

function spacesOf({ operands }: Instruction): Space[] {
  return operands.flatMap(({ type }) => (type.kind === "pointer" ? [type.space] : []));
}

/** The memory that a load or a store uses. */
export function spaceOf(access: Instruction): Space | undefined {
  return spacesOf(access).at(-1);
}

/** Null for anything but the call of a built-in function. */
function builtinOf({ callee }: Instruction, module: Module): string | null {
  return callee === undefined || module.routines.has(callee) ? null : builtinName(callee);
}

export function readsConstant(instruction: Instruction): boolean {
  return spacesOf(instruction).includes("constant");
}

/** Images and `printf` have no cost. */
export function isModelled(instruction: Instruction, module: Module): boolean {
  return !/image|printf/.test(builtinOf(instruction, module) ?? "");
}

/** True if the same operands always give the same result, and nothing else happens. */
export function onlyComputes(instruction: Instruction, module: Module): boolean {
  const { opcode, result } = instruction;
  if (opcode === "call") {
    const isBuiltin = builtinOf(instruction, module) !== null && isModelled(instruction, module);
    return isBuiltin && result !== null && spacesOf(instruction).length === 0;
  }
  return result !== null && opcode !== "alloca" && opcode !== "load";
}

function components(type: Type): number {
  return type.kind === "vector" ? type.length : 1;
}

function arithmetic({ operands, type }: Instruction, each: number): Work {
  const first = operands[0]?.type ?? type;
  const steps = Math.max(components(first), components(type));
  const isFloat = (first.kind === "vector" ? first.element : first).kind === "float";
  return { ...noWork(steps), [isFloat ? "floatOperations" : "integerOperations"]: steps * each };
}

function workOfBuiltin(call: Instruction, name: string): Work {
  if (/fmuladd|mad|^fma$|^dot$/.test(name)) {
    return arithmetic(call, 2);
  }
  if (spacesOf(call).some((space) => space !== "private") || /barrier|select/.test(name)) {
    return noWork(1);
  }
  const onlyMovesData = /llvm\.|get_|convert_|shuffle|vload|vstore|fence/.test(name);
  return onlyMovesData || call.type.kind === "void" ? noWork() : arithmetic(call, 1);
}

export function workOf(instruction: Instruction, module: Module): Work {
  const { opcode } = instruction;
  if (arithmeticOpcodes.test(opcode)) {
    return arithmetic(instruction, 1);
  }
  if (opcode === "icmp" || opcode === "fcmp" || opcode === "select") {
    return noWork(components(instruction.type));
  }
  if (opcode === "load" || opcode === "store") {
    return noWork(spaceOf(instruction) === "private" ? 0 : 1);
  }
  const name = builtinOf(instruction, module);
  return name === null
    ? noWork(instruction.blocks.length > 1 ? 1 : 0)
    : workOfBuiltin(instruction, name);
}
