// What a project shows as it runs.
import type { Device } from "./device";

export interface Drawing {
  title: string;
  width: number;
  height: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

export interface Frame {
  caption: string;
  drawings: Drawing[];
}

export interface Project {
  /** What runs, and how to read the drawings. */
  about: string;
  /** How long a frame stays in view. */
  milliseconds: number;
  /** The host code. It launches kernels only while the next frame is asked for. */
  frames(device: Device): Generator<Frame, void>;
}

/** Red, green and blue, from 0 to 255. */
export type Colour = readonly number[];

export function drawing(
  title: string,
  width: number,
  height: number,
  colourOf: (x: number, y: number) => Colour,
): Drawing {
  const rgba = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; ++pixel) {
    rgba.set(colourOf(pixel % width, Math.floor(pixel / width)), 4 * pixel);
  }
  return { title, width, height, rgba };
}

/** From 0 at the first colour to 1 at the last. */
export function shade(colours: Colour[], level: number): Colour {
  const place = level * (colours.length - 1);
  const first = Math.min(Math.floor(place), colours.length - 2);
  const [from = [], to = []] = colours.slice(first);
  return from.map((part, i) => part + ((to[i] ?? 0) - part) * (place - first));
}
