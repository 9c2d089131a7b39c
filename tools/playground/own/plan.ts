// Reads a full form, and checks all of it, without yet taking any memory.
import { brief, counted } from "../../inspect/viewer/words";
import { type ElementType, elementNamed, type Value } from "../../inspect/watch/elements";
import {
  maxBufferBytes,
  maxGroupSize,
  maxLocalBytes,
  maxWorkItems,
} from "../../simulator/engine/limits";
import { packedChannels } from "./arguments";
import type { Contents } from "./contents";
import { fields } from "./form";
import { imageIn } from "./image";
import type { KernelParameter, Signature } from "./signature";
import type { FullForm } from "./suggest";
import { FieldError, parseNumber, parseSizes, product, splitNumbers } from "./typed";

export interface Part {
  parameter: KernelParameter;
  contents: Contents;
}

export interface Plan {
  global: number[];
  group: number[];
  parts: Part[];
}

function checkLimit(field: string, what: string, count: number, unit: string, limit: number) {
  if (count > limit) {
    const problem = `${what} ${brief(count)} ${unit}. The simulator allows ${brief(limit)}.`;
    throw new FieldError(field, problem, "too-large");
  }
}

function rangeOf(form: FullForm, { requiredGroup }: Signature) {
  const global = parseSizes(form.global, fields.global);
  const group = parseSizes(form.group, fields.group);
  checkLimit(fields.group, "That is", product(group), "work-items", maxGroupSize);
  checkLimit(fields.global, "That is", product(global), "work-items", maxWorkItems);
  if (requiredGroup?.some((size, i) => size !== (group[i] ?? 1))) {
    throw new FieldError(fields.group, `The kernel requires ${requiredGroup.join("x")}.`);
  }
  if (group.length !== global.length) {
    const has = counted(group.length, "dimension");
    throw new FieldError(fields.group, `It has ${has}, and the global size has ${global.length}.`);
  }
  const rounded = group.map((size, i) => Math.ceil((global[i] ?? 1) / size) * size);
  if (product(rounded) !== product(global)) {
    throw new FieldError(
      fields.global,
      `${global.join("x")} is not a multiple of the group size, ${group.join("x")}. ` +
        `Round it up to ${rounded.join("x")}.`,
    );
  }
  return { global, group };
}

function numbersOf(words: string[], { name, slots }: ElementType, field: string): Value[] {
  const isStruct = !elementNamed(name);
  return words.map((word, i) =>
    parseNumber(word, slots[i % slots.length]?.scalar ?? "int", field, isStruct),
  );
}

/** One number serves for every component. */
function valueOf(text: string, element: ElementType, field: string): Value[] {
  const words = splitNumbers(text);
  const { length } = element.slots;
  if (words.length !== 1 && words.length !== length) {
    const needs = length > 1 ? `1 number or ${length}` : "one number, with no comma or space in it";
    const typed = counted(words.length, "number");
    throw new FieldError(field, `${element.name} takes ${needs}. This reads as ${typed}.`);
  }
  const all = element.slots.map((_, i) => words[i % words.length] ?? "");
  return numbersOf(all, element, field);
}

function listOf(text: string, element: ElementType, length: number, field: string): Value[] {
  const numbers = numbersOf(splitNumbers(text), element, field);
  const needed = length * element.slots.length;
  if (numbers.length === 0) {
    throw new FieldError(field, "Type or paste the numbers.");
  }
  if (numbers.length !== needed) {
    const needs = `${counted(length, "element")} of ${element.name} would take ${brief(needed)}`;
    throw new FieldError(field, `This is ${counted(numbers.length, "number")}, and ${needs}.`);
  }
  return numbers;
}

function contentsOf(
  { name, type, kind, element }: KernelParameter,
  { fill, text, length: typedLength }: FullForm["entries"][number],
  [width, height]: [number, number],
): Contents {
  const plain = { length: 1, numbers: [], seed: 0, width, channels: element.slots.length };
  if (kind === "unsupported") {
    const problem = `The simulator cannot pass a value of type ${type}.`;
    throw new FieldError(`Argument ${name}`, problem, "unsupported");
  }
  if (kind === "value") {
    return { ...plain, fill: "constant", numbers: valueOf(text, element, fields.value(name)) };
  }
  const sides = parseSizes(typedLength, fields.length(name));
  const sized = {
    ...plain,
    fill: kind === "local" ? "unset" : fill,
    length: product(sides),
  } as const;
  const field = fields.contents(name);
  switch (sized.fill) {
    case "constant":
      return { ...sized, numbers: valueOf(text, element, field) };
    case "numbers":
      return { ...sized, numbers: listOf(text, element, sized.length, field) };
    case "random":
      return { ...sized, seed: Number(parseNumber(text, "uint", field)) };
    case "picture": {
      const packed = packedChannels(element, sized.length, width * height);
      const channels = packed ?? sized.channels;
      const image = imageIn(text);
      const square = Math.ceil(Math.sqrt(sized.length));
      const own = sides.length > 1 && channels === sized.channels ? sides[0] : undefined;
      return { ...sized, channels, image, width: own ?? (height > 1 || image ? width : square) };
    }
    default:
      return sized;
  }
}

/** Blames the largest of the arrays that are too much together. */
function checkRoom(parts: Part[], kind: "buffer" | "local", what: string, limit: number) {
  const sizes = parts.map(({ parameter, contents }) =>
    parameter.kind === kind ? contents.length * parameter.element.size : 0,
  );
  const name = parts[sizes.indexOf(Math.max(...sizes))]?.parameter.name ?? "";
  const total = sizes.reduce((a, b) => a + b, 0);
  checkLimit(fields.length(name), what, total, "bytes", limit);
}

/** Throws a FieldError for the first fault. */
export function planOf(form: FullForm, signature: Signature): Plan {
  const { global, group } = rangeOf(form, signature);
  const parts = signature.parameters.flatMap((parameter, i) => {
    const entry = form.entries[i];
    return entry ? [{ parameter, contents: contentsOf(parameter, entry, form.plane) }] : [];
  });
  checkRoom(parts, "buffer", "The buffers would take", maxBufferBytes);
  checkRoom(parts, "local", "Local memory would take", maxLocalBytes);
  return { global, group, parts };
}
