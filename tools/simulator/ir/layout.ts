// Where values lie in memory on spir64.
import type { Type } from "./module";

export type Struct = Extract<Type, { kind: "struct" }>;

const pointerBytes = 8;

function roundUp(size: number, align: number): number {
  return Math.ceil(size / align) * align;
}

/** With its padding, so a vector of three is as large as one of four. */
export function sizeOf(type: Type): number {
  switch (type.kind) {
    case "void":
      return 0;
    case "int":
    case "float":
      return 2 ** Math.ceil(Math.log2(Math.max(8, type.bits) / 8));
    case "pointer":
    case "opaque":
      return pointerBytes;
    case "vector":
      return sizeOf(type.element) * 2 ** Math.ceil(Math.log2(type.length));
    case "array":
      return sizeOf(type.element) * type.length;
    case "struct":
      return roundUp(offsetOf(type, type.fields.length), alignOf(type));
  }
}

export function alignOf(type: Type): number {
  switch (type.kind) {
    case "array":
      return alignOf(type.element);
    case "struct":
      return type.packed ? 1 : Math.max(1, ...type.fields.map(alignOf));
    default:
      return Math.max(1, sizeOf(type));
  }
}

/** Of a field, by its number. The number after the last gives the end of the last. */
export function offsetOf(struct: Struct, field: number): number {
  let offset = 0;
  for (const [index, type] of struct.fields.entries()) {
    offset = roundUp(offset, struct.packed ? 1 : alignOf(type));
    if (index === field) {
      break;
    }
    offset += sizeOf(type);
  }
  return offset;
}
