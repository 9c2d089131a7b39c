// Where each element of an array stands in a grid.

export interface Layout {
  rows: number;
  cols: number;
  /** The first element of a row, and how many it has. */
  span(row: number): [first: number, length: number];
  rowOf(index: number): number;
  /** Rows are headed by their own number, and not by their first index. */
  isMatrix: boolean;
}

export function wholeLayout(length: number, width: number, isMatrix: boolean): Layout {
  const cols = Math.max(1, Math.min(width, length));
  return {
    rows: Math.ceil(length / cols),
    cols,
    span: (row) => [row * cols, Math.min(cols, length - row * cols)],
    rowOf: (index) => Math.floor(index / cols),
    isMatrix,
  };
}

/** For some of an array's elements, in rising order. Each gap starts a row, so a tile looks one. */
export function sparseLayout(indices: number[], width: number): Layout {
  const spans: [number, number][] = [];
  for (const index of indices) {
    const last = spans.at(-1);
    if (last && last[0] + last[1] === index && last[1] < width) {
      last[1]++;
    } else {
      spans.push([index, 1]);
    }
  }
  return {
    rows: spans.length,
    cols: spans.reduce((most, [, length]) => Math.max(most, length), 1),
    span: (row) => spans[row] ?? [0, 0],
    rowOf: (index) => spans.findIndex(([first, length]) => index < first + length),
    isMatrix: false,
  };
}
