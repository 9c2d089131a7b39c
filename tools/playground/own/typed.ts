// Sizes and numbers, as people type and paste them.
import { type Scalar, scalars, type Value } from "../../inspect/watch/elements";
import { Refusal } from "../../simulator/base/refusal";

/** A refusal that one field of the form is to blame for. Its message starts with that field. */
export class FieldError extends Refusal {
  constructor(
    readonly field: string,
    readonly problem: string,
    reason: Refusal["reason"] = "invalid",
  ) {
    super(reason, `${field}: ${problem}`);
  }
}

function quoted(text: string): string {
  return `"${text.length > 24 ? `${text.slice(0, 24)}…` : text}"`;
}

function withoutBrackets(text: string): string {
  return text.replace(/[()[\]{}]/g, " ").trim();
}

export function product(sizes: number[]): number {
  return sizes.reduce((a, b) => a * b, 1);
}

/** One to three sizes: "64", "16x16", "16, 16" or "{16 16}". */
export function parseSizes(text: string, field: string): number[] {
  const bare = withoutBrackets(text);
  const [thousands] = /(?<!\d)\d{1,3}(,\d{3}| 0\d\d)+(?!\d)/.exec(bare) ?? [];
  if (thousands !== undefined) {
    const parts = thousands.split(/[, ]/);
    throw new FieldError(
      field,
      `${quoted(thousands)} could be one number or several. ` +
        `Write ${parts.join("")} or ${parts.map(Number).join("x")}.`,
    );
  }
  const words = bare.split(/[x×*,]|\bby\b/i).flatMap((part) => part.trim().split(/\s+/));
  if (!words.every((word) => /^[1-9]\d*$/.test(word))) {
    const advice = "Use whole numbers from 1 up, such as 64 or 16x16.";
    throw new FieldError(field, `${quoted(text.trim())} is not a size. ${advice}`);
  }
  if (words.length > 3) {
    throw new FieldError(field, `There are ${words.length} sizes, and the most is 3.`);
  }
  if (!Number.isSafeInteger(product(words.map(Number)))) {
    throw new FieldError(field, `${quoted(text.trim())} is far too large.`, "too-large");
  }
  return words.map(Number);
}

/** The numbers of a list, a table or a vector literal, still as text. */
export function splitNumbers(text: string): string[] {
  const list = text.replaceAll("−", "-").replace(/^\s*\(\s*[a-z]+\d+\s*\)(?=\s*\()/, "");
  return withoutBrackets(list)
    .split(/[\s,;]+/)
    .filter((word) => word !== "");
}

function parseFloating(word: string, scalar: Scalar, field: string): number {
  if (/^([-+]?inf(inity)?|nan)$/i.test(word)) {
    return /nan/i.test(word) ? NaN : word.startsWith("-") ? -Infinity : Infinity;
  }
  if (!/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?f?$/i.test(word)) {
    throw new FieldError(field, `${quoted(word)} is not a number.`);
  }
  const value = Number.parseFloat(word);
  const stored = scalar === "float" ? Math.fround(value) : value;
  if (Math.abs(stored) >= (scalar === "half" ? 65520 : Infinity)) {
    throw new FieldError(field, `${quoted(word)} is too large for a ${scalar}.`);
  }
  return value;
}

function parseInteger(word: string, scalar: Scalar, field: string, eitherSign: boolean): bigint {
  const [, sign, digits] = /^([-+]?)(0x[\da-f]+|\d+)(?:\.0*|u?l?)$/i.exec(word) ?? [];
  if (digits === undefined) {
    throw new FieldError(field, `${quoted(word)} is not a whole number.`);
  }
  const value = sign === "-" ? -BigInt(digits) : BigInt(digits);
  const half = 1n << BigInt(8 * scalars[scalar].size - 1);
  const isSigned = scalars[scalar].kind === "signed";
  const least = isSigned || eitherSign ? -half : 0n;
  const most = (isSigned && !eitherSign ? half : 2n * half) - 1n;
  if (value < least || value > most) {
    const range = `${String(least)} to ${String(most)}`;
    throw new FieldError(field, `${quoted(word)} does not fit: ${scalar} holds ${range}.`);
  }
  return value;
}

/** `eitherSign` is for a member of a struct, whose sign the source may not tell. */
export function parseNumber(
  word: string,
  scalar: Scalar,
  field: string,
  eitherSign = false,
): Value {
  if (/^[-+]?0\d/.test(word)) {
    const advice = "Write numbers with no leading zeros, and no commas or spaces inside.";
    throw new FieldError(field, `${quoted(word)} starts with a zero. ${advice}`);
  }
  return scalars[scalar].kind === "float"
    ? parseFloating(word, scalar, field)
    : parseInteger(word, scalar, field, eitherSign);
}
