// Showing wrong values: expected beside got.
import { namePattern } from "./pattern";
import { isUnwritten, isWrong, type Result } from "./result";

const mostRows = 6;
const mostCols = 8;
const pageWidth = 100;

/** Up to `most` places out of `total`, with a little of what comes before `wanted`. */
function around(wanted: number, most: number, total: number): number[] {
  const end = Math.min(total, Math.max(most, wanted + Math.ceil(most / 2)));
  const length = Math.min(end, most);
  return Array.from({ length }, (_, i) => end - length + i);
}

/** With up to ten digits, as C's "%.10g" has it. */
function shown(number = NaN): string {
  if (!Number.isFinite(number)) {
    return String(number).toLowerCase().replace("infinity", "inf");
  }
  const rounded = Number(number.toPrecision(10));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e10);
  if (isPlain) {
    return Object.is(number, -0) ? "-0" : String(rounded);
  }
  return rounded.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

function expectedCell(result: Result, i: number): string {
  return `${shown(result.expected[i])} `;
}

function gotCell(result: Result, i: number): string {
  return isUnwritten(result, i) ? "-*" : shown(result.got[i]) + (isWrong(result, i) ? "*" : " ");
}

function drawList(result: Result, firstWrong: number): string {
  const row = (index: string, expected: string, got: string) =>
    `    ${index.padStart(6)} ${expected.padStart(12)} ${got.padStart(14)}\n`;
  const rows = around(firstWrong, mostCols, result.got.length).map((i) =>
    row(String(i), expectedCell(result, i), gotCell(result, i)),
  );
  return row("index", "expected ", "got ") + rows.join("");
}

function drawGrid(result: Result, firstWrong: number): string {
  const rows = around(
    Math.floor(firstWrong / result.cols),
    mostRows,
    result.got.length / result.cols,
  );
  let width = 4;
  for (const row of rows) {
    for (let i = row * result.cols; i < (row + 1) * result.cols; ++i) {
      width = Math.max(width, expectedCell(result, i).length + 1, gotCell(result, i).length + 1);
    }
  }
  const fitting = Math.min(mostCols, Math.floor((pageWidth - 14) / (2 * width)));
  const cols = around(firstWrong % result.cols, fitting, result.cols);
  const across = (cellAt: (col: number) => string) =>
    cols
      .map((col) => cellAt(col).padStart(width))
      .join("")
      .padEnd(10);

  const margin = " ".repeat(9);
  const header = across((col) => `c${col} `);
  let text = `${margin} ${"expected".padEnd(header.length)}|  got\n`;
  text += `${margin}${header} | ${header}\n`;
  for (const row of rows) {
    const expected = across((col) => expectedCell(result, row * result.cols + col));
    const got = across((col) => gotCell(result, row * result.cols + col));
    text += `    r${String(row).padEnd(4)}${expected} | ${got}\n`;
  }
  return text;
}

/** How `result` is wrong; empty if it is right. */
export function describeMismatch(result: Result): string {
  const { name, got, expected } = result;
  if (got.length !== expected.length) {
    return `Wrong length: ${name} has ${got.length} elements, not ${expected.length}.\n`;
  }
  const wrong: number[] = [];
  for (let i = 0; i < got.length; ++i) {
    if (isWrong(result, i)) {
      wrong.push(i);
    }
  }
  const [first] = wrong;
  if (first === undefined) {
    return "";
  }
  const key = wrong.some((i) => isUnwritten(result, i)) ? "; - was not written" : "";
  return (
    `Wrong values in ${name}: ${wrong.length} of ${got.length} differ (* is wrong${key}).\n` +
    (result.cols === 0 ? drawList(result, first) : drawGrid(result, first)) +
    namePattern(result, wrong)
  );
}
