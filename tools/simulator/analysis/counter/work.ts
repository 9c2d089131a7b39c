// What one instruction computes. Code counts as it was written: nothing is unrolled or shared.
//
// A step is an operation, a comparison or a request. Requests are counted as they are made, so
// here they are free. So is all that only moves data: a GPU keeps private variables in registers,
// and works out most of an address within the access.
import type { Instruction, Module, Type } from "../../ir/module";
import { builtinName } from "../../ir/names";
import { indexWork, weightOf } from "./instructions";

/** The work of one lane. */
export interface Work {
  steps: number;
  floatOperations: number;
  integerOperations: number;
  /** For the estimate of time: what a GPU would issue, and how much of it for doubles. */
  instructions: number;
  doubles: number;
}

const arithmeticOpcodes = /^(f?(add|sub|mul)|[usf](div|rem)|and|or|xor|shl|[la]shr|fneg)$/;
const multiplyAdds = /^(llvm\.fmuladd|mad|fma$|dot$)/;
const movesOrWaits =
  /^(llvm\.|__|get_|to_|convert_|shuffle|vload|vstore|atom|printf|ndrange|enq)|image|group|event/;

function steps(count: number): Work {
  return { steps: count, floatOperations: 0, integerOperations: 0, instructions: 0, doubles: 0 };
}

function components(type: Type): number {
  return type.kind === "vector" ? type.length : 1;
}

function arithmetic({ operands, type }: Instruction, operationsInStep: number): Work {
  const first = operands[0]?.type ?? type;
  const count = Math.max(components(first), components(type));
  const isFloat = (first.kind === "vector" ? first.element : first).kind === "float";
  const kind = isFloat ? "floatOperations" : "integerOperations";
  return { ...steps(count), [kind]: count * operationsInStep };
}

function workOfBuiltin(call: Instruction, name: string): Work {
  if (multiplyAdds.test(name)) {
    return arithmetic(call, 2);
  }
  if (name.startsWith("sub_group_")) {
    return steps(1);
  }
  if (name.endsWith("select")) {
    return steps(components(call.type));
  }
  return movesOrWaits.test(name) || call.type.kind === "void" ? steps(0) : arithmetic(call, 1);
}

function workOfOne(instruction: Instruction, module: Module): Work {
  const { opcode, callee } = instruction;
  if (arithmeticOpcodes.test(opcode)) {
    return arithmetic(instruction, 1);
  }
  if (opcode === "icmp" || opcode === "fcmp" || opcode === "select") {
    return steps(components(instruction.type));
  }
  const isBuiltin = callee !== undefined && !module.routines.has(callee);
  return isBuiltin ? workOfBuiltin(instruction, builtinName(callee)) : steps(0);
}

/** Requests are counted as they are made. A conversion from a float is no step, but is slow. */
function issuedFor(instruction: Instruction, work: Work): number {
  const { opcode, callee, blocks } = instruction;
  if (blocks.length > 1 && opcode !== "phi") {
    return indexWork;
  }
  const name = callee ? builtinName(callee).replace(/^llvm\.|\..*/g, "") : opcode;
  const count = opcode.startsWith("fpto") ? components(instruction.type) : work.steps;
  return count === 0 ? 0 : count * weightOf(name, instruction);
}

export function workOf(instructions: Instruction[], module: Module): Work {
  const sum = steps(0);
  for (const instruction of instructions) {
    const work = workOfOne(instruction, module);
    sum.steps += work.steps;
    sum.floatOperations += work.floatOperations;
    sum.integerOperations += work.integerOperations;
    const issued = issuedFor(instruction, work);
    const { type } = instruction.operands[0] ?? instruction;
    const lane = type.kind === "vector" ? type.element : type;
    sum.instructions += issued;
    sum.doubles += lane.kind === "float" && lane.bits === 64 ? issued : 0;
  }
  return sum;
}
