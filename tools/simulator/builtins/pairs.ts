// The math functions that give a second result through a pointer.
import { copySign, exponentOf, powerOfTwo, scale } from "./exact";
import { type LaneFunction, lookUp } from "./lanes";
import { modf, remquo } from "./remainders";
import { lgamma } from "./special";
import { sinpi } from "./turns";
import { type FloatType, rounder } from "./types";

type Pair = LaneFunction<number, [result: number, stored: number]>;

function gammaSign(x: number): number {
  return x > 0 ? 1 : Math.sign(sinpi(x));
}

export function pairFunction(name: string, type: FloatType): Pair | undefined {
  const nearest = rounder(type);
  const belowOne = 1 - powerOfTwo(-type.digits);
  const functions: Record<string, Pair> = {
    fract: (x) =>
      x === 0 || Math.abs(x) === Infinity
        ? [copySign(0, x), x]
        : [Math.min(nearest(x - Math.floor(x)), belowOne), Math.floor(x)],
    frexp: (x) => {
      const exponent = x !== 0 && Number.isFinite(x) ? exponentOf(x) + 1 : 0;
      return [scale(x, -exponent, type), exponent >>> 0];
    },
    lgamma_r: (x) => [nearest(lgamma(x)), gammaSign(x) >>> 0],
    modf,
    remquo: (x, y) => {
      const [remainder, quotient] = remquo(x, y);
      return [remainder, quotient >>> 0];
    },
    sincos: (x) => [nearest(Math.sin(x)), nearest(Math.cos(x))],
  };
  return lookUp(functions, name);
}
