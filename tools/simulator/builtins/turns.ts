// sinpi, cospi and tanpi. `Math.sin(Math.PI * x)` would be far off wherever the result is small.
import { copySign } from "./exact";

export function sinpi(x: number): number {
  const turn = Math.abs(x) % 2;
  const part = turn % 1;
  if (part === 0) {
    return copySign(0, x);
  }
  return Math.sign(x) * (turn < 1 ? 1 : -1) * Math.sin(Math.PI * Math.min(part, 1 - part));
}

export function cospi(x: number): number {
  const turn = Math.abs(x) % 2;
  const part = Math.min(turn, 2 - turn);
  return part < 0.25 ? Math.cos(Math.PI * part) : Math.sin(Math.PI * (0.5 - part));
}

/** The division also gives the specification's signs to the zeros and the infinities. */
export function tanpi(x: number): number {
  return sinpi(x) / cospi(x);
}
