// A picture that the reader has loaded, as the text of its field: "WIDTHxHEIGHT:" and then its red,
// green and blue bytes in base64. It is saved with the form, so the file is not needed again.
import type { Entry, Setup } from "./form";

/** In pixels. At this size, a history with a picture in each draft fits in a browser's storage. */
export const longestSide = 128;

export interface Image {
  width: number;
  height: number;
  rgb: Uint8Array;
}

export function textOfImage({ width, height, rgb }: Image): string {
  const bytes = Array.from(rgb, (byte) => String.fromCharCode(byte)).join("");
  return `${width}x${height}:${btoa(bytes)}`;
}

/** Undefined for any text that holds no whole picture. */
export function sidesOfImage(text: string): [width: number, height: number] | undefined {
  const [, across, down, base64] = /^([1-9]\d*)x([1-9]\d*):([\dA-Za-z+/]+)$/.exec(text) ?? [];
  const [width, height] = [Number(across), Number(down)];
  return base64?.length === 4 * width * height ? [width, height] : undefined;
}

export function imageIn(text: string): Image | undefined {
  const [width, height] = sidesOfImage(text) ?? [];
  if (width === undefined || height === undefined) {
    return undefined;
  }
  const bytes = atob(text.slice(text.indexOf(":") + 1));
  return { width, height, rgb: Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)) };
}

/** The width and height of the first picture that these entries are filled with. */
export function loadedSides(entries: Entry[]): [width: number, height: number] | undefined {
  const pictures = entries.filter(({ fill }) => fill === "picture");
  return pictures.map(({ text }) => sidesOfImage(text)).find((sides) => sides !== undefined);
}

/** Whether the form that is in view has one. */
export function hasImage(setup: Setup | undefined): boolean {
  const form = setup?.forms.find(({ kernel }) => kernel === setup.kernel);
  return loadedSides(form?.entries ?? []) !== undefined;
}
