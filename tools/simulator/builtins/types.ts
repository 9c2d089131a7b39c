// The values that built-in functions take and give, and OpenCL C's types of them.

/** Integers have no sign: up to 32 bits they are numbers, and with 64 bits they are bigints. */
export type Lane = number | bigint;
export type Plain = Lane | Lane[];

export interface IntegerType {
  kind: "int";
  bits: number;
  signed: boolean;
}

export interface FloatType {
  kind: "float";
  bits: 16 | 32 | 64;
  /** Binary digits, with the leading one. */
  digits: number;
  /** The largest power of two that it holds is 2^maxExponent. */
  maxExponent: number;
}

export type ScalarType = IntegerType | FloatType;

export const half: FloatType = { kind: "float", bits: 16, digits: 11, maxExponent: 15 };
export const float: FloatType = { kind: "float", bits: 32, digits: 24, maxExponent: 127 };
export const double: FloatType = { kind: "float", bits: 64, digits: 53, maxExponent: 1023 };

export function integer(bits: number, signed: boolean): IntegerType {
  return { kind: "int", bits, signed };
}

/** With no `half`, since the simulator only loads and stores it. */
export const scalarTypes = new Map<string, ScalarType>([
  ["char", integer(8, true)],
  ["uchar", integer(8, false)],
  ["short", integer(16, true)],
  ["ushort", integer(16, false)],
  ["int", integer(32, true)],
  ["uint", integer(32, false)],
  ["long", integer(64, true)],
  ["ulong", integer(64, false)],
  ["float", float],
  ["double", double],
]);

/** Gives a lane its sign back. */
export function reader({ bits, signed }: IntegerType): (lane: Lane) => Lane {
  if (!signed) {
    return (lane) => lane;
  }
  const unused = 32 - bits;
  return bits === 64
    ? (lane) => BigInt.asIntN(64, lane as bigint)
    : (lane) => ((lane as number) << unused) >> unused;
}

/** Keeps the low bits of a whole number, as a lane. */
export function writer(bits: number): (whole: Lane) => Lane {
  if (bits === 64) {
    return (whole) => BigInt.asUintN(64, BigInt(whole));
  }
  const unused = 32 - bits;
  return (whole) =>
    typeof whole === "bigint" ? Number(BigInt.asUintN(bits, whole)) : (whole << unused) >>> unused;
}

/** Moves a whole number, or an infinity, to the nearest value that `type` holds. */
export function saturator({ bits, signed }: IntegerType): (whole: Lane) => Lane {
  const low = signed ? -(1n << BigInt(bits - 1)) : 0n;
  const high = low + (1n << BigInt(bits)) - 1n;
  const [least, most] = bits === 64 ? [low, high] : [Number(low), Number(high)];
  return (whole) => (whole < least ? least : whole > most ? most : whole);
}

/** Rounds the result of JavaScript's arithmetic to `type`. */
export function rounder(type: FloatType): (value: number) => number {
  return type.bits === 32 ? Math.fround : (value) => value;
}
