// The geometric functions, in section 6.12.5 of OpenCL 1.2.
import { copySign } from "./exact";
import { type Builtin, lookUp } from "./lanes";
import { type FloatType, type Plain, rounder } from "./types";

function vectorOf(value: Plain | undefined): number[] {
  return (typeof value === "object" ? value : [value]) as number[];
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, x, i) => sum + x * (b[i] ?? 0), -0);
}

function cross([ax = 0, ay = 0, az = 0]: number[], [bx = 0, by = 0, bz = 0]: number[]): number[] {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx, 0];
}

/** Math.hypot does not overflow early, but it lets an infinity hide a NaN. */
function length(v: number[]): number {
  return v.some(Number.isNaN) ? NaN : Math.hypot(...v);
}

function normalize(v: number[]): number[] {
  const largest = Math.max(...v.map(Math.abs));
  if (largest === 0) {
    return v;
  }
  const scaled = v.map((x) => (Math.abs(x) === Infinity ? copySign(1, x) : x / largest));
  const size = length(scaled);
  return scaled.map((x) => x / size);
}

export function geometricFunction(
  name: string,
  type: FloatType,
  size: number,
): Builtin | undefined {
  const nearest = rounder(type);
  const shaped = (v: number[]) => (size === 1 ? nearest(v[0] ?? 0) : v.slice(0, size).map(nearest));
  const functions: Record<string, (a: number[], b: number[]) => Plain> = {
    cross: (a, b) => shaped(cross(a, b)),
    distance: (a, b) => nearest(length(a.map((x, i) => x - (b[i] ?? 0)))),
    dot: (a, b) => nearest(dot(a, b)),
    length: (v) => nearest(length(v)),
    normalize: (v) => shaped(normalize(v)),
  };
  const compute = lookUp(functions, name.replace(/^fast_/, ""));
  return compute && ((args) => compute(vectorOf(args[0]), vectorOf(args[1])));
}
