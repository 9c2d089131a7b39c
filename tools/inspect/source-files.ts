// Searching the disk for the files that a program's kernels came from.
import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join, relative, resolve } from "node:path";
import type { SourceFile } from "../simulator/base/source";
import { isFound } from "../simulator/report/source-map";

declare const STEPS_ROOT: string;
declare const STEPS_BUILD: string;

const kernelCode = [".cl", ".ocl", ".clh"];
const hostCode = [".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".py", ".rs"];

/** For each starting point, so that a run in a home folder does not search all of it. */
const mostEntries = 20_000;
const mostFiles = 1_000;
const largestFile = 1024 * 1024;

/** The search passes over whatever is not there, or may not be read. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Relative if it lies under the current folder. */
export function shown(path: string): string {
  const fromHere = relative(".", path);
  return fromHere.startsWith("../") ? resolve(path) : fromHere;
}

function isWorthEntering(entry: Dirent): boolean {
  return entry.isDirectory() && !/^(\..*|node_modules|CMakeFiles)$/.test(entry.name);
}

/** The nearest first, and otherwise by name. */
function filesBelow(root: string, extensions: string[]): string[] {
  if (ifReadable(() => statSync(root).isFile())) {
    return [root];
  }
  const files: string[] = [];
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    const entries = ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (++seen > mostEntries || files.length === mostFiles) {
        return files;
      }
      if (isWorthEntering(entry)) {
        folders.push(join(folder, entry.name));
      } else if (extensions.includes(extname(entry.name))) {
        files.push(join(folder, entry.name));
      }
    }
  }
  return files;
}

function startingPoints([program = "", ...words]: string[]): string[] {
  const named = words.map((word) => word.replace(/^-[^=]*=/, ""));
  const folder = ifReadable(() => dirname(realpathSync(program)));
  const kernels = join(STEPS_ROOT, "kernels");
  // A chapter runs the course's kernels, whatever copies the reader has made.
  const isChapter = folder === ifReadable(() => realpathSync(join(STEPS_BUILD, "bin")));
  const around = folder === undefined ? [] : [folder, dirname(folder)];
  return [...named, ...(isChapter ? [kernels] : []), ".", ...around, kernels];
}

function read(path: string): string | undefined {
  const status = statSync(path);
  return status.isFile() && status.size <= largestFile ? readFileSync(path, "utf8") : undefined;
}

/**
 * The files in and below: what `command` names, the current folder, the folder above the program's
 * own, and the course's kernels/. It stops when every line of `programs` is found.
 */
export function searchFor(programs: SourceFile[], command: string[]): SourceFile[] {
  const known = new Map<string, SourceFile>();
  for (const extensions of [kernelCode, hostCode]) {
    for (const point of startingPoints(command)) {
      const before = known.size;
      for (const path of filesBelow(point, extensions).map(shown)) {
        const text = known.has(path) ? undefined : ifReadable(() => read(path));
        if (text !== undefined) {
          known.set(path, { path, text });
        }
      }
      const files = [...known.values()];
      if (known.size > before && programs.every((program) => isFound(program, files))) {
        return files;
      }
    }
  }
  return [...known.values()];
}
