// The integer functions, in section 6.12.3 of OpenCL 1.2, and the later `ctz`.
import { bitLength } from "./exact";
import { type LaneFunction, lookUp } from "./lanes";
import { type IntegerType, type Lane, reader, saturator, writer } from "./types";

/** Those that inner loops use, which stay in JavaScript's quick numbers where the type does. */
function quickFunctions(type: IntegerType): Record<string, LaneFunction> {
  const [read, write] = [reader(type), writer(type.bits)];
  const max = (a: Lane, b: Lane) => (read(a) < read(b) ? b : a);
  const min = (a: Lane, b: Lane) => (read(b) < read(a) ? b : a);
  // The device decides what operands of more than 24 bits give. These use all 32, as PoCL does.
  const mul24 = (a: Lane, b: Lane) => Math.imul(a as number, b as number) >>> 0;
  return {
    abs: (a) => (read(a) < 0 ? write(-a) : a),
    clamp: (a, low, high) => min(max(a, low), high),
    mad24: (a, b, c) => (mul24(a, b) + (c as number)) >>> 0,
    max,
    min,
    mul24,
  };
}

/** These see their arguments with signs, and never overflow. The caller keeps the low bits. */
function wideFunctions(type: IntegerType): Record<string, LaneFunction<bigint, Lane>> {
  const width = BigInt(type.bits);
  const saturate = saturator(type);
  const bitsOf = (a: bigint) => BigInt.asUintN(type.bits, a);
  return {
    abs_diff: (a, b) => (a < b ? b - a : a - b),
    add_sat: (a, b) => saturate(a + b),
    clz: (a) => type.bits - bitLength(bitsOf(a)),
    ctz: (a) => (a === 0n ? type.bits : bitLength(a & -a) - 1),
    hadd: (a, b) => (a + b) >> 1n,
    mad_hi: (a, b, c) => ((a * b) >> width) + c,
    mad_sat: (a, b, c) => saturate(a * b + c),
    mul_hi: (a, b) => (a * b) >> width,
    popcount: (a) => bitsOf(a).toString(2).replaceAll("0", "").length,
    rhadd: (a, b) => (a + b + 1n) >> 1n,
    rotate: (a, by) => (a << (by & (width - 1n))) | (bitsOf(a) >> (width - (by & (width - 1n)))),
    sub_sat: (a, b) => saturate(a - b),
    upsample: (high, low) => (high << width) | bitsOf(low),
  };
}

export function integerFunction(name: string, type: IntegerType): LaneFunction | undefined {
  const wide = lookUp(wideFunctions(type), name);
  if (!wide) {
    return lookUp(quickFunctions(type), name);
  }
  const read = reader(type);
  const write = writer(name === "upsample" ? 2 * type.bits : type.bits);
  const widen = (lane?: Lane) => (lane === undefined ? 0n : BigInt(read(lane)));
  return (a, b, c) => write(wide(widen(a), widen(b), widen(c)));
}
