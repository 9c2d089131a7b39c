// What an output came to, as numbers beside those that were expected.

export type Numbers = ArrayLike<number>;

export interface Result {
  name: string;
  got: Numbers;
  expected: Numbers;
  /** What the array held before the kernel ran. */
  before: Numbers;
  /** If not 0, it is a matrix this wide. */
  cols: number;
}

/** Every byte of an output before a launch. */
export const poisonByte = 0xcd;

/** The checks use whole numbers, so values must match exactly. */
export function isWrong({ got, expected }: Result, i: number): boolean {
  return got[i] !== expected[i] && !Object.is(got[i], expected[i]);
}

export function isUnwritten(result: Result, i: number): boolean {
  return isWrong(result, i) && result.got[i] === result.before[i];
}

const arrays = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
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
  return new arrays[scalarOf(type)](new Uint8Array(bytes).buffer, 0, elementCount(type, bytes));
}

export function sorted(numbers: Numbers): Float64Array {
  return Float64Array.from(numbers).sort();
}
