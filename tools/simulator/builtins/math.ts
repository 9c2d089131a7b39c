// The math and common functions, in sections 6.12.2 and 6.12.4 of OpenCL 1.2.
//
// Each works in double precision and rounds at the end, so a float is nearly always the nearest.
import {
  aligned,
  copySign,
  exactOf,
  exponentOf,
  fmaDouble,
  fmaFloat,
  roundExact,
  scale,
} from "./exact";
import { type LaneFunction, lookUp } from "./lanes";
import { remquo, rint, round } from "./remainders";
import { erf, erfc, gamma, lgamma } from "./special";
import { cospi, sinpi, tanpi } from "./turns";
import { type FloatType, rounder } from "./types";

type Real = LaneFunction<number>;

const fmax = (x: number, y: number) => (x < y || Number.isNaN(x) ? y : x);
const fmin = (x: number, y: number) => (y < x || Number.isNaN(x) ? y : x);
const clamp = (x: number, low: number, high: number) => fmin(fmax(x, low), high);
const logb = (x: number) => (x !== 0 && Number.isFinite(x) ? exponentOf(x) : Math.log(Math.abs(x)));

/** JavaScript gives NaN for these two cases, and C gives 1. */
function pow(x: number, y: number): number {
  return x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y;
}

/** Has the special cases of exp(y * log(x)). */
function powr(x: number, y: number): number {
  return Number.isNaN(y * Math.log(x)) ? NaN : Math.abs(x) ** y;
}

function rootn(x: number, n: number): number {
  const odd = n % 2 !== 0;
  if (n === 0 || (x < 0 && !odd)) {
    return NaN;
  }
  let root = Math.abs(x) ** (1 / n);
  if (root !== 0 && Number.isFinite(root)) {
    // 1 / n was rounded, which costs a double hundreds of ULPs if x is far from 1.
    root += root * ((fmaDouble(-n, 1 / n, 1) / n) * Math.log(Math.abs(x)));
  }
  return odd ? copySign(root, x) : root;
}

function nextafter(x: number, y: number, type: FloatType): number {
  if (x === y || Number.isNaN(x) || Number.isNaN(y)) {
    return Number.isNaN(x) ? x : y;
  }
  // A step that is too small for any type, rounded onward. An infinity is one past the largest.
  const from = Number.isFinite(x) ? exactOf(x) : { whole: BigInt(Math.sign(x)), exponent: 1024 };
  const [start, step, exponent] = aligned(from, { whole: x < y ? 1n : -1n, exponent: -1075 });
  return roundExact({ whole: start + step, exponent }, type, x < y ? "rtp" : "rtn");
}

function smoothstep(low: number, high: number, x: number): number {
  const t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

/** An argument of type int has no sign yet, hence each `| 0`. */
const functions: Record<string, Real> = {
  acos: Math.acos,
  acosh: Math.acosh,
  acospi: (x) => Math.acos(x) / Math.PI,
  asin: Math.asin,
  asinh: Math.asinh,
  asinpi: (x) => Math.asin(x) / Math.PI,
  atan: Math.atan,
  atan2: Math.atan2,
  atan2pi: (y, x) => Math.atan2(y, x) / Math.PI,
  atanh: Math.atanh,
  atanpi: (x) => Math.atan(x) / Math.PI,
  cbrt: Math.cbrt,
  ceil: Math.ceil,
  clamp,
  copysign: copySign,
  cos: Math.cos,
  cosh: Math.cosh,
  cospi,
  degrees: (x) => x * (180 / Math.PI),
  erf,
  erfc,
  exp: Math.exp,
  exp10: (x) => 10 ** x,
  exp2: (x) => 2 ** x,
  expm1: Math.expm1,
  fabs: Math.abs,
  fdim: (x, y) => (x <= y ? 0 : x - y),
  floor: Math.floor,
  fmax,
  fmin,
  fmod: (x, y) => x % y,
  hypot: (x, y) => Math.hypot(x, y),
  lgamma,
  log: Math.log,
  log10: Math.log10,
  log1p: Math.log1p,
  log2: Math.log2,
  logb,
  max: fmax,
  maxmag: (x, y) => (Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : fmax(x, y)),
  min: fmin,
  minmag: (x, y) => (Math.abs(x) < Math.abs(y) ? x : Math.abs(y) < Math.abs(x) ? y : fmin(x, y)),
  mix: (x, y, a) => x + (y - x) * a,
  pow,
  pown: (x, n) => x ** (n | 0),
  powr,
  radians: (x) => x * (Math.PI / 180),
  remainder: (x, y) => remquo(x, y)[0],
  rint,
  rootn: (x, n) => rootn(x, n | 0),
  round,
  rsqrt: (x) => 1 / Math.sqrt(x),
  sign: (x) => (Number.isNaN(x) ? 0 : Math.sign(x)),
  sin: Math.sin,
  sinh: Math.sinh,
  sinpi,
  smoothstep,
  sqrt: Math.sqrt,
  step: (edge, x) => (x < edge ? 0 : 1),
  tan: Math.tan,
  tanh: Math.tanh,
  tanpi,
  tgamma: gamma,
  trunc: Math.trunc,
};

/** These exist only as `native_` and `half_` functions. */
const quotients: Record<string, Real> = { divide: (x, y) => x / y, recip: (x) => 1 / x };

/** Those that round for themselves, or give an int. */
function typedFunctions(type: FloatType): Record<string, Real> {
  const fma = type.bits === 32 ? fmaFloat : fmaDouble;
  return {
    fma,
    // Clang's FP_ILOGB0 is INT_MIN, and its FP_ILOGBNAN is INT_MAX.
    ilogb: (x) => (x === 0 ? 0x80000000 : Number.isFinite(x) ? exponentOf(x) >>> 0 : 0x7fffffff),
    ldexp: (x, n) => scale(x, n | 0, type),
    mad: fma,
    nextafter: (x, y) => nextafter(x, y, type),
  };
}

export function mathFunction(name: string, type: FloatType): Real | undefined {
  // The quick forms may be less exact, and need not be.
  const [, quick] = /^(?:native|half)_(.+)/.exec(name) ?? [];
  const compute =
    (quick ? lookUp(quotients, quick) : undefined) ?? lookUp(functions, quick ?? name);
  if (!compute) {
    return lookUp(typedFunctions(type), name);
  }
  const nearest = rounder(type);
  return (x, y, z) => nearest(compute(x, y, z));
}
