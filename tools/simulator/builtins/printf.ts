// The text that a call of printf makes, by section 6.12.13 of OpenCL 1.2.
import { Refusal } from "../base/refusal";
import { floatDigits } from "./digits";
import { signBit } from "./exact";
import type { Lane, Plain } from "./types";

/** The largest width, and the largest precision. */
export const maxFieldWidth = 1024;

interface Field {
  flags: string;
  width: number;
  precision: number | undefined;
  /** Of an integer. */
  bits: number;
  letter: string;
}

const specifier = /%([-+ #0]*)(\d*)(?:\.(\d*))?(?:v(\d+))?([hlztjL]*)(.?)/gs;
const integerBits: Record<string, number> = { hh: 8, h: 16, "": 32, hl: 32, l: 64 };

function padded(prefix: string, text: string, { flags, width }: Field, zeros = false): string {
  if (flags.includes("-")) {
    return (prefix + text).padEnd(width);
  }
  return zeros && flags.includes("0")
    ? prefix + text.padStart(width - prefix.length, "0")
    : (prefix + text).padStart(width);
}

function signOf(negative: boolean, { flags }: Field): string {
  return negative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function integerText(lane: Lane, field: Field): string {
  const { flags, precision, bits, letter } = field;
  const signed = "di".includes(letter);
  const value = signed ? BigInt.asIntN(bits, BigInt(lane)) : BigInt.asUintN(bits, BigInt(lane));
  const base = letter === "o" ? 8 : "xX".includes(letter) ? 16 : 10;
  const bare = value === 0n ? "" : (value < 0n ? -value : value).toString(base);
  const alternative = flags.includes("#");
  const digits = (alternative && base === 8 ? `0${bare}` : bare).padStart(precision ?? 1, "0");
  const marked = alternative && base === 16 && value !== 0n;
  const prefix = signed ? signOf(value < 0n, field) : marked ? "0x" : "";
  return padded(prefix, digits, field, precision === undefined);
}

function floatText(value: number, field: Field): string {
  const sign = signOf(!Number.isNaN(value) && signBit(value), field);
  if (!Number.isFinite(value)) {
    return padded(sign, Number.isNaN(value) ? "nan" : "inf", field);
  }
  const style = field.letter.toLowerCase();
  const digits = floatDigits(Math.abs(value), style, field.precision, field.flags.includes("#"));
  return padded(style === "a" ? `${sign}0x` : sign, digits, field, true);
}

/** Undefined if the value is not of the kind that the field prints. */
function fieldText(value: Plain | string | undefined, field: Field): string | undefined {
  const { letter } = field;
  if (letter === "s" || typeof value === "string") {
    const fits = letter === "s" && typeof value === "string";
    return fits ? padded("", value.slice(0, field.precision), field) : undefined;
  }
  if (value === undefined || typeof value === "object") {
    return undefined;
  }
  if ("aefgAEFG".includes(letter)) {
    return typeof value === "number" ? floatText(value, field) : undefined;
  }
  if (typeof value === "number" && !Number.isInteger(value)) {
    return undefined;
  }
  if (letter === "c") {
    return padded("", String.fromCharCode(Number(BigInt(value) & 0xffn)), field);
  }
  return letter === "p" ? padded("0x", value.toString(16), field) : integerText(value, field);
}

function isValid(letter: string, size: string, vector: string | undefined): boolean {
  if (vector !== undefined) {
    return (
      /^(2|3|4|8|16)$/.test(vector) && /^((hh?|h?l)[diouxX]|h?l[aefgAEFG])$/.test(size + letter)
    );
  }
  return /^((hh?|l)?[diouxX]|l?[aefgAEFG]|[csp])$/.test(size + letter);
}

/** Throws a Refusal where OpenCL leaves the text undefined, as for a missing argument. */
export function formatPrintf(format: string, args: (Plain | string)[]): string {
  const values = args.values();
  return format.replace(specifier, (text, ...parts: (string | undefined)[]) => {
    const [flags = "", width, precision, vector, size = "", letter = ""] = parts;
    if (text === "%%") {
      return "%";
    }
    if (!isValid(letter, size, vector)) {
      const examples = "%d prints an int, %lu a size_t, %f a float and %v4hlf a float4.";
      throw new Refusal("invalid", `OpenCL C 1.2's printf has no ${text.trim()}. ${examples}`);
    }
    const field = {
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      bits: integerBits[size] ?? 32,
      letter,
    };
    if (Math.max(field.width, field.precision ?? 0) > maxFieldWidth) {
      const limit = `The simulator's printf takes a width or a precision of up to ${maxFieldWidth}`;
      throw new Refusal("too-large", `${limit}, and ${text} has more.`);
    }
    const { value } = values.next();
    const lanes = typeof value === "object" ? value : [value];
    const texts = lanes.map((lane) => fieldText(lane, field));
    if (lanes.length !== Number(vector ?? 1) || texts.includes(undefined)) {
      const fault = value === undefined ? "no argument" : "an argument of another type";
      throw new Refusal("invalid", `The ${text} in this printf has ${fault}.`);
    }
    return /[A-Z]/.test(letter) ? texts.join().toUpperCase() : texts.join();
  });
}
