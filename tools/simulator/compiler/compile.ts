// OpenCL C to LLVM IR as text, with Clang. The page and Node each bring their own way to run it.
import type { Command } from "@yowasp/clang";
import type { SourceFile } from "../base/source";
import { clangPath, diskPath, type Headers, treeOf } from "./files";
import { fixedArguments, readOptions } from "./options";

/** What Clang calls the text that it is given. */
export const sourceName = "input.cl";

export interface Compiled {
  /** Null if the source does not compile. */
  ir: string | null;
  /** Clang's own errors and warnings. */
  log: string;
  /** The files on the disk that the source may include. */
  included?: SourceFile[];
}

/** `options` are a program's build options, already split into words. */
export type Compile = (source: string, options?: string[], headers?: Headers) => Promise<Compiled>;

/** Gathers what Clang writes to a stream, which comes a few bytes at a time. */
function gatherer() {
  const bytes: number[] = [];
  return {
    write: (part: Uint8Array | null) => part?.forEach((byte) => bytes.push(byte)),
    text: () => new TextDecoder().decode(Uint8Array.from(bytes)),
  };
}

/** `llvm` is the package's `runLLVM`. */
export function compilerOf(llvm: Command): Compile {
  return async (source, options = [], headers = { files: [], folders: [] }) => {
    const read = readOptions(options);
    if ("refusal" in read) {
      return { ir: null, log: `error: ${read.refusal}\n` };
    }
    const added = [...read.added, ...headers.folders.map((folder) => `-I${clangPath(folder)}`)];
    const [output, errors] = [gatherer(), gatherer()];
    try {
      // Not to a file, since the package copies a whole file for each of those small writes.
      await llvm(
        ["clang", ...fixedArguments, ...added, sourceName, "-o", "-"],
        treeOf({ path: sourceName, text: `${source}\n` }, headers),
        { stdout: output.write, stderr: errors.write, fetchProgress: () => undefined },
      );
      return { ir: output.text(), log: diskPath(errors.text()) };
    } catch (error) {
      const log = diskPath(errors.text());
      if (error instanceof Error && "code" in error && log !== "") {
        return { ir: null, log };
      }
      // The browser's stack has run out, in Chromium's words or in Firefox's.
      if (error instanceof Error && /call stack|too much recursion/.test(error.message)) {
        return { ir: null, log: `${log}error: An expression is too long for the compiler.\n` };
      }
      throw error;
    }
  };
}
