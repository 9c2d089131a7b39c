// Floating-point numbers taken apart and put together, with no rounding but the one asked for.
import { type FloatType, double, float } from "./types";

/** To the nearest with ties to even, toward zero, toward positive and toward negative. */
export type Rounding = "rte" | "rtz" | "rtp" | "rtn";

/** whole * 2^exponent. */
export interface Exact {
  whole: bigint;
  exponent: number;
}

const scratch = new DataView(new ArrayBuffer(8));

/** Also true for -0. */
export function signBit(value: number): boolean {
  scratch.setFloat64(0, value);
  return scratch.getInt8(0) < 0;
}

export function copySign(value: number, sign: number): number {
  return signBit(sign) ? -Math.abs(value) : Math.abs(value);
}

/** `value` must be finite. */
export function exactOf(value: number): Exact {
  scratch.setFloat64(0, Math.abs(value));
  const field = scratch.getUint16(0) >> 4;
  scratch.setUint16(0, (scratch.getUint16(0) & 0xf) | (field === 0 ? 0 : 0x10));
  const whole = scratch.getBigUint64(0);
  return { whole: value < 0 ? -whole : whole, exponent: Math.max(field, 1) - 1075 };
}

/** The power of two at or below a finite `value` that is not zero. */
export function exponentOf(value: number): number {
  const { whole, exponent } = exactOf(Math.abs(value));
  return exponent + bitLength(whole) - 1;
}

/** `whole` must not be negative. */
export function bitLength(whole: bigint): number {
  const hex = whole.toString(16);
  return 4 * (hex.length - 1) + 32 - Math.clz32(parseInt(hex.charAt(0), 16));
}

/** `2 ** exponent` need not be exact in JavaScript. */
export function powerOfTwo(exponent: number): number {
  if (exponent < -1022) {
    return powerOfTwo(exponent + 64) * powerOfTwo(-64);
  }
  scratch.setUint32(0, (exponent + 1023) << 20);
  scratch.setUint32(4, 0);
  return scratch.getFloat64(0);
}

/** The quotient of two positive numbers, rounded to the nearest with ties to even. */
export function divideToEven(top: bigint, bottom: bigint): bigint {
  const quotient = top / bottom;
  return 2n * (top % bottom) + (quotient & 1n) > bottom ? quotient + 1n : quotient;
}

export function roundExact(value: Exact, type: FloatType, rounding: Rounding = "rte"): number {
  if (value.whole === 0n) {
    return 0;
  }
  const [sign, size] = value.whole < 0n ? [-1, -value.whole] : [1, value.whole];
  const outward = rounding === (sign < 0 ? "rtn" : "rtp");
  const leading = value.exponent + bitLength(size) - 1;
  if (leading > type.maxExponent) {
    const largest = (2 - powerOfTwo(1 - type.digits)) * powerOfTwo(type.maxExponent);
    return sign * (rounding === "rte" || outward ? Infinity : largest);
  }
  const last = Math.max(Math.max(leading, 1 - type.maxExponent) - type.digits + 1, value.exponent);
  const unit = 1n << BigInt(last - value.exponent);
  const units =
    rounding === "rte" ? divideToEven(size, unit) : (outward ? size + unit - 1n : size) / unit;
  const rounded = Number(units) * powerOfTwo(last);
  return sign * (rounded >= 2 * powerOfTwo(type.maxExponent) ? Infinity : rounded);
}

/** value * 2^exponent, rounded once. */
export function scale(value: number, exponent: number, type: FloatType, rounding?: Rounding) {
  if (value === 0 || !Number.isFinite(value)) {
    return value;
  }
  const exact = exactOf(value);
  // Past this, every result has overflowed or vanished.
  exact.exponent += Math.min(Math.max(exponent, -2200), 2200);
  return roundExact(exact, type, rounding);
}

/** The two as whole numbers of the same unit, and the exponent of that unit. */
export function aligned(a: Exact, b: Exact): [a: bigint, b: bigint, exponent: number] {
  const exponent = Math.min(a.exponent, b.exponent);
  const inUnits = (value: Exact) => value.whole << BigInt(value.exponent - exponent);
  return [inUnits(a), inUnits(b), exponent];
}

function fuse(a: number, b: number, c: number, type: FloatType): number {
  if (a === 0 || b === 0 || !Number.isFinite(a) || !Number.isFinite(b)) {
    return a * b + c;
  }
  if (!Number.isFinite(c)) {
    return c;
  }
  const [x, y] = [exactOf(a), exactOf(b)];
  const product = { whole: x.whole * y.whole, exponent: x.exponent + y.exponent };
  const [first, second, exponent] = aligned(
    product,
    c === 0 ? { ...product, whole: 0n } : exactOf(c),
  );
  return roundExact({ whole: first + second, exponent }, type);
}

/** a * b + c, rounded once. */
export function fmaDouble(a: number, b: number, c: number): number {
  return fuse(a, b, c, double);
}

/** The same for floats. Clang makes one of each `a * b + c`, so it has to be quick. */
export function fmaFloat(a: number, b: number, c: number): number {
  const product = a * b; // Exact, since 48 digits fit in a double.
  const sum = product + c;
  const rounded = Math.fround(sum);
  // Rounding twice goes wrong only if the first rounding ends half way between two floats.
  const mirrored = 2 * sum - rounded;
  if (rounded === sum || Math.fround(mirrored) !== mirrored) {
    return rounded;
  }
  return sum - product === c && sum - c === product ? rounded : fuse(a, b, c, float);
}
