// The patterns that typical mistakes leave in a result.
import { isUnwritten, isWrong, poisonByte, type Result } from "./result";

function allBelow(count: number, holds: (i: number) => boolean): boolean {
  for (let i = 0; i < count; ++i) {
    if (!holds(i)) {
      return false;
    }
  }
  return true;
}

/** Rows and columns can be swapped where the kernel writes, or where it reads. */
function isTransposed({ got, expected, cols }: Result): boolean {
  const swapped = (i: number) => (i % cols) * (got.length / cols) + Math.floor(i / cols);
  return (
    cols > 0 &&
    (allBelow(got.length, (i) => got[swapped(i)] === expected[i]) ||
      allBelow(got.length, (i) => got[i] === expected[swapped(i)]))
  );
}

function isOnlyBorder({ got, cols }: Result, wrong: number[]): boolean {
  const isOnBorder = (i: number) =>
    i < cols || i >= got.length - cols || i % cols === 0 || i % cols === cols - 1;
  return cols > 2 && got.length / cols > 2 && wrong.every(isOnBorder);
}

/** Right up to a point and wrong from there on, but for a few that match by chance. */
function isOnlyTail({ got, cols }: Result, wrong: number[], first: number): boolean {
  return first > Math.max(1, cols) && 4 * wrong.length >= 3 * (got.length - first);
}

function isShifted({ got, expected }: Result): boolean {
  return (
    got.length > 8 &&
    (allBelow(got.length - 1, (i) => got[i + 1] === expected[i]) ||
      allBelow(got.length - 1, (i) => got[i] === expected[i + 1]))
  );
}

/** Each wrong value is the poison, with the right one or something as small added to it. */
function isAddedToPoison(result: Result, wrong: number[]): boolean {
  return wrong.every((i) => {
    const [before = 0, got = 0, expected = 0] = [
      result.before[i],
      result.got[i],
      result.expected[i],
    ];
    if (before === poisonByte) {
      return wrong.length > 4 && got === (before + expected) % 256;
    }
    return Math.abs(before) > 1e8 && Math.abs(got - before) < 0.01 * Math.abs(before);
  });
}

/** Says so if exactly the top left corner of a matrix was written; `wrong` were not. */
function nameCorner(result: Result, wrong: number[], first: number): string {
  const { got, cols } = result;
  if (cols === 0 || first === 0) {
    return "";
  }
  const rows = got.length / cols;
  const width = Math.min(first, cols);
  let height = 0;
  while (height < rows && !isWrong(result, height * cols)) {
    ++height;
  }
  // A few bytes are right by chance, since the poison is one of only 256 values.
  const outside = got.length - width * height;
  const isOutside = (i: number) => i % cols >= width || i >= height * cols;
  if (10 * wrong.length < 9 * outside || !wrong.every(isOutside)) {
    return "";
  }
  const isRounded = (length: number, from: number) => length >= from && length < from + 16;
  const swapped =
    (height === rows && isRounded(width, rows)) || (width === cols && isRounded(height, cols));
  return (
    `Pattern: only the first ${height} of ${rows} rows and ${width} of ${cols} columns were ` +
    "written. " +
    (swapped
      ? "Most likely dimensions 0 and 1 are swapped: the range and the kernel must agree on " +
        "which is the column.\n"
      : "The range or the bounds check is too small.\n")
  );
}

/** A sentence on the pattern of the elements `wrong`, which are in order. Empty for none. */
export function namePattern(result: Result, wrong: number[]): string {
  const [first = 0] = wrong;
  const unwritten = wrong.every((i) => isUnwritten(result, i));
  const those = unwritten ? " Those elements were never written." : "";
  if (allBelow(result.got.length, (i) => result.got[i] === result.before[i])) {
    return "Pattern: never written. Nothing was stored in it.\n";
  }
  if (!unwritten && isAddedToPoison(result, wrong)) {
    return (
      "Pattern: added to the poison. An output does not start at 0: the checker fills it with " +
      `${result.before[first] ?? 0}, and += adds to that. Add up in a variable and store it ` +
      "once, or clear the output first.\n"
    );
  }
  if (isTransposed(result)) {
    return (
      "Pattern: transposed. Rows and columns are swapped; element (row, col) is at " +
      "row * cols + col.\n"
    );
  }
  if (isOnlyBorder(result, wrong)) {
    return `Pattern: only the border is wrong.${those}\n`;
  }
  const corner = unwritten ? nameCorner(result, wrong, first) : "";
  if (corner !== "") {
    return corner;
  }
  if (isShifted(result)) {
    return "Pattern: shifted by one place. Look for an index that is off by one.\n";
  }
  if (isOnlyTail(result, wrong, first)) {
    return `Pattern: only the tail is wrong, from element ${first} on.${those}\n`;
  }
  if (wrong.every((i) => Number.isNaN(result.got[i]))) {
    return "Pattern: not a number. Look for 0 / 0, or a variable that was never set.\n";
  }
  return unwritten ? "Pattern: the wrong elements were never written.\n" : "";
}
