// The scalar and vector types of OpenCL C, and their values in memory.
import { fromHalf, toHalf } from "../../simulator/builtins/half";

export type Value = number | bigint;

interface ScalarType {
  size: number;
  kind: "signed" | "unsigned" | "float";
  read(view: DataView, offset: number): Value;
}

export const scalars = {
  char: { size: 1, kind: "signed", read: (view, at) => view.getInt8(at) },
  uchar: { size: 1, kind: "unsigned", read: (view, at) => view.getUint8(at) },
  short: { size: 2, kind: "signed", read: (view, at) => view.getInt16(at, true) },
  ushort: { size: 2, kind: "unsigned", read: (view, at) => view.getUint16(at, true) },
  int: { size: 4, kind: "signed", read: (view, at) => view.getInt32(at, true) },
  uint: { size: 4, kind: "unsigned", read: (view, at) => view.getUint32(at, true) },
  long: { size: 8, kind: "signed", read: (view, at) => view.getBigInt64(at, true) },
  ulong: { size: 8, kind: "unsigned", read: (view, at) => view.getBigUint64(at, true) },
  half: { size: 2, kind: "float", read: (view, at) => fromHalf(view.getUint16(at, true)) },
  float: { size: 4, kind: "float", read: (view, at) => view.getFloat32(at, true) },
  double: { size: 8, kind: "float", read: (view, at) => view.getFloat64(at, true) },
} satisfies Record<string, ScalarType>;

export type Scalar = keyof typeof scalars;

/** One number of an element: a component of a vector, or a member of a struct. */
export interface Slot {
  scalar: Scalar;
  offset: number;
}

export interface ElementType {
  name: string;
  /** In bytes, with any padding. */
  size: number;
  slots: Slot[];
  /** Of a struct: one for each slot and each byte of padding in the IR, in their order. */
  isPadding?: boolean[];
}

/** Every byte of an output starts as this, as in the course's poison.hpp. */
export const poisonByte = 0xcd;

export function vectorOf(scalar: Scalar, lanes = 1): ElementType {
  const { size } = scalars[scalar];
  return {
    name: lanes === 1 ? scalar : `${scalar}${lanes}`,
    size: size * (lanes === 3 ? 4 : lanes),
    slots: Array.from({ length: lanes }, (_, lane) => ({ scalar, offset: lane * size })),
  };
}

/** Takes "float4" or "float4*". A struct, or any other type, gives undefined. */
export function elementNamed(spelling: string): ElementType | undefined {
  const [, scalar = "", lanes = "1"] = /^([a-z]+)(2|3|4|8|16)?\s*\*?$/.exec(spelling) ?? [];
  return Object.hasOwn(scalars, scalar) ? vectorOf(scalar as Scalar, Number(lanes)) : undefined;
}

/** For showing `bytes` bytes of any type. A struct is read as its words, or else as its bytes. */
export function shownType(spelling: string, bytes: number): ElementType {
  const named = elementNamed(spelling);
  return named && named.size <= bytes ? named : vectorOf(bytes % 4 === 0 ? "int" : "uchar");
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function readElement(view: DataView, type: ElementType, index: number): Value[] {
  return type.slots.map((slot) => scalars[slot.scalar].read(view, index * type.size + slot.offset));
}

/** An integer that is too large wraps round. */
export function writeScalar(view: DataView, offset: number, scalar: Scalar, value: Value): void {
  const { size } = scalars[scalar];
  if (scalar === "double") {
    view.setFloat64(offset, Number(value), true);
  } else if (scalar === "float") {
    view.setFloat32(offset, Number(value), true);
  } else if (size === 8) {
    view.setBigUint64(offset, BigInt(value), true);
  } else if (size === 4) {
    view.setUint32(offset, Number(value), true);
  } else if (size === 2) {
    view.setUint16(offset, scalar === "half" ? toHalf(Number(value)) : Number(value), true);
  } else {
    view.setUint8(offset, Number(value));
  }
}

/** The fewest digits that tell the value from its neighbours in its type. */
export function exactText(value: Value, scalar: Scalar): string {
  if (Object.is(value, -0)) {
    return "-0";
  }
  if (typeof value === "bigint" || Number.isSafeInteger(value) || scalar === "double") {
    return String(value);
  }
  const stored = (near: number) => (scalar === "half" ? fromHalf(toHalf(near)) : Math.fround(near));
  const shorter = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return String(shorter.find((near) => stored(near) === value) ?? value);
}

/** Short enough for a cell of a grid. */
export function briefText(value: Value, scalar: Scalar): string {
  const exact = exactText(value, scalar);
  if (scalars[scalar].kind !== "float" || exact.length <= 7 || exact.endsWith("Infinity")) {
    return exact;
  }
  const size = Math.abs(Number(value));
  return size < 0.001 || size >= 1e7
    ? Number(value).toExponential(2)
    : Number(value).toFixed(Math.max(0, 3 - Math.floor(Math.log10(size))));
}

/** "7", or "(1, 2, 3, 4)". A number that was never set is a dot. */
export function elementText(values: (Value | undefined)[], type: ElementType, text = exactText) {
  const parts = type.slots.map(({ scalar }, i) => {
    const value = values[i];
    return value === undefined ? "·" : text(value, scalar);
  });
  const isSingle = parts.length === 1 || values.every((value) => value === undefined);
  return isSingle ? (parts[0] ?? "") : `(${parts.join(", ")})`;
}
