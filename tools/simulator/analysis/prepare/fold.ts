// Arithmetic on numbers that are known before the kernel runs.
import type { Instruction, Operand, Type } from "../../ir/module";

/** An integer, without a sign, or a float. */
export type Known = bigint | number;

function bitsOf(type: Type | undefined): number {
  return type?.kind === "int" || type?.kind === "float" ? type.bits : 0;
}

/** `predicate` is the last two letters of LLVM's. */
function compare(predicate: string, a: Known, b: Known): boolean | undefined {
  const results = { eq: a === b, ne: a !== b, lt: a < b, le: a <= b, gt: a > b, ge: a >= b };
  return (results as Record<string, boolean | undefined>)[predicate];
}

function ofIntegers(instruction: Instruction, a: bigint, b: bigint): Known | boolean | undefined {
  const { opcode, predicate = "" } = instruction;
  const bits = bitsOf(instruction.operands[0]?.type);
  if (/^(sdiv|srem|ashr|sext|sitofp)$/.test(opcode) || predicate.startsWith("s")) {
    [a, b] = [BigInt.asIntN(bits, a), BigInt.asIntN(bits, b)];
  }
  const isShift = b >= 0 && b < bits;
  switch (opcode) {
    case "add":
      return a + b;
    case "sub":
      return a - b;
    case "mul":
      return a * b;
    case "udiv":
    case "sdiv":
      return b === 0n ? undefined : a / b;
    case "urem":
    case "srem":
      return b === 0n ? undefined : a % b;
    case "and":
      return a & b;
    case "or":
      return a | b;
    case "xor":
      return a ^ b;
    case "shl":
      return isShift ? a << b : undefined;
    case "lshr":
    case "ashr":
      return isShift ? a >> b : undefined;
    case "icmp":
      return compare(predicate.slice(-2), a, b);
    case "zext":
    case "sext":
    case "trunc":
      return a;
    case "uitofp":
    case "sitofp":
      return Number(a);
    default:
      return undefined;
  }
}

function ofFloats(instruction: Instruction, a: number, b: number): Known | boolean | undefined {
  switch (instruction.opcode) {
    case "fadd":
      return a + b;
    case "fsub":
      return a - b;
    case "fmul":
      return a * b;
    case "fdiv":
      return a / b;
    case "fneg":
      return -a;
    case "fcmp":
      return compare(instruction.predicate?.slice(-2) ?? "", a, b);
    case "fpext":
    case "fptrunc":
      return a;
    case "fptosi":
    case "fptoui":
      return Number.isFinite(a) ? BigInt(Math.trunc(a)) : undefined;
    default:
      return undefined;
  }
}

/** What `instruction` makes of scalars; undefined if that is not known here. */
export function fold(instruction: Instruction, operands: (Known | undefined)[]): Known | undefined {
  const [a, b = 0] = operands;
  if (a === undefined || operands.includes(undefined)) {
    return undefined;
  }
  if (instruction.opcode === "select") {
    return operands[a === 0n ? 2 : 1];
  }
  const result =
    typeof a === "bigint"
      ? ofIntegers(instruction, a, typeof b === "bigint" ? b : 0n)
      : ofFloats(instruction, a, Number(b));
  const bits = bitsOf(instruction.type);
  if (typeof result === "number") {
    return bits === 64 ? result : bits === 32 ? Math.fround(result) : undefined;
  }
  return result === undefined ? undefined : BigInt.asUintN(bits, BigInt(result));
}

/** The number that a constant is, or that all of its components are. */
export function knownOf(operand: Operand): Known | undefined {
  if (operand.kind === "aggregate") {
    const [first, ...others] = operand.parts.map(knownOf);
    return others.every((other) => Object.is(other, first)) ? first : undefined;
  }
  const type = operand.type.kind === "vector" ? operand.type.element : operand.type;
  const bits = operand.kind === "bits" ? operand.bits : operand.kind === "zero" ? 0n : undefined;
  if (bits === undefined || type.kind !== "float") {
    return type.kind === "int" ? bits : undefined;
  }
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, bits);
  return type.bits === 64 ? view.getFloat64(0) : type.bits === 32 ? view.getFloat32(4) : undefined;
}
