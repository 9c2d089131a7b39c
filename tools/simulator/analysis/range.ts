// A launch's sizes in three dimensions, and things in them numbered row by row.
import type { Id } from "../engine/events";
import type { Launch } from "../engine/launch";

export interface Range {
  global: Id;
  group: Id;
  /** How many groups there are. The last in a dimension may be smaller than the others. */
  groups: Id;
  offset: Id;
}

export function rangeOf(sizes: Pick<Launch, "global" | "group" | "offset">): Range {
  const { global, group, offset = [] } = sizes;
  const filled = ([x, y, z]: number[], rest: number): Id => [x ?? rest, y ?? rest, z ?? rest];
  const groups = global.map((size, axis) => Math.ceil(size / (group[axis] ?? 1)));
  return {
    global: filled(global, 1),
    group: filled(group, 1),
    groups: filled(groups, 1),
    offset: filled(offset, 0),
  };
}

export function volume([x, y, z]: Id): number {
  return x * y * z;
}

export function numberOf([x, y, z]: Id, [width, height]: Id): number {
  return x + width * (y + height * z);
}

export function idOf(number: number, [width, height]: Id): Id {
  const row = Math.floor(number / width);
  return [number % width, row % height, Math.floor(row / height)];
}
