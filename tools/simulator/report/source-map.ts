// A driver gets a program as one text with no name. This finds the files that the text came from.
import type { SourceFile } from "../base/source";
import type { Line } from "./format";
import { linesOf } from "./rows";

/** A line of the program. `file` is null until it is found. */
type Sought = Omit<Line, "file"> & { file: string | null };

/** A shorter text could be found by chance. */
const shortestMatch = 12;

const lineDirective = /^\s*#\s*line\s+(\d+)\s*(?:"((?:\\.|[^"\\])*)")?/;

/** With no carriage returns, zero bytes or byte order marks, in which two copies may differ. */
function plain(text: string): string {
  return text.replace(/[\r\0\uFEFF]/g, "");
}

function lineBreaks(text: string): number {
  return text.split("\n").length - 1;
}

function isMissing({ file, text }: Sought): boolean {
  return file === null && text.trim() !== "";
}

/** `before` lines of the file come before the first of `run`. */
function assign(run: Sought[], file: SourceFile, before: number): void {
  run.forEach((line, i) => Object.assign(line, { file: file.path, number: before + i + 1 }));
}

/** Where two files fit the same lines, the longer one wins, and then the earlier one. */
function findWholeFiles(lines: Sought[], known: SourceFile[]): void {
  let unclaimed = lines.map(({ text }) => text).join("\n");
  for (const file of [...known].sort((a, b) => b.text.length - a.text.length)) {
    const text = file.text.trim();
    const at = text.length < shortestMatch ? -1 : unclaimed.indexOf(text);
    if (at >= 0) {
      const first = lineBreaks(unclaimed.slice(0, at));
      const before = lineBreaks(file.text.slice(0, file.text.indexOf(text)));
      assign(lines.slice(first, first + lineBreaks(text) + 1), file, before);
      unclaimed = unclaimed.replace(text, text.replace(/[^\n]/g, "\0"));
    }
  }
}

/** How many lines of `file` come before those that hold `wanted`, one in each; or -1. */
function findRun(wanted: string[], file: SourceFile): number {
  if (wanted.join("").length < shortestMatch || !file.text.includes(wanted[0] ?? "")) {
    return -1;
  }
  const host = file.text.split("\n");
  return host.findIndex((_, at) => wanted.every((part, i) => (host[at + i] ?? "").includes(part)));
}

/** Looks for each run of lines that is left, in a raw string or in one string for each line. */
function findInHostCode(lines: Sought[], known: SourceFile[]): void {
  for (let first = 0; first < lines.length; ) {
    let end = first + 1;
    if (isMissing(lines[first] as Sought)) {
      while (lines[end]?.file === null) {
        end++;
      }
      const run = lines.slice(first, end);
      const wanted = run.map(({ text }) => text.trim());
      const host = known.find((file) => findRun(wanted, file) >= 0);
      if (host) {
        assign(run, host, findRun(wanted, host));
      }
    }
    first = end;
  }
}

/** A line that is in no known file takes the name and number that `#line` gives it. */
function followLineDirectives(lines: Sought[]): void {
  let next: Omit<Sought, "text"> = { file: null, number: 1 };
  for (const line of lines) {
    if (line.file === null) {
      Object.assign(line, next);
    }
    const [, number, name] = lineDirective.exec(line.text) ?? [];
    const file = name?.replace(/\\(.)/g, "$1") ?? next.file;
    next = { file, number: number === undefined ? next.number + 1 : Number(number) };
  }
}

function seek(program: SourceFile, known: SourceFile[]): Sought[] {
  const lines = linesOf([program]).map(({ number, text }) => {
    return { file: null, number, text: plain(text) };
  });
  const candidates = known.map(({ path, text }) => ({ path, text: plain(text) }));
  findWholeFiles(lines, candidates);
  findInHostCode(lines, candidates);
  followLineDirectives(lines);
  return lines;
}

/** True if each line of `program` that holds anything has a file. */
export function isFound(program: SourceFile, known: SourceFile[]): boolean {
  return !seek(program, known).some(isMissing);
}

/**
 * The same lines as in `files`, with the first file cut into the pieces of `known` that it was made
 * from. A line that is found nowhere keeps that file's path, unless it is blank.
 */
export function placed([program, ...included]: SourceFile[], known: SourceFile[]): SourceFile[] {
  const pieces: SourceFile[] = [];
  let expected = 0;
  for (const { file, number, text } of program ? seek(program, known) : []) {
    const path = file ?? program?.path ?? "";
    const last = pieces.at(-1);
    const isGap = file === null && text.trim() === "";
    if (last && (isGap || (last.path === path && number === expected))) {
      last.text += `${text}\n`;
    } else {
      pieces.push({ path, text: `${text}\n`, firstLine: number });
    }
    expected = number + 1;
  }
  return [...pieces, ...included];
}
