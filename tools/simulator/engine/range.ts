// The work-items of a launch, and how they fall into groups.
import type { Id } from "./events";
import type { Launch } from "./launch";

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

/** For a launch that names no group size. Each size divides the global one. */
export function chooseGroup(global: number[]): number[] {
  let room = chosenGroupSize;
  return global.map((whole) => {
    let size = Math.max(1, Math.min(room, whole));
    while (whole % size !== 0) {
      --size;
    }
    room = Math.floor(room / size);
    return size;
  });
}
