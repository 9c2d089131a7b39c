// How the reductions and scans of a work-group or a sub-group combine two values.
import { lookUp } from "./lanes";
import type { FloatType, IntegerType, Lane, ScalarType } from "./types";
import { reader, rounder, saturator, writer } from "./types";

export interface Reduction {
  /** What an exclusive scan gives to the first work-item. */
  identity: Lane;
  combine: (a: Lane, b: Lane) => Lane;
}

type Entry<T> = [identity: T, combine: (a: T, b: T) => T];

function ofFloats(name: string, type: FloatType): Reduction | undefined {
  const round = rounder(type);
  const table: Record<string, Entry<number>> = {
    add: [0, (a, b) => round(a + b)],
    mul: [1, (a, b) => round(a * b)],
    min: [Infinity, (a, b) => (b < a || Number.isNaN(a) ? b : a)],
    max: [-Infinity, (a, b) => (b > a || Number.isNaN(a) ? b : a)],
  };
  const entry = lookUp(table, name);
  return entry && { identity: entry[0], combine: entry[1] as Reduction["combine"] };
}

function ofIntegers(name: string, type: IntegerType): Reduction | undefined {
  const [read, write, saturate] = [reader(type), writer(type.bits), saturator(type)];
  const table: Record<string, Entry<bigint>> = {
    add: [0n, (a, b) => a + b],
    mul: [1n, (a, b) => a * b],
    min: [BigInt(saturate(Infinity)), (a, b) => (b < a ? b : a)],
    max: [BigInt(saturate(-Infinity)), (a, b) => (b > a ? b : a)],
    and: [-1n, (a, b) => a & b],
    or: [0n, (a, b) => a | b],
    xor: [0n, (a, b) => a ^ b],
    logical_and: [1n, (a, b) => BigInt(a !== 0n && b !== 0n)],
    logical_or: [0n, (a, b) => BigInt(a !== 0n || b !== 0n)],
    logical_xor: [0n, (a, b) => BigInt((a !== 0n) !== (b !== 0n))],
  };
  const entry = lookUp(table, name);
  const widen = (lane: Lane) => BigInt(read(lane));
  return (
    entry && { identity: write(entry[0]), combine: (a, b) => write(entry[1](widen(a), widen(b))) }
  );
}

/** `name` is the end of the function's name, such as "add". */
export function reduction(name: string, type: ScalarType): Reduction | undefined {
  return type.kind === "float" ? ofFloats(name, type) : ofIntegers(name, type);
}
