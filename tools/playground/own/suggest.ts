// Fills the empty fields of a form, so that a typical kernel runs as it is pasted. Each suggestion
// follows what the reader did type: a larger range brings larger buffers and a larger `n`, and a
// larger `n` brings a larger range.
import { scalars } from "../../inspect/watch/elements";
import { maxWorkItems } from "../../simulator/engine/limits";
import type { Fill } from "./contents";
import type { Entry, Form } from "./form";
import { loadedSides } from "./image";
import type { KernelParameter, Signature } from "./signature";
import { FieldError, parseSizes, product, splitNumbers } from "./typed";
import type { Variant } from "./variants";

/** A form with no empty field. */
export interface FullForm extends Form {
  entries: (Entry & { fill: Fill })[];
  /** The width and height of the data, which a range that is rounded up passes. */
  plane: [number, number];
}

/** By name, the lengths that a run has shown some arrays to need. */
export type Grown = Map<string, number>;

/** What runs of the kernel have shown about its launch. */
export interface Guess {
  grown: Grown;
  variant: Variant;
}

const names = {
  width: /^(w|nx)$|width|cols|columns|pitch/i,
  height: /^(h|ny)$|height|rows/i,
  depth: /^nz$|depth/i,
  count: /count|total|length|elem|pixels|^len$/i,
  size: /^([mnk]|n[i-r]|n[a-z]{3,}s|[whl]d?[abc])$|size|dim|^n(um|o)?_|^num/i,
  /** These pass for sizes or for repeats, but may be an index or a margin. */
  doubtful: /^k$|border|halo|pad|margin|iter/i,
  channels: /^(n|num_?)?channels$|^bpp$/i,
  zero: /offset|start|first|begin|base/i,
  repeats: /iter|steps|rounds|limit/i,
  window: /filter|kernel|mask|window/i,
  picture: /image|img|pixel|picture|rgb|gr[ae]y/i,
};

/** Undefined for an empty or a faulty text. The launch reports the fault. */
function sizesIn(text: string): number[] | undefined {
  try {
    return parseSizes(text, "");
  } catch (error) {
    if (error instanceof FieldError) {
      return undefined;
    }
    throw error;
  }
}

function typedLength(entry: Entry, { element }: KernelParameter): number | undefined {
  const listed = entry.fill === "numbers" ? splitNumbers(entry.text).length : 0;
  const sizes = sizesIn(entry.length);
  return sizes ? product(sizes) : Math.ceil(listed / element.slots.length) || undefined;
}

/** Such a value is no size of the data, whatever else its name says. */
function isSmall(name: string): boolean {
  return names.window.test(name) || names.channels.test(name);
}

/** The whole numbers that were typed for values with such a name. */
function typedValues(form: Form, { parameters }: Signature, ...patterns: RegExp[]): number[] {
  return parameters.flatMap(({ name, kind }, i) => {
    const text = form.entries[i]?.text.trim() ?? "";
    const isNamed = patterns.some((pattern) => pattern.test(name)) && !isSmall(name);
    const isSize = /^[1-9]\d*$/.test(text) && Number(text) <= maxWorkItems;
    return kind === "value" && isNamed && isSize ? [Number(text)] : [];
  });
}

function hasNamed({ parameters }: Signature, pattern: RegExp): boolean {
  return parameters.some(({ name }) => pattern.test(name));
}

/** The work-items that a typed length has data for: the first buffer's, or the first input's. */
function typedItems(form: Form, { parameters }: Signature): number {
  const buffers = parameters.filter(({ kind }) => kind === "buffer");
  const input = buffers.find(({ reads, writes }) => reads && !writes);
  const counts = [buffers[0], input].map((parameter) => {
    const entry = parameter && form.entries[parameters.indexOf(parameter)];
    return entry ? Math.floor((typedLength(entry, parameter) ?? 0) / elementsEach(parameter)) : 0;
  });
  return counts.find((count) => count > 0 && count <= maxWorkItems) ?? 0;
}

