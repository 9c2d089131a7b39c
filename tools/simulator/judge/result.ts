// What an output came to, as numbers beside those that were expected.
import { fromHalf } from "../builtins/half";

export type Numbers = ArrayLike<number>;

export interface Result {
  name: string;
  got: Numbers;
  expected: Numbers;
  /** What the array held before the kernel ran. */
  before: Numbers;
  /** If not 0, it is a matrix this wide. */
  cols: number;
  /** Most checks use whole numbers, which must match exactly. */
  tolerance?: number;
}

/** Every byte of an output before a launch. */
export const poisonByte = 0xcd;

/** A runtime may fuse a multiply with an add, and its built-in functions may round otherwise. */
export const tolerances: Partial<Record<string, number>> = {
  half: 1e-3,
  float: 1e-5,
  double: 1e-12,
};

/** `tolerance` is relative, but absolute for a size below 1. */
export function matches(got = NaN, expected = NaN, tolerance = 0): boolean {
  const allowed = tolerance * Math.max(1, Math.abs(expected));
  return got === expected || Object.is(got, expected) || Math.abs(got - expected) < allowed;
}

export function isWrong({ got, expected, tolerance }: Result, i: number): boolean {
  return !matches(got[i], expected[i], tolerance);
}

export function isUnwritten(result: Result, i: number): boolean {
  return isWrong(result, i) && result.got[i] === result.before[i];
}

const arrays = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  half: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  float: Float32Array,
  double: Float64Array,
};

/** "float" for "float4*". Any type but those above is taken apart into bytes. */
export function scalarOf(type: string): keyof typeof arrays {
  const scalar = type.replace(/\d*\*?$/, "");
  return Object.hasOwn(arrays, scalar) ? (scalar as keyof typeof arrays) : "uchar";
}

export function elementCount(type: string, bytes: Uint8Array): number {
  return Math.floor(bytes.length / arrays[scalarOf(type)].BYTES_PER_ELEMENT);
}

/** A copy of a buffer of `type`, as its elements. */
export function numbersOf(type: string, bytes: Uint8Array) {
  const scalar = scalarOf(type);
  const stored = new arrays[scalar](new Uint8Array(bytes).buffer, 0, elementCount(type, bytes));
  return scalar === "half" ? Float32Array.from(stored, fromHalf) : stored;
}

export function sorted(numbers: Numbers): Float64Array {
  return Float64Array.from(numbers).sort();
}
