// Splitting a floating-point number into a whole part and a rest. Nothing here needs to round.
import { aligned, copySign, divideToEven, exactOf, roundExact } from "./exact";
import { double } from "./types";

/** Ties go to the even neighbour. */
export function rint(x: number): number {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 !== 0 ? up - 1 : up;
}

/** Ties go away from zero. */
export function round(x: number): number {
  return x < 0 ? -Math.round(-x) : Math.round(x);
}

export function modf(x: number): [fraction: number, whole: number] {
  const whole = Math.trunc(x);
  return [copySign(Math.abs(x) === Infinity ? 0 : x - whole, x), whole];
}

/** What is left after the nearest multiple of `y`, and the low 7 bits of that multiple. */
export function remquo(x: number, y: number): [remainder: number, quotient: number] {
  if (!Number.isFinite(x) || Number.isNaN(y) || y === 0) {
    return [NaN, 0];
  }
  if (!Number.isFinite(y)) {
    return [x, 0];
  }
  const [top, bottom, exponent] = aligned(exactOf(Math.abs(x)), exactOf(Math.abs(y)));
  const quotient = divideToEven(top, bottom);
  const rest = roundExact({ whole: top - quotient * bottom, exponent }, double);
  return [copySign(1, x) * rest, Number(quotient & 127n) * Math.sign(x) * Math.sign(y)];
}
