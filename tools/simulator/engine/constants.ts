// The bits of constants, and of the expressions on them that Clang leaves for later.
import { partsOfAddress, picksOf } from "../ir/indices";
import { offsetOf, sizeOf } from "../ir/layout";
import type { Instruction, Operand } from "../ir/module";
import { shapeOf } from "./values";

/** Gives the address of a variable. */
export type Addresses = (name: string) => bigint;

function bitcast(from: Operand, lanes: bigint[], bits: number, count: number): bigint[] {
  const step = BigInt(shapeOf(from.type).laneBits);
  const whole = lanes.reduceRight((high, lane) => (high << step) | lane, 0n);
  return Array.from({ length: count }, (_, lane) => whole >> BigInt(lane * bits));
}

function evaluate(expression: Instruction, addresses: Addresses): bigint[] {
  const { opcode, operands, type } = expression;
  const [a = [], b = [], c = []] = operands.map((operand) => lanesOf(operand, addresses));
  switch (opcode) {
    case "getelementptr": {
      const { fixed, indices } = partsOfAddress(expression);
      const steps = indices.map(({ index, stride }) => signed(index, addresses) * BigInt(stride));
      return a.map((base) => steps.reduce((sum, step) => sum + step, base + BigInt(fixed)));
    }
    case "add":
      return a.map((lane, i) => lane + (b[i] ?? 0n));
    case "sub":
      return a.map((lane, i) => lane - (b[i] ?? 0n));
    case "xor":
      return a.map((lane, i) => lane ^ (b[i] ?? 0n));
    case "bitcast":
      return bitcast(operands[0] as Operand, a, shapeOf(type).laneBits, shapeOf(type).lanes);
    case "extractelement":
      return [a[Number(b[0])] ?? 0n];
    case "insertelement":
      return a.map((lane, i) => (i === Number(c[0]) ? (b[0] ?? 0n) : lane));
    case "shufflevector":
      return picksOf(operands[2]).map((pick) => [...a, ...b][pick] ?? 0n);
    default:
      return a; // The other casts at most cut each lane short.
  }
}

/** Of a scalar or a vector, each without a sign. */
function lanesOf(operand: Operand, addresses: Addresses): bigint[] {
  const { lanes, laneBits } = shapeOf(operand.type);
  switch (operand.kind) {
    case "bits":
      return [operand.bits];
    case "global":
      return [addresses(operand.name)];
    case "aggregate":
      return operand.parts.flatMap((part) => lanesOf(part, addresses));
    case "expression":
      return evaluate(operand.instruction, addresses).map((it) => BigInt.asUintN(laneBits, it));
    default:
      return Array<bigint>(lanes).fill(0n);
  }
}

function signed(operand: Operand, addresses: Addresses): bigint {
  return BigInt.asIntN(shapeOf(operand.type).laneBits, lanesOf(operand, addresses)[0] ?? 0n);
}

/** `bytes` must be zeros. */
export function writeConstant(operand: Operand, bytes: Uint8Array, addresses: Addresses): void {
  const { type } = operand;
  if (operand.kind === "aggregate") {
    for (const [i, part] of operand.parts.entries()) {
      const start = type.kind === "struct" ? offsetOf(type, i) : i * sizeOf(part.type);
      writeConstant(part, bytes.subarray(start), addresses);
    }
    return;
  }
  const { laneBytes } = shapeOf(type);
  for (const [lane, value] of lanesOf(operand, addresses).entries()) {
    for (let bits = value, at = lane * laneBytes; bits !== 0n; bits >>= 8n) {
      bytes[at++] = Number(bits & 0xffn);
    }
  }
}
