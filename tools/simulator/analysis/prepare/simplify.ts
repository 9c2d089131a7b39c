// Operations that need no work, such as `x + 0`: the usual cases of LLVM's InstSimplify.
import type { Instruction, Type } from "../../ir/module";
import type { Node } from "./flow";
import type { Known } from "./fold";

/** What a register holds. Registers that must hold the same share one. */
export interface Value {
  id: number;
  /** What computes it; null for a constant, a parameter, or a variable where paths meet. */
  instruction: Instruction | null;
  /** Where paths meet: what each of the node's sources brings. */
  operands: Value[];
  /** Null for a constant. */
  node: Node | null;
  /** For a constant scalar. */
  known?: Known;
  /** For a constant vector whose components are all the same. */
  inEachComponent?: Known;
}

type Simpler = Value | Known | undefined;

export const commutative = /^(add|mul|and|or|xor|fadd|fmul)$/;

function operandsOf(value: Value, ...opcodes: string[]): Value[] {
  return opcodes.includes(value.instruction?.opcode ?? "") ? value.operands : [];
}

/** The other operand, if `part` is one of the two. */
function without([a, b]: Value[], part: Value): Value | undefined {
  return a === part ? b : b === part ? a : undefined;
}

/** `bits` is 0 unless they are scalar integers. */
function ofArithmetic(opcode: string, a: Value, b: Value, bits: number): Simpler {
  const [left, right] = [a.known ?? a.inEachComponent, b.known ?? b.inEachComponent];
  const zero = bits === 0 ? undefined : 0n;
  const isWithin = (limit: Known | undefined) => {
    if (bits === 0 || typeof limit !== "bigint") {
      return false;
    }
    const isSigned = opcode.startsWith("s");
    const [least, most] = rangeOf(a, bits, isSigned);
    const size = isSigned ? BigInt.asIntN(bits, limit) : limit;
    return -size < least && most < size;
  };
  switch (opcode) {
    case "add": {
      const [whole, part] = operandsOf(a, "sub");
      return right === 0n ? a : part === b ? whole : undefined;
    }
    case "sub":
      return right === 0n ? a : a === b ? zero : without(operandsOf(a, "add"), b);
    case "mul":
      return right === 1n ? a : right === 0n ? b : undefined;
    case "udiv":
    case "sdiv":
      return right === 1n || left === 0n ? a : isWithin(right) ? zero : undefined;
    case "urem":
    case "srem":
      return left === 0n || isWithin(right) ? a : right === 1n ? zero : undefined;
    case "shl":
    case "lshr":
    case "ashr":
      return right === 0n || left === 0n ? a : undefined;
    case "and": {
      const isMask = typeof right === "bigint" && (right & (right + 1n)) === 0n;
      const keepsAll = a === b || (isMask && isWithin(right + 1n));
      return right === 0n ? b : keepsAll || without(operandsOf(a, "and"), b) ? a : undefined;
    }
    case "or":
      return right === 0n || a === b ? a : undefined;
    case "xor":
      return right === 0n ? a : a === b ? zero : without(operandsOf(a, "xor"), b);
    case "fmul":
    case "fdiv":
      return right === 1 ? a : undefined;
    case "fsub":
      return Object.is(right, 0) ? a : undefined;
    default:
      return undefined;
  }
}

/** The least and the most that an integer can be, as far as the operation that makes it shows. */
function rangeOf(value: Value, bits: number, isSigned: boolean): [bigint, bigint] {
  const half = 1n << BigInt(bits - 1);
  const all: [bigint, bigint] = isSigned ? [-half, half - 1n] : [0n, 2n * half - 1n];
  const read = (known: bigint) => (isSigned ? BigInt.asIntN(bits, known) : known);
  if (typeof value.known === "bigint") {
    return [read(value.known), read(value.known)];
  }
  const { opcode, operands } = value.instruction ?? {};
  const narrower = operands?.[0]?.type;
  if (opcode === "zext" && narrower?.kind === "int") {
    return [0n, (1n << BigInt(narrower.bits)) - 1n];
  }
  const limit = value.operands[1]?.known;
  if (typeof limit !== "bigint" || limit === 0n || limit >= half) {
    return all;
  }
  const ranges: Record<string, [bigint, bigint] | undefined> = {
    and: [0n, limit],
    urem: [0n, limit - 1n],
    srem: isSigned ? [1n - limit, limit - 1n] : all,
    lshr: [0n, (2n * half - 1n) >> limit],
  };
  return ranges[opcode ?? ""] ?? all;
}

function ofComparison({ predicate = "", operands }: Instruction, a: Value, b: Value): Simpler {
  const type = operands[0]?.type;
  if (type?.kind !== "int") {
    return undefined;
  }
  const relation = predicate.slice(-2);
  if (a === b) {
    return BigInt(/eq|le|ge/.test(relation));
  }
  const [flag] = operandsOf(a, "zext");
  if (relation === "ne" && b.known === 0n && flag && isFlag(a.instruction?.operands[0]?.type)) {
    return flag;
  }
  if (a.known === undefined && b.known === undefined) {
    return undefined;
  }
  const [left, right] = /gt|ge/.test(relation) ? [b, a] : [a, b];
  const [least, most] = rangeOf(left, type.bits, !predicate.startsWith("u"));
  const [otherLeast, otherMost] = rangeOf(right, type.bits, !predicate.startsWith("u"));
  if (/eq|ne/.test(relation)) {
    return most < otherLeast || otherMost < least ? BigInt(relation === "ne") : undefined;
  }
  const gap = relation.endsWith("t") ? 1n : 0n;
  return most + gap <= otherLeast ? 1n : least + gap > otherMost ? 0n : undefined;
}

function isFlag(type: Type | undefined): boolean {
  return type?.kind === "int" && type.bits === 1;
}

/** The component that was put into `vector` at `index`. */
function componentOf(vector: Value, index: Known): Value | undefined {
  let [rest, component, at] = operandsOf(vector, "insertelement");
  while (rest !== undefined && at?.known !== undefined && at.known !== index) {
    [rest, component, at] = operandsOf(rest, "insertelement");
  }
  return at?.known === index ? component : undefined;
}

/** A value or a number that `instruction` is bound to give. */
export function simplify(instruction: Instruction, operands: Value[]): Simpler {
  const { opcode, type } = instruction;
  const [a, b, c] = operands;
  if (a === undefined) {
    return undefined;
  }
  if (b === undefined) {
    const [narrow] = opcode === "trunc" ? operandsOf(a, "zext", "sext") : [];
    const wasOfType = JSON.stringify(a.instruction?.operands[0]?.type) === JSON.stringify(type);
    return wasOfType ? narrow : undefined;
  }
  switch (opcode) {
    case "select":
      return b === c ? b : a.known === undefined ? undefined : a.known === 0n ? c : b;
    case "icmp":
      return ofComparison(instruction, a, b);
    case "extractelement":
      return b.known === undefined ? undefined : componentOf(a, b.known);
    default: {
      const bits = type.kind === "int" ? type.bits : 0;
      const simpler = ofArithmetic(opcode, a, b, bits);
      return simpler ?? (commutative.test(opcode) ? ofArithmetic(opcode, b, a, bits) : undefined);
    }
  }
}
