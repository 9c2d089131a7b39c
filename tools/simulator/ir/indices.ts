// What the indices of an address, and those of a shuffle, stand for.
import { offsetOf, sizeOf } from "./layout";
import type { Instruction, Operand, Type } from "./module";

/** A getelementptr's fixed bytes, and each index with its step and the length of its array. */
export function partsOfAddress({ pointee, operands }: Instruction) {
  const indices: { index: Operand; stride: number; length: number }[] = [];
  let type: Type | undefined = pointee && { kind: "array", length: 0, element: pointee };
  let fixed = 0;
  for (const index of operands.slice(1)) {
    if (type?.kind === "struct") {
      const field = index.kind === "bits" ? Number(index.bits) : 0;
      fixed += offsetOf(type, field);
      type = type.fields[field];
    } else if (type && "element" in type) {
      indices.push({ index, stride: sizeOf(type.element), length: type.length });
      type = type.element;
    }
  }
  return { fixed, indices };
}

/** Which lane of two vectors, joined, each lane of a shufflevector takes; -1 if any will do. */
export function picksOf(mask: Operand | undefined): number[] {
  const length = mask?.type.kind === "vector" ? mask.type.length : 0;
  return Array.from({ length }, (_, lane) => {
    const pick = mask?.kind === "aggregate" ? mask.parts[lane] : mask;
    return pick?.kind === "bits" ? Number(pick.bits) : pick?.kind === "zero" ? 0 : -1;
  });
}
