// Seeded values of each OpenCL C type, with many edge cases among them, and their bytes.

/** A whole number is a bigint with its sign, whatever its size. */
export type Value = number | bigint;

/** From 0 up to 1. */
export type Random = () => number;

export const integerTypes = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"];
export const floatTypes = ["float", "double"];
export const allTypes = [...integerTypes, ...floatTypes];

const sizes: Record<string, number> = { char: 1, short: 2, int: 4, long: 8, float: 4, double: 8 };

export interface Type {
  scalar: string;
  length: number;
  isFloat: boolean;
  /** Of one component. */
  bits: number;
  /** Of the whole. A vector of 3 takes the room of 4. */
  bytes: number;
}

export function typeOf(name: string): Type {
  const scalar = name.replace(/\d+$/, "");
  const length = Number(name.slice(scalar.length) || 1);
  const size = sizes[scalar.replace(/^u/, "")] ?? NaN;
  const isFloat = floatTypes.includes(scalar);
  return { scalar, length, isFloat, bits: 8 * size, bytes: size * (length === 3 ? 4 : length) };
}

/** The integer type, with a sign, that has the shape of `name`: int4 for float4. */
export function signedLike(name: string): string {
  return name.replace(/^u/, "").replace("float", "int").replace("double", "long");
}

export function rangeOf(name: string): [low: bigint, high: bigint] {
  const count = 1n << BigInt(typeOf(name).bits);
  return name.startsWith("u") ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n];
}

/** Knuth's linear congruential generator of 64 bits. */
export function seeded(seed: number): Random {
  let state = BigInt(seed);
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  };
}

export function pick<T>(random: Random, choices: T[]): T {
  return choices[Math.floor(random() * choices.length)] as T;
}

function drawInteger(random: Random, { scalar, bits }: Type): bigint {
  const below = (limit: number) => BigInt(Math.floor(random() * limit));
  const anyBits = () => BigInt.asUintN(bits, (below(2 ** 32) << 32n) | below(2 ** 32));
  const nearPower = () => (1n << below(bits)) + below(3) - 1n;
  const value = pick(random, [
    () => below(3),
    () => (1n << BigInt(bits - 1)) - below(2),
    nearPower,
    // Half way between two floats or two doubles, or just beside that.
    () => (1n << BigInt(bits - 2)) + (1n << BigInt(bits - pick(random, [26, 55]))) + below(3) - 1n,
    () => anyBits() >> below(bits),
    anyBits,
  ])();
  const signed = random() < 0.5 ? value : -value;
  return scalar.startsWith("u") ? BigInt.asUintN(bits, signed) : BigInt.asIntN(bits, signed);
}

export function drawFloat(random: Random, bits: number): number {
  const [digits, top] = bits === 32 ? [24, 127] : [53, 1023];
  const step = 2 ** (1 - digits);
  const whole = (limit: number) => Math.floor(random() * limit);
  const value = pick(random, [
    () => pick(random, [0, 1, Infinity, NaN]),
    () => pick(random, [2 ** (1 - top) * step, 2 ** (1 - top), 2 ** top * (2 - step), 65520]),
    () => whole(12) / 2,
    () => 2 ** (whole(70) - 4) * pick(random, [1 - step / 2, 1, 1 + step]),
    () => 2 ** (whole(2 * top + digits) - top - digits + 1) * (1 + random()),
    () => 2 ** (whole(40) - 26) * (1 + random()),
    () => random() * 10,
    random,
  ])();
  const signed = random() < 0.5 || Number.isNaN(value) ? value : -value;
  return bits === 32 ? Math.fround(signed) : signed;
}

export function draw(random: Random, type: Type): Value {
  return type.isFloat ? drawFloat(random, type.bits) : drawInteger(random, type);
}

export function write(view: DataView, offset: number, { isFloat, bits }: Type, value: Value): void {
  if (isFloat) {
    view[bits === 32 ? "setFloat32" : "setFloat64"](offset, Number(value), true);
  } else if (bits === 64) {
    view.setBigUint64(offset, BigInt(value), true);
  } else {
    view[`setUint${bits as 8 | 16 | 32}`](offset, Number(value), true);
  }
}

export function read(view: DataView, offset: number, { scalar, isFloat, bits }: Type): Value {
  if (isFloat) {
    return view[bits === 32 ? "getFloat32" : "getFloat64"](offset, true);
  }
  const sign = scalar.startsWith("u") ? "Uint" : "Int";
  return bits === 64
    ? view[`getBig${sign}64`](offset, true)
    : BigInt(view[`get${sign}${bits as 8 | 16 | 32}`](offset, true));
}

/** How many values of `type` it takes to get from one to the other. All NaNs are the same. */
export function ulpsBetween(a: number, b: number, type: Type): number {
  if (Number.isNaN(a) || Number.isNaN(b)) {
    return Object.is(a, b) ? 0 : Infinity;
  }
  const view = new DataView(new ArrayBuffer(8));
  const rank = (value: number) => {
    write(view, 0, type, Math.abs(value));
    return (value < 0 ? -1n : 1n) * view.getBigUint64(0, true);
  };
  return Math.abs(Number(rank(a) - rank(b)));
}
