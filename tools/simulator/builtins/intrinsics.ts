// LLVM's own functions, as the OpenCL functions that do the same.
//
// Clang makes llvm.fmuladd of `a * b + c`, and the others of its `__builtin_` functions.
import { lookUp } from "./lanes";
import type { Signature } from "./signature";
import { type ScalarType, double, float, integer } from "./types";

const sameName =
  "acos asin atan atan2 ceil copysign cos cosh exp exp10 exp2 fabs floor fma ldexp log log10 " +
  "log2 pow rint round sin sinh sqrt tan tanh trunc";

/** A device may fuse fmuladd or not. GPUs and today's CPUs do. */
const ofFloats: Record<string, string> = {
  ...Object.fromEntries(sameName.split(" ").map((name) => [name, name])),
  ...{ fmuladd: "fma", maxnum: "fmax", minnum: "fmin", nearbyint: "rint", roundeven: "rint" },
};

const ofIntegers: Record<string, [name: string, signed: boolean]> = {
  abs: ["abs", true],
  ctlz: ["clz", false],
  ctpop: ["popcount", false],
  cttz: ["ctz", false],
  smax: ["max", true],
  smin: ["min", true],
  umax: ["max", false],
  umin: ["min", false],
  "sadd.sat": ["add_sat", true],
  "ssub.sat": ["sub_sat", true],
  "uadd.sat": ["add_sat", false],
  "usub.sat": ["sub_sat", false],
};

/** An intrinsic's name tells only the type of its first parameter, which is all that counts. */
export function intrinsicSignature(intrinsic: string): Signature | undefined {
  const [, name = "", length = "1", kind, bits] =
    /^llvm\.(\w+(?:\.sat)?)\.(?:v(\d+))?(f(?=32|64)|i)(8|16|32|64)(?:\.|$)/.exec(intrinsic) ?? [];
  const signature = (same: string, scalar: ScalarType) => ({
    name: same,
    parameters: [{ scalar, length: Number(length), pointer: false }],
  });
  if (kind === "f") {
    const same = lookUp(ofFloats, name);
    return same ? signature(same, bits === "32" ? float : double) : undefined;
  }
  const same = lookUp(ofIntegers, name);
  return same && signature(same[0], integer(Number(bits), same[1]));
}
