// Finds on the disk the files that a program includes. Clang itself sees only what it is handed.
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { SourceFile } from "../base/source";
import { includeDirective } from "./files";

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export class Includes {
  readonly files: SourceFile[] = [];

  /** `folders` are absolute, and in the order of the search. */
  constructor(readonly folders: string[]) {}

  /** Adds all that `text` names, and all that those name, even where an `#if` leaves it out. */
  addNamedIn(text: string, beside: string[] = []): void {
    for (const [, , , name = ""] of text.matchAll(includeDirective)) {
      this.add(name, beside);
    }
  }

  /** Adds each file that `name` may mean, since the choice is Clang's. */
  add(name: string, beside: string[]): void {
    for (const path of [...beside, ...this.folders].map((folder) => resolve(folder, name))) {
      if (!this.files.some((file) => file.path === path) && isFile(path)) {
        const text = new TextDecoder().decode(readFileSync(path));
        this.files.push({ path, text });
        this.addNamedIn(text, [dirname(path)]);
      }
    }
  }
}
