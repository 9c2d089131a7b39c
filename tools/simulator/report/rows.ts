// A launch's counts, joined to its source.
import { joinSites } from "../analysis/counter/sites";
import type { Profile, Site } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import type { Line } from "./format";

/** One site for each line, kind of access and array. */
export function rowsOf(profile: Profile): Site[] {
  return joinSites(profile.sites.map((site) => ({ ...site, place: { ...site.place, column: 0 } })));
}

/** The lines of the program that `files` make, in order. */
export function linesOf(files: SourceFile[]): Line[] {
  return files.flatMap(({ path, text, firstLine = 1 }) =>
    text
      .replace(/\r?\n$/, "")
      .split(/\r?\n/)
      .map((line, i) => ({ file: path, number: firstLine + i, text: line })),
  );
}

/** What the compiler adds by itself has the number 0, and no line. */
export function lineAt(lines: Line[], number: number): Line {
  return lines[number - 1] ?? { file: "<source>", number, text: "" };
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
