// What a buffer can start with.
import {
  type ElementType,
  poisonByte,
  type Scalar,
  scalars,
  type Value,
  viewOf,
  writeScalar,
} from "../../inspect/watch/elements";
import type { Image } from "./image";

export const fills = [
  "counting",
  "zeros",
  "random",
  "constant",
  "numbers",
  "picture",
  "unset",
] as const;

export type Fill = (typeof fills)[number];

export interface Contents {
  fill: Fill;
  /** In elements. */
  length: number;
  /** For "constant" and "numbers". They repeat to the end. */
  numbers: Value[];
  seed: number;
  /** Of the picture, in pixels. */
  width: number;
  /** The numbers in one of its pixels. */
  channels: number;
  /** The reader's own picture, in place of the test picture. */
  image?: Image;
}

/** Gives the number at a position, counted over all elements. */
type Source = (position: number, scalar: Scalar) => Value;

/** A linear congruential generator, with the constants of Numerical Recipes. */
export function randomSource(seed: number): Source {
  let state = Math.imul(seed, 0x9e3779b9);
  return (_, scalar) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const fraction = (state >>> 8) / 2 ** 24;
    const bound = scalar === "uchar" ? 256 : 100;
    return scalars[scalar].kind === "float" ? fraction : Math.floor(fraction * bound);
  };
}

/** A sun in a graded sky, a hill and a chequered floor: edges and smooth parts for a filter. */
export function colourAt(x: number, y: number): number[] {
  if (y > 0.75) {
    return (Math.floor(x * 8) + Math.floor(y * 8)) % 2 === 0 ? [240, 240, 230] : [30, 30, 40];
  }
  if (y > 0.3 + Math.abs(x - 0.32)) {
    return [40, 120, 60];
  }
  if (Math.hypot(x - 0.72, y - 0.26) < 0.16) {
    return [255, 220, 60];
  }
  return [50 + 140 * y, 110 + 120 * y, 230].map(Math.round);
}

/** The nearest pixel, so a picture in a buffer of another size is stretched. */
function pixelAt({ width, height, rgb }: Image, x: number, y: number): number[] {
  const first = 3 * (Math.floor(y * height) * width + Math.floor(x * width));
  return [...rgb.subarray(first, first + 3)];
}

function pictureSource({ width, channels, image }: Contents, numbers: number): Source {
  const height = Math.ceil(numbers / channels / width);
  return (position, scalar) => {
    const pixel = Math.floor(position / channels);
    const [x, y] = [((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height];
    const [red = 0, green = 0, blue = 0] = image ? pixelAt(image, x, y) : colourAt(x, y);
    const grey = Math.round(0.3 * red + 0.59 * green + 0.11 * blue);
    const level = channels === 1 ? grey : ([red, green, blue][position % channels] ?? 255);
    return scalars[scalar].kind === "float" ? level / 255 : level;
  };
}

function sourceOf(contents: Contents, element: ElementType): Source {
  switch (contents.fill) {
    case "counting":
      return (position) => position;
    case "random":
      return randomSource(contents.seed);
    case "picture":
      return pictureSource(contents, contents.length * element.slots.length);
    default:
      return (position) => contents.numbers[position % contents.numbers.length] ?? 0;
  }
}

export function bytesOf(contents: Contents, element: ElementType): Uint8Array {
  const bytes = new Uint8Array(contents.length * element.size);
  if (contents.fill === "unset" || contents.fill === "zeros") {
    return bytes.fill(contents.fill === "unset" ? poisonByte : 0);
  }
  const source = sourceOf(contents, element);
  const view = viewOf(bytes);
  let position = 0;
  for (let start = 0; start < bytes.length; start += element.size) {
    for (const { scalar, offset } of element.slots) {
      writeScalar(view, start + offset, scalar, source(position++, scalar));
    }
  }
  return bytes;
}
