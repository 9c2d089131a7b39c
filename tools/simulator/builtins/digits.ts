// The digits that printf gives a float. JavaScript's toFixed rounds 2.5 to 3, where C gives 2.
import { divideToEven, exactOf, exponentOf } from "./exact";

/** value * base^places, rounded to a whole number with ties to even. */
function shifted(value: number, places: number, base = 10n): bigint {
  const { whole, exponent } = exactOf(value);
  const power = (of: bigint, times: number) => of ** BigInt(Math.max(times, 0));
  return divideToEven(
    whole * power(2n, exponent) * power(base, places),
    power(2n, -exponent) * power(base, -places),
  );
}

function withPoint(digits: string, places: number): string {
  const padded = digits.padStart(places + 1, "0");
  const point = padded.length - places;
  return `${padded.slice(0, point)}.${padded.slice(point)}`;
}

/** The power of ten of the first digit, once `value` is rounded to so many places after it. */
function decimalExponent(value: number, places: number): number {
  if (value === 0) {
    return 0;
  }
  let exponent = Math.floor(Math.log10(value)) - 1;
  while (shifted(value, places - exponent).toString().length > places + 1) {
    exponent++;
  }
  return exponent;
}

function signed(exponent: number, digits: number): string {
  return (exponent < 0 ? "-" : "+") + String(Math.abs(exponent)).padStart(digits, "0");
}

type Parts = [digits: string, exponent: string];

function fixed(value: number, places: number): Parts {
  return [withPoint(shifted(value, places).toString(), places), ""];
}

function scientific(value: number, places: number): Parts {
  const exponent = decimalExponent(value, places);
  const digits = shifted(value, places - exponent).toString();
  return [withPoint(digits, places), `e${signed(exponent, 2)}`];
}

function general(value: number, digits: number): Parts {
  const exponent = decimalExponent(value, digits - 1);
  return exponent >= -4 && exponent < digits
    ? fixed(value, digits - 1 - exponent)
    : scientific(value, digits - 1);
}

function hexadecimal(value: number, places: number): Parts {
  const exponent = value === 0 ? 0 : exponentOf(value);
  const digits = shifted(value, 4 * places - exponent, 2n).toString(16);
  return [withPoint(digits, places), `p${signed(exponent, 1)}`];
}

/** For a finite `value` with no sign, in the style a, e, f or g. `alternative` is the flag `#`. */
export function floatDigits(
  value: number,
  style: string,
  precision: number | undefined,
  alternative: boolean,
): string {
  const [digits, exponent] =
    style === "a"
      ? hexadecimal(value, precision ?? 13)
      : style === "g"
        ? general(value, Math.max(precision ?? 6, 1))
        : (style === "e" ? scientific : fixed)(value, precision ?? 6);
  const dropsZeros = style === "g" ? !alternative : style === "a" && precision === undefined;
  const kept = dropsZeros ? digits.replace(/0+$/, "") : digits;
  return (alternative ? kept : kept.replace(/\.$/, "")) + exponent;
}
