// A launch's arguments, read back with the types that its kernel declares.
import { type ElementType, elementText, exactText, poisonByte } from "../../inspect/watch/elements";
import { readElement, type Value, viewOf } from "../../inspect/watch/elements";
import type { Launch } from "../../simulator/engine/launch";
import type { Entry, Setup } from "./form";
import type { KernelParameter, Signature } from "./signature";

export interface Given extends KernelParameter {
  numbers: Value[];
}

/** Those that are passed by value. */
export function valuesOf(launch: Launch, { parameters }: Signature): Given[] {
  return parameters.flatMap((parameter, i) => {
    const argument = launch.arguments[i];
    return argument?.kind === "value" && argument.bytes.length >= parameter.element.size
      ? [{ ...parameter, numbers: readElement(viewOf(argument.bytes), parameter.element, 0) }]
      : [];
  });
}

/** "m = 17, n = 31" */
export function describeValues(values: Given[]): string {
  return values
    .map(({ name, numbers, element }) => `${name}\u00A0=\u00A0${elementText(numbers, element)}`)
    .join(", ");
}

/** The width of a buffer whose length is the product of two values, one of them named like one. */
export function widthAmong(values: Given[], length: number): number | undefined {
  const number = ({ numbers }: Given) => Number(numbers[0]);
  const isWidth = (one: Given) =>
    values.some((other) => other !== one && number(one) * number(other) === length);
  const named = [/pitch/i, /^w$|width|cols|columns/i, /^n$/i, /^k$/i].flatMap((pattern) =>
    values.filter(({ name }) => pattern.test(name)),
  );
  return named.filter(isWidth).map(number).find(Number.isInteger);
}

/**
 * The width of any other buffer in a launch with guessed sizes. There the range may be rounded up,
 * so only the values tell how the kernel sees the data.
 */
export function widthByName(values: Given[], length: number): number | undefined {
  const [width, height, side] = [/^w$|width/i, /^h$|height/i, /^n$|size|side|dim/i].map((pattern) =>
    Number(values.find(({ name }) => pattern.test(name))?.numbers[0]),
  );
  if (width && height && length >= width * height) {
    // Each pixel may be several elements.
    return [length % (width * height) === 0 ? length / height : width].find(isSize);
  }
  return [width, side].find((each = 0) => isSize(each) && each * each === length);
}

/**
 * 3 or 4 for an array of scalars that has so many for each pixel. A length that has grown lacks the
 * last pixel's fourth number if the kernel never uses that.
 */
export function packedChannels({ slots }: ElementType, length: number, pixels: number) {
  const channels = length === 3 * pixels ? 3 : 4;
  const isPacked = channels === 3 || length === 4 * pixels || length === 4 * pixels - 1;
  return slots.length === 1 && isPacked ? channels : undefined;
}

/** The values that are named like a picture's sides. */
export function planeAmong(values: Given[]): [width: number, height: number] | undefined {
  const [width = 0, height = 0] = [/^w$|width/i, /^h$|height/i].map((pattern) =>
    Number(values.find(({ name }) => pattern.test(name))?.numbers[0]),
  );
  return isSize(width) && isSize(height) ? [width, height] : undefined;
}

function isSize(number: number): boolean {
  return Number.isInteger(number) && number > 1;
}

/** An array of vectors may end within one. That one is filled up with zeros. */
function numbersIn(bytes: Uint8Array, element: ElementType): string[] {
  const length = Math.ceil(bytes.length / element.size);
  const whole = new Uint8Array(length * element.size);
  whole.set(bytes);
  const elements = Array.from({ length }, (_, i) => readElement(viewOf(whole), element, i));
  return elements.flatMap((values) =>
    element.slots.map(({ scalar }, i) => exactText(values[i] ?? 0, scalar)),
  );
}

function contentsOf(bytes: Uint8Array, { element, reads }: KernelParameter): Partial<Entry> {
  const length = String(Math.ceil(bytes.length / element.size));
  if (bytes.every((byte) => byte === 0)) {
    return { length, fill: "zeros" };
  }
  return !reads && bytes.every((byte) => byte === poisonByte)
    ? { length, fill: "unset" }
    : { fill: "numbers", text: numbersIn(bytes, element).join(" ") };
}

/** The form that gives this launch. A buffer that is passed twice becomes two. */
export function setupOfLaunch(launch: Launch, { kernel, parameters }: Signature): Setup {
  const entries = parameters.map((parameter, i): Entry => {
    const { name, type, element } = parameter;
    const empty = { name, type, length: "", fill: "suggested", text: "" } as const;
    const argument = launch.arguments[i];
    if (argument?.kind === "value") {
      return { ...empty, text: numbersIn(argument.bytes, element).join(" ") };
    }
    if (argument?.kind === "local") {
      return { ...empty, length: String(Math.ceil(argument.size / element.size)) };
    }
    const bytes = argument?.kind === "buffer" && launch.buffers[argument.buffer ?? -1];
    return bytes ? { ...empty, ...contentsOf(bytes, parameter) } : empty;
  });
  const [global, group] = [launch.global.join("x"), launch.group.join("x")];
  return { kernel, forms: [{ kernel, global, group, entries }] };
}
