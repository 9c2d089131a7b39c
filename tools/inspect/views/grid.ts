// An array as a table of numbers, or several versions of it side by side. Only one page of cells
// is ever in the document, so the array's size does not matter.
import { button, html } from "../viewer/dom";
import { brief } from "../viewer/words";
import { clamp, moved, row as controls } from "./controls";
import type { Layout } from "./layout";
import { keepWhole, withNumbers } from "./uncut";

/** Each has its own colour, and also its own shape or sign. */
export type Mark = "written" | "read" | "chosen" | "unset" | "wrong";

export interface Cell {
  text: string;
  marks: Mark[];
}

export interface Pane {
  title: string;
  cell(index: number): Cell;
}

/** What a grid and a picture have in common. */
export interface Display {
  element: HTMLElement;
  choose(index: number): void;
}

export const unsetCell: Cell = { text: "·", marks: ["unset"] };

export function legend(entries: [Cell, string][]): HTMLElement {
  const items = entries.map(([{ text, marks }, meaning]) =>
    html("li", {}, html("span", { class: ["cell", ...marks].join(" ") }, text), meaning),
  );
  return html("ul", { class: "legend", "aria-label": "Legend" }, ...items);
}

/** The numbers on the page of `position`. A last few rows or columns join the page before. */
function pageAround(position: number, size: number, total: number): number[] {
  const pages = Math.max(1, Math.ceil(total / size - 0.25));
  const chosen = Math.min(Math.floor(position / size), pages - 1);
  const length = chosen === pages - 1 ? total - chosen * size : size;
  return Array.from({ length }, (_, i) => chosen * size + i);
}

function tableOf(name: string, pane: Pane, layout: Layout, rows: number[], cols: number[]) {
  const heads = cols.map((col) =>
    html("th", {}, ...withNumbers(layout.isMatrix ? String(col) : `+${col}`)),
  );
  const lines = rows.map((row) => {
    const [first, length] = layout.span(row);
    const cells = cols
      .filter((col) => col < length)
      .map((col) => {
        const { text, marks } = pane.cell(first + col);
        const style = ["cell", ...marks].join(" ");
        return html("td", { class: style, "data-index": first + col }, ...withNumbers(text));
      });
    const head = html("th", { scope: "row" }, String(layout.isMatrix ? row : first));
    return html("tr", {}, head, ...cells);
  });
  return html(
    "table",
    { role: "grid", "aria-label": `${name} ${pane.title}`.trim() },
    html("thead", {}, html("tr", {}, html("td"), ...heads)),
    html("tbody", {}, ...lines),
  );
}

/** Scrolls the frame sideways to the cell, and leaves the page where it is. */
function reveal(frame: HTMLElement, cell: HTMLElement) {
  const heading = frame.querySelector("tbody th")?.clientWidth ?? 0;
  const least = cell.offsetLeft + cell.offsetWidth + 4 - frame.clientWidth;
  frame.scrollLeft = clamp(frame.scrollLeft, least, cell.offsetLeft - heading - 4);
}

export function grid(
  name: string,
  panes: Pane[],
  layout: Layout,
  chosen: (index: number) => void,
): Display {
  // Wide tables stand one above the other, and must still be in view together.
  const page = { rows: panes.length > 1 && layout.cols > 6 ? 8 : 16, cols: 36 };
  const frames = panes.map(() => html("div", { class: "frame", tabindex: -1 }));
  const marks = frames.map(keepWhole);
  const extent = html("span", { class: "note" });
  let [row, col] = [0, 0];
  let [rows, cols]: [number[], number[]] = [[], []];

  function turnPage() {
    rows = pageAround(row, page.rows, layout.rows);
    cols = pageAround(col, page.cols, layout.cols);
    panes.forEach((pane, i) => frames[i]?.replaceChildren(tableOf(name, pane, layout, rows, cols)));
    // Columns of one width keep a matrix's shape. A few long numbers must not widen them all.
    for (const frame of frames) {
      const lengths = [...frame.querySelectorAll(".cell")].map((cell) => cell.textContent.length);
      frame.style.setProperty("--digits", `${clamp(Math.max(...lengths), 2, 4)}ch`);
    }
    for (const mark of marks) {
      mark();
    }
    const part = (what: string, shown: number[], total: number) =>
      shown.length < total
        ? `${what} ${brief(shown[0] ?? 0)} to ${brief(shown.at(-1) ?? 0)} of ${brief(total)}. `
        : "";
    extent.textContent = part("Rows", rows, layout.rows) + part("Columns", cols, layout.cols);
  }

  function goTo(toRow: number, toCol: number) {
    const focused = frames.find((frame) => frame.contains(document.activeElement));
    row = clamp(toRow, 0, layout.rows - 1);
    const [first, length] = layout.span(row);
    col = clamp(toCol, 0, length - 1);
    if (!rows.includes(row) || !cols.includes(col)) {
      turnPage();
    }
    for (const frame of frames) {
      const old = frame.querySelector("[aria-selected]");
      const cell = frame.querySelector<HTMLElement>(`[data-index="${first + col}"]`);
      old?.removeAttribute("aria-selected");
      old?.removeAttribute("tabindex");
      if (cell) {
        cell.setAttribute("aria-selected", "true");
        cell.tabIndex = 0;
        if (frame === focused) {
          cell.focus();
        }
        requestAnimationFrame(() => {
          reveal(frame, cell);
        });
      }
    }
    chosen(first + col);
  }

  function choose(index: number) {
    const toRow = layout.rowOf(index);
    goTo(toRow, index - layout.span(toRow)[0]);
  }

  for (const frame of frames) {
    frame.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.index !== undefined) {
        choose(Number(target.dataset.index));
      }
    });
    frame.addEventListener("keydown", (event) => {
      const [toRow, toCol] = moved(event, row, col) ?? [];
      if (toRow !== undefined && toCol !== undefined) {
        event.preventDefault();
        goTo(toRow, toCol);
      }
    });
  }

  turnPage();
  const turn = (label: string, place: () => [number, number]) =>
    button(label, () => {
      goTo(...place());
    });
  const turns = [
    ...(rows.length < layout.rows
      ? [turn("Up", () => [row - page.rows, col]), turn("Down", () => [row + page.rows, col])]
      : []),
    ...(cols.length < layout.cols
      ? [turn("Left", () => [row, col - page.cols]), turn("Right", () => [row, col + page.cols])]
      : []),
  ];
  const figures = panes.map(({ title }, i) =>
    html("figure", {}, title && html("figcaption", {}, title), frames[i] ?? ""),
  );
  const pager = turns.length > 0 ? controls(...turns, extent) : "";
  return { element: html("div", {}, html("div", { class: "panes" }, ...figures), pager), choose };
}
