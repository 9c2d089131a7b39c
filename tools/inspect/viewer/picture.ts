// Draws one request: a warp's lanes above, joined to what they touch below.
import { svg } from "./dom";
import type { Column, Part, Targets } from "./targets";

const WIDTH = 704;
const LANE_TOP = 24;
const LANE_HEIGHT = 22;
const COLUMN_TOP = 140;
const WIDEST_COLUMN = 176;
const TALLEST_STACK = 224;
const LETTER_WIDTH = 7.5;

/** Where the columns lie. */
interface Grid {
  left: number;
  width: number;
  cellHeight: number;
  bottom: number;
}

/** Every how many boxes a label fits. */
function labelStep(labels: string[], width: number): number {
  const longest = Math.max(...labels.map((label) => label.length));
  return 2 ** Math.max(0, Math.ceil(Math.log2((longest * LETTER_WIDTH + 4) / width)));
}

function gridFor(columns: Column[]): Grid {
  const width = Math.min(WIDEST_COLUMN, WIDTH / columns.length);
  const rows = Math.max(...columns.map((column) => column.cells.length));
  const cellHeight = Math.min(LANE_HEIGHT, TALLEST_STACK / rows);
  const left = (WIDTH - width * columns.length) / 2;
  return { left, width, cellHeight, bottom: COLUMN_TOP + rows * cellHeight };
}

/** The rectangle of a part of a cell. A margin keeps the columns apart. */
function box(grid: Grid, column: number, row: number, from = 0, to = 1) {
  const margin = Math.min(3, grid.width / 8);
  const inner = grid.width - 2 * margin;
  return {
    x: grid.left + column * grid.width + margin + from * inner,
    y: COLUMN_TOP + row * grid.cellHeight,
    width: (to - from) * inner,
    height: grid.cellHeight,
  };
}

/** The picture may scroll, and `keepWhole` then hides a number that its frame would cut. */
function number(x: number, y: number, text: string): SVGElement {
  return svg("text", { class: "whole", x, y }, text);
}

function drawColumns(columns: Column[], grid: Grid): SVGElement[] {
  const step = labelStep(columns.map((column) => column.label), grid.width);
  return columns.flatMap((column, i) => {
    const left = grid.left + i * grid.width;
    const shapes = column.cells.flatMap((cell, row) =>
      cell.length > 0 ? [svg("rect", { class: "cell", ...box(grid, i, row) })] : [],
    );
    if (shapes.length === 0) {
      shapes.push(svg("rect", { class: "idle", ...box(grid, i, 0) }));
    }
    if (column.afterGap) {
      shapes.push(svg("circle", { cx: left, cy: COLUMN_TOP + grid.cellHeight / 2, r: 1.3 }));
    }
    if (i % step === 0) {
      shapes.push(number(left + grid.width / 2, grid.bottom + 16, column.label));
    }
    return shapes;
  });
}

function drawRules(phases: number[], grid: Grid): SVGElement[] {
  return phases.slice(1).map((row) => {
    const y = COLUMN_TOP + row * grid.cellHeight;
    return svg("path", { class: "rule", d: `M-10 ${y}H${WIDTH + 10}` });
  });
}

/** One group for each lane, so that the style sheet can light up the lane under the pointer. */
function drawLanes(lanes: number, targets: Targets, grid: Grid, ideal: number): SVGElement[] {
  const { columns, phases } = targets;
  const isNeeded = (row: number) => phases?.includes(row) ?? row < ideal;
  const width = Math.min(WIDEST_COLUMN / 4, WIDTH / lanes);
  const step = labelStep([String(lanes - 1)], width);
  const placed = columns.flatMap((column, i) =>
    column.cells.flatMap((cell, row) => cell.map((part: Part) => ({ ...part, column: i, row }))),
  );
  return Array.from({ length: lanes }, (_, lane) => {
    const middle = WIDTH / 2 + (lane + 0.5 - lanes / 2) * width;
    const parts = placed.filter((part) => part.lane === lane);
    const shape = { x: middle - width / 2 + 1, y: LANE_TOP, width: width - 2, height: LANE_HEIGHT };
    return svg(
      "g",
      { class: "lane" },
      svg("rect", { class: parts.length > 0 ? "used" : "idle", ...shape }),
      number(middle, LANE_TOP + 15, lane % step === 0 ? String(lane) : ""),
      ...parts.flatMap(({ column, row, from, to }) => {
        const target = box(grid, column, row, from, to);
        const end = { x2: target.x + target.width / 2, y2: COLUMN_TOP };
        return [
          svg("line", { x1: middle, y1: LANE_TOP + LANE_HEIGHT, ...end }),
          svg("rect", { class: isNeeded(row) ? "used" : "used extra", ...target }),
        ];
      }),
    );
  });
}

/** Rows of cells that an ideal request would not need get the colour of waste. */
export function drawRequest(lanes: number, targets: Targets, ideal: number, label: string) {
  const grid = gridFor(targets.columns);
  // The label of an outer column may be wider than the column.
  const longest = Math.max(...targets.columns.map((column) => column.label.length));
  const margin = Math.max(12, (longest * LETTER_WIDTH - grid.width) / 2 + 2);
  const viewBox = `${-margin} 0 ${WIDTH + 2 * margin} ${grid.bottom + 46}`;
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": label },
    svg("text", { class: "heading", x: WIDTH / 2, y: 14 }, "Lanes"),
    ...drawColumns(targets.columns, grid),
    ...drawLanes(lanes, targets, grid, ideal),
    ...drawRules(targets.phases ?? [], grid),
    svg("text", { class: "heading", x: WIDTH / 2, y: grid.bottom + 38 }, targets.heading),
  );
}
