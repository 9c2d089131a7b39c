// The comments that mark a lesson's excerpts are for the book's builder, and not for readers.
import type { SourceFile } from "../../simulator/base/source";
import type { Span } from "./reach";

/** As in tools/book/listings.py. */
const mark = /^\s*\/\/ \[(begin|end) [\w-]+\]\s*$/;

export function withoutMarks(text: string): string {
  return text
    .split("\n")
    .filter((line) => !mark.test(line))
    .join("\n");
}

/** The lines that a listing shows of a file that has its marks, counted without the marks. */
export function spanOf({ path, text }: SourceFile, excerpt: string | undefined): Span {
  const lines = text.split("\n").map((line) => line.trim());
  const countBefore = (kind: string) => {
    const end = excerpt ? lines.indexOf(`// [${kind} ${excerpt}]`) : lines.length;
    return lines.slice(0, end).filter((line) => !mark.test(line)).length;
  };
  return { path, first: excerpt ? countBefore("begin") + 1 : 1, last: countBefore("end") };
}
