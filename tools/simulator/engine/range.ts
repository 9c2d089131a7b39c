// The work-items of a launch, and how they fall into groups.
import type { Id } from "./events";
import type { Launch } from "./launch";
import { subGroupSize } from "./limits";

export type Sizes = Pick<Launch, "global" | "group" | "offset">;

export interface Range {
  dimensions: number;
  global: Id;
  /** As it was enqueued. The last group in each dimension may be smaller. */
  group: Id;
  offset: Id;
  groups: Id;
}

/** Large enough for several warps, and small enough for every GPU. */
const chosenGroupSize = 256;

export function product(numbers: readonly number[]): number {
  return numbers.reduce((result, number) => result * number, 1);
}

function idOf(numbers: readonly number[], rest: number): Id {
  return [numbers[0] ?? rest, numbers[1] ?? rest, numbers[2] ?? rest];
}

/** The `index`th id of a box of these sizes, counted row by row. */
export function idAt(index: number, [width, height]: Id): Id {
  const row = Math.floor(index / width);
  return [index % width, row % height, Math.floor(row / height)];
}

export function indexOf([x, y, z]: Id, [width, height]: Id): number {
  return (z * height + y) * width + x;
}

export function rangeOf({ global, group, offset = [] }: Sizes): Range {
  const groups = global.map((size, axis) => Math.ceil(size / (group[axis] ?? 1)));
  return {
    dimensions: global.length,
    global: idOf(global, 1),
    group: idOf(group, 1),
    offset: idOf(offset, 0),
    groups: idOf(groups, 1),
  };
}

export function sizeOfGroup(id: Id, { global, group }: Range): Id {
  const along = (axis: 0 | 1 | 2) => Math.min(group[axis], global[axis] - id[axis] * group[axis]);
  return [along(0), along(1), along(2)];
}

export function hasPartialGroups({ global, group }: Sizes): boolean {
  return global.some((size, axis) => size % (group[axis] ?? 1) !== 0);
}

/** For a launch that names no group size. Each divides the global one, in whole warps if it can. */
export function chooseGroup(global: number[]): number[] {
  let room = chosenGroupSize;
  return global.map((whole) => {
    const sizes = Array.from({ length: room }, (_, i) => room - i);
    const divisors = sizes.filter((size) => whole % size === 0);
    const size = divisors.find((divisor) => divisor % subGroupSize === 0) ?? divisors[0] ?? 1;
    room = Math.floor(room / size);
    return size;
  });
}
