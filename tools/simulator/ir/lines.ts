// From the compiler's file and line to a line that counts through all of a program's files.
import { lineCount, type SourceFile } from "../base/source";
import { withoutComments } from "../base/text";
import { sourceName } from "../compiler/compile";
import { diskPath, namesIn } from "../compiler/files";

export type LineFinder = (file: string, line: number) => number;

const lineDirective = /^\s*#\s*(?:line\s+)?(\d+)(?:\s+"((?:\\.|[^"])*)")?/;

function keyOf(file: string, line: number): string {
  return `${namesIn(file).join("/")}:${line}`;
}

/** `files` are the program's text and those that it includes. An unknown place is line 0. */
export function lineFinder(files: SourceFile[]): LineFinder {
  const lines = new Map<string, number>();
  let before = 0;
  for (const [index, file] of files.entries()) {
    let [name, number] = [index === 0 ? sourceName : file.path, 1];
    for (const [at, text] of withoutComments(file.text).split("\n").entries()) {
      lines.set(keyOf(name, number++), before + at + 1);
      const [, given, givenName] = lineDirective.exec(text) ?? [];
      name = givenName?.replace(/\\(.)/g, "$1") ?? name;
      number = given === undefined ? number : Number(given);
    }
    before += lineCount(file);
  }
  return (file, line) => lines.get(keyOf(diskPath(file), line)) ?? 0;
}