/** For each dimension, the size of the data as the reader has typed it, or 0. */
function typedExtent(form: Form, signature: Signature, dimensions: number): number[] {
  const largest = (...patterns: RegExp[]) =>
    Math.max(0, ...typedValues(form, signature, ...patterns));
  const loaded = loadedSides(form.entries) ?? [];
  const sides = [names.width, names.height, names.depth].map(
    (side, i) => largest(side) || (loaded[i] ?? 0),
  );
  const items = typedItems(form, signature);
  // Beside a range that was typed, a value such as `k` may well mean something else.
  const isFree = !sizesIn(form.global);
  if (dimensions > 1) {
    const square = dimensions === 2 && Number.isInteger(Math.sqrt(items)) ? Math.sqrt(items) : 0;
    const other = isFree ? largest(names.size) || square : 0;
    return sides.slice(0, dimensions).map((side) => side || other);
  }
  const [width = 0, height = 0] = sides;
  const hasSides = hasNamed(signature, /^w$|width/i) && hasNamed(signature, /^h$|height/i);
  const pixels = hasSides || loaded.length > 0 ? (width || height) * (height || width) : 0;
  return [items || (isFree ? Math.max(pixels, largest(names.count, names.size), ...sides) : 0)];
}

/** Room for a matrix whose sides are among the values, once one of those has been typed. */
function matrixLength(form: Form, signature: Signature, values: string[]): number {
  const isSide = (name: string) => /^[mnk]$/i.test(name) || names.width.test(name);
  const sides = signature.parameters.flatMap(({ name, kind }, i) =>
    kind === "value" && (isSide(name) || names.height.test(name)) ? [Number(values[i]) || 0] : [],
  );
  const [first = 0, second = 0] = sides.sort((a, b) => b - a);
  const isTyped = typedValues(form, signature, names.width, names.height, names.size).length > 0;
  return isTyped ? Math.ceil(first * second) : 0;
}

/** The elements of a buffer that one work-item seems to take. */
function elementsEach({ name, element, stride }: KernelParameter): number {
  const channels = /rgba|bgra/i.test(name) ? 4 : /rgb|bgr/i.test(name) ? 3 : 1;
  return Math.max(stride, element.slots.length === 1 ? channels : 1);
}

function isPicture({ name, kind, element }: KernelParameter, dimensions: number): boolean {
  const hasPixels = /^(uchar[34]?|float4)$/.test(element.name);
  return kind === "buffer" && (names.picture.test(name) || (hasPixels && dimensions === 2));
}

/** A kernel with a local tile most often wants a work-item for each of its cells, less any rim. */
function idealGroup({ dimensions, requiredGroup, localArrays }: Signature, variant: Variant) {
  if (requiredGroup) {
    const last = requiredGroup.reduce((used, size, i) => (size > 1 ? i + 1 : used), dimensions);
    return requiredGroup.slice(0, last);
  }
  if (variant.group?.length === dimensions) {
    return variant.group;
  }
  const room = localArrays
    .map((sides) =>
      sides.length === dimensions ? Math.min(...sides) : product(sides) ** (1 / dimensions),
    )
    .filter((side) => side >= 4);
  const usual = [64, 8][dimensions - 1] ?? 4;
  const most = [256, 32][dimensions - 1] ?? 8;
  const side = room.length > 0 ? 2 ** Math.floor(Math.log2(Math.min(...room))) : usual;
  return Array<number>(dimensions).fill(Math.min(side, most));
}

/** Work-items beyond the data are safe only in a kernel that is told where the data ends. */
function suggestGlobal(form: Form, signature: Signature, group: number[], variant: Variant) {
  const pictures = signature.parameters.filter((other) => isPicture(other, group.length));
  // What a filter does is easier to see in a small picture.
  const side = pictures.length === 0 ? 16 : pictures.some(({ reads }) => reads) ? 64 : 128;
  const usual = [side * side, side][group.length - 1] ?? 8;
  const ends = [names.count, names.size, names.width, names.height];
  const isGuarded = signature.hasGuard && ends.some((pattern) => hasNamed(signature, pattern));
  const roundsUp = isGuarded || signature.requiredGroup !== undefined || form.group.trim() !== "";
  const extent = typedExtent(form, signature, group.length);
  return group.map((size, i) => {
    const typed = extent[i] ?? 0;
    const untyped = variant.isOneGroup ? 1 : Math.max(Math.ceil(usual / size), 2);
    const groups = typed > 0 ? Math.ceil(typed / size) : untyped;
    return typed > 0 && !roundsUp ? typed : size * groups;
  });
}

function largestDivisor(size: number, most: number): number {
  let divisor = Math.min(size, most);
  while (size % divisor !== 0) {
    divisor--;
  }
  return divisor;
}

