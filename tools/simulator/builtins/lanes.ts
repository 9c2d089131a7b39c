// From a function of scalars to the built-in function, which may take vectors too.
import type { Parameter } from "./signature";
import type { Lane, Plain } from "./types";

export type Builtin = (args: Plain[]) => Plain;

/** Works on one component of each argument. No built-in function has more than three. */
export type LaneFunction<T = Lane, Result = T> = (a: T, b: T, c: T) => Result;

export function laneOf(value: Plain | undefined, lane: number): Lane {
  return (typeof value === "object" ? value[lane] : value) as Lane;
}

export function lengthOf(parameters: Parameter[]): number {
  return Math.max(...parameters.map(({ length }) => length));
}

/** A scalar beside vectors, as in `clamp(v, 0, 9)`, counts for every component. */
export function eachLane(compute: LaneFunction, length: number): Builtin {
  if (length === 1) {
    return (args) => compute(args[0] as Lane, args[1] as Lane, args[2] as Lane);
  }
  return (args) => {
    const result: Lane[] = [];
    for (let i = 0; i < length; i++) {
      result.push(compute(laneOf(args[0], i), laneOf(args[1], i), laneOf(args[2], i)));
    }
    return result;
  };
}

/** Looks only at a table's own entries, so that a function named `toString` is not found. */
export function lookUp<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
