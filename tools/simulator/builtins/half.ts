// The 16 bits of a `half`, for vload_half and vstore_half.
import { type Rounding, exponentOf, powerOfTwo, scale, signBit } from "./exact";
import { half } from "./types";

export type { Rounding };

const infinityBits = 0x7c00;
const nanBits = 0x7e00;

export function toHalf(value: number, rounding: Rounding = "rte"): number {
  if (Number.isNaN(value)) {
    return nanBits;
  }
  const sign = signBit(value) ? 0x8000 : 0;
  const size = Math.abs(scale(value, 0, half, rounding));
  if (size === Infinity) {
    return sign | infinityBits;
  }
  const exponent = size < powerOfTwo(-14) ? -14 : exponentOf(size);
  // The leading one, if there is one, adds the last 1 to the exponent's field.
  return sign | (((exponent + 14) << 10) + size * powerOfTwo(10 - exponent));
}

export function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const field = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (field === 0x1f) {
    return fraction === 0 ? sign * Infinity : NaN;
  }
  return sign * (field === 0 ? fraction : 0x400 + fraction) * powerOfTwo(Math.max(field, 1) - 25);
}
