// One memory in one phase, element by element.
import { type ElementType, exactText, readElement, scalars } from "./elements";
import { type Value, viewOf } from "./elements";
import type { Access, Phase, Snapshot, Step } from "./recording";

export class Cells {
  /** Null if all elements are there. */
  readonly indices: number[] | null;
  private readonly snapshot: Snapshot | undefined;
  private readonly positions: Map<number, number> | null;
  private readonly accesses = new Map<number, Access[]>();

  /** `type` may differ from the memory's own only if the snapshot is whole. */
  constructor(
    phase: Phase | undefined,
    memory: number,
    private readonly type: ElementType,
  ) {
    this.snapshot = phase?.snapshots.find((snapshot) => snapshot.memory === memory);
    this.indices = this.snapshot?.indices ?? null;
    this.positions = this.indices && new Map(this.indices.map((index, i) => [index, i]));
    for (const access of phase?.accesses.filter((other) => other.memory === memory) ?? []) {
      for (const index of elementsOf(access, type.size)) {
        const list = this.accesses.get(index) ?? [];
        list.push(access);
        this.accesses.set(index, list);
      }
    }
  }

  /** Undefined for an element that is not there, and for each number of it that was never set. */
  at(index: number): (Value | undefined)[] {
    const { snapshot, type } = this;
    const position = this.positions ? this.positions.get(index) : index;
    if (!snapshot || position === undefined || (position + 1) * type.size > snapshot.bytes.length) {
      return type.slots.map(() => undefined);
    }
    const values = readElement(viewOf(snapshot.bytes), type, position);
    return type.slots.map(({ offset }, i) =>
      snapshot.set[position * type.size + offset] ? values[i] : undefined,
    );
  }

  accessesTo(index: number): Access[] {
    return this.accesses.get(index) ?? [];
  }
}

/** One access may cover several elements, or only part of one. Part of a number is its bytes. */
export function numbersOf({ offset, bytes }: Step["accesses"][number], type: ElementType) {
  const numbers = elementsOf({ offset, size: bytes.length }, type.size).flatMap((index) =>
    type.slots.flatMap(({ scalar, offset: within }) => {
      const at = index * type.size + within - offset;
      const isInside = at >= 0 && at + scalars[scalar].size <= bytes.length;
      return isInside ? exactText(scalars[scalar].read(viewOf(bytes), at), scalar) : [];
    }),
  );
  return numbers.length > 0 ? numbers : [...bytes].map(String);
}

/** The elements of `size` bytes that an access covers, in whole or in part. */
export function elementsOf(access: Pick<Access, "offset" | "size">, size: number): number[] {
  const first = Math.floor(access.offset / size);
  const end = Math.ceil((access.offset + access.size) / size);
  return Array.from({ length: end - first }, (_, i) => first + i);
}
