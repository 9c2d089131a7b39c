// An array as a picture, or several versions of it side by side. A large one is sampled.
import { html } from "../../inspect/viewer/dom";
import { clamp, moved, note } from "../../inspect/views/controls";
import type { Display } from "../../inspect/views/grid";
import type { Layout } from "../../inspect/views/layout";

export interface Plate {
  title: string;
  /** One number for grey, or red, green and blue. Undefined if it was never written. */
  levels(index: number): number[] | undefined;
}

export interface Pictured {
  name: string;
  plates: Plate[];
  layout: Layout;
  /** The levels of black and of white, for a type that has them. Else they come from the data. */
  range?: [black: number, white: number];
  /** Elements to show in a picture of their own. */
  wrong: number[];
  hasAlpha: boolean;
}

/** The most pixels along a side of a canvas. */
const side = 256;

type Samples = (number[] | undefined)[];

function sample(plate: Plate, layout: Layout, width: number, height: number): Samples {
  return Array.from({ length: width * height }, (_, pixel) => {
    const [first, length] = layout.span(
      Math.floor((Math.floor(pixel / width) * layout.rows) / height),
    );
    const col = Math.floor(((pixel % width) * layout.cols) / width);
    return col < length ? plate.levels(first + col) : undefined;
  });
}

function rangeOf(plates: Samples[]): [number, number] {
  let [least, most] = [0, 0];
  for (const level of plates.flat(2)) {
    if (level !== undefined && Number.isFinite(level)) {
      [least, most] = [Math.min(least, level), Math.max(most, level)];
    }
  }
  return [least, least === 0 ? Math.max(most, 1) : most];
}

/** What was never written stays transparent, and the stripes behind the canvas show. */
function paint(samples: Samples, width: number, [black, white]: [number, number]) {
  const image = new ImageData(width, samples.length / width);
  samples.forEach((levels, pixel) => {
    for (let channel = 0; levels && channel < 4; channel++) {
      const level = levels[channel] ?? levels[0] ?? black;
      image.data[4 * pixel + channel] =
        channel < 3 ? (255 * (level - black)) / (white - black) : 255;
    }
  });
  const canvas = html("canvas", { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function picture(pictured: Pictured, chosen: (index: number) => void): Display {
  const { name, plates, layout, wrong } = pictured;
  const [width, height] = [Math.min(layout.cols, side), Math.min(layout.rows, side)];
  const samples = plates.map((plate) => sample(plate, layout, width, height));
  const range = pictured.range ?? rangeOf(samples);
  const canvases = samples.map((levels) => paint(levels, width, range));
  const titles = plates.map(({ title }) => title);
  if (wrong.length > 0) {
    const map = Array<number[]>(width * height).fill([1]);
    for (const index of wrong) {
      const y = Math.floor((layout.rowOf(index) * height) / layout.rows);
      map[y * width + Math.floor(((index % layout.cols) * width) / layout.cols)] = [0];
    }
    canvases.push(paint(map, width, [0, 1]));
    titles.push("Differences, in black");
  }

  const element = html("div", { class: "pictures" });
  let [row, col] = [0, 0];
  function goTo(toRow: number, toCol: number) {
    row = clamp(toRow, 0, layout.rows - 1);
    const [first, length] = layout.span(row);
    col = clamp(toCol, 0, length - 1);
    element.style.setProperty("--x", `${(100 * (col + 0.5)) / layout.cols}%`);
    element.style.setProperty("--y", `${(100 * (row + 0.5)) / layout.rows}%`);
    element.classList.toggle("pointed", first + col > 0);
    chosen(first + col);
  }

  const figures = canvases.map((canvas, i) => {
    const title = titles[i] ?? "";
    const label = `${name} ${title} as a picture. The arrow keys choose a pixel.`;
    const plate = html("div", { class: "plate", tabindex: 0, role: "img", "aria-label": label });
    const shape = clamp(layout.cols / layout.rows, 1 / 16, 16);
    plate.style.aspectRatio = String(shape);
    plate.style.width = `${(canvases.length > 1 ? 256 : 384) * Math.min(shape, 1)}px`;
    plate.append(canvas);
    plate.addEventListener("click", ({ clientX, clientY }) => {
      const box = canvas.getBoundingClientRect();
      const y = ((clientY - box.top) / box.height) * layout.rows;
      goTo(Math.floor(y), Math.floor(((clientX - box.left) / box.width) * layout.cols));
    });
    plate.addEventListener("keydown", (event) => {
      const [toRow, toCol] = moved(event, row, col) ?? [];
      if (toRow !== undefined && toCol !== undefined) {
        event.preventDefault();
        goTo(toRow, toCol);
      }
    });
    return html("figure", {}, title && html("figcaption", {}, title), plate);
  });

  const [black, white] = range.map((level) => Number(level.toPrecision(6)));
  const remarks = [
    `${layout.cols} by ${layout.rows} pixels, with levels from ${black ?? 0} to ${white ?? 1}.`,
    pictured.hasAlpha ? "Alpha is not drawn." : "",
    width < layout.cols || height < layout.rows ? "Only some of the pixels are drawn." : "",
    samples.some((levels) => levels.includes(undefined)) ? "Stripes were never written." : "",
  ];
  element.append(html("div", { class: "panes" }, ...figures), note(remarks.join(" ")));
  return {
    element,
    choose(index) {
      goTo(layout.rowOf(index), index % layout.cols);
    },
  };
}