/** Work-items that meet at a barrier often halve their number, which needs a power of two. */
function suggestGroup(global: number[], signature: Signature, variant: Variant): number[] {
  const ideal = idealGroup({ ...signature, dimensions: global.length }, variant);
  const fitting = global.map((size, i) =>
    signature.hasBarrier
      ? Math.min(ideal[i] ?? 1, size & -size || 1)
      : largestDivisor(size, ideal[i] ?? 1),
  );
  return signature.requiredGroup ? ideal : fitting;
}

/** The width and height of the data. Data of one dimension may still be a picture. */
function planeOf(data: number[], form: Form, signature: Signature): [number, number] {
  const [length = 1, height] = data;
  const has = (pattern: RegExp) => hasNamed(signature, pattern);
  const [loaded] = loadedSides(form.entries) ?? [];
  const hasSides = has(names.width) && has(names.height);
  if (height !== undefined || !(has(names.picture) || hasSides || loaded)) {
    return [length, height ?? 1];
  }
  const [typed = loaded] = typedValues(form, signature, names.width);
  const width = typed ?? length / largestDivisor(length, Math.floor(Math.sqrt(length)));
  return [width, Math.ceil(length / width)];
}

function suggestValue(
  { name, element }: KernelParameter,
  data: number[],
  plane: number[],
  { values }: Variant,
): number {
  const [slot] = element.slots;
  if (!slot || element.slots.length > 1 || scalars[slot.scalar].kind === "float") {
    return element.slots.length > 1 ? 1 : 2;
  }
  if (values === "small" && names.doubtful.test(name)) {
    return 1;
  }
  const large = values === "large" ? 4 * Math.max(...data) : undefined;
  const guesses: [RegExp, number | undefined][] = [
    [names.window, 3],
    [names.channels, 3],
    [names.width, large ?? plane[0]],
    [names.height, large ?? plane[1]],
    [names.depth, data[2]],
    [names.zero, 0],
    [names.repeats, 32],
    [names.count, product(data)],
    [names.size, large ?? data[0]],
  ];
  const guess = guesses.find(([pattern]) => pattern.test(name))?.[1] ?? large ?? 1;
  return Math.min(guess, 2 ** (8 * element.size - 1) - 1);
}

function suggestFill(parameter: KernelParameter, dimensions: number, signature: Signature): Fill {
  const hasInput = signature.parameters.some(
    ({ kind, reads, writes }) => kind === "buffer" && reads && !writes,
  );
  if (parameter.writes && !parameter.reads) {
    return "unset";
  }
  if (parameter.writes && hasInput) {
    return "zeros"; // Most likely sums or counters.
  }
  return isPicture(parameter, dimensions) ? "picture" : "counting";
}

export function suggest(form: Form, signature: Signature, guess?: Guess): FullForm {
  const { grown, variant = {} } = guess ?? {};
  const ideal = sizesIn(form.group) ?? idealGroup(signature, variant);
  const global = sizesIn(form.global) ?? suggestGlobal(form, signature, ideal, variant);
  const group = suggestGroup(global, signature, variant);
  const extent = typedExtent(form, signature, global.length);
  const data = global.map((size, i) => Math.min(size, extent[i] || size));
  const plane = planeOf(data, form, signature);
  const or = (typed: string, suggestion: string | number) => typed.trim() || String(suggestion);

  const values = signature.parameters.map((parameter, i) =>
    or(form.entries[i]?.text ?? "", suggestValue(parameter, data, plane, variant)),
  );
  const elements = Math.max(product(data), matrixLength(form, signature, values));

  const entries = signature.parameters.map((parameter, i) => {
    const { name, type, kind } = parameter;
    const entry = form.entries[i] ?? { name, type, length: "", fill: "suggested", text: "" };
    const items =
      kind === "local" ? product(sizesIn(form.group) ?? group) : elements * elementsEach(parameter);
    const fill =
      entry.fill === "suggested" ? suggestFill(parameter, global.length, signature) : entry.fill;
    const text = kind === "value" ? (values[i] ?? 1) : 1;
    return {
      ...entry,
      fill,
      length: or(entry.length, typedLength(entry, parameter) ?? grown?.get(name) ?? items),
      text: or(entry.text, fill === "numbers" ? "" : fill === "random" ? i + 1 : text),
    };
  });
  return {
    kernel: form.kernel,
    global: or(form.global, global.join("x")),
    group: or(form.group, group.join("x")),
    entries,
    plane,
  };
}
