// The compiler under Node. It keeps its recent results on the disk, since Clang is slow to start.
import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import type * as Clang from "@yowasp/clang";
import { type Compiled, compilerOf } from "./compile";
import type { Headers } from "./files";
import { Includes } from "./includes";
import { fixedArguments, prelude, readOptions } from "./options";

/** The checkout and the build's folder. Only a script that CMake has bundled has them. */
declare const STEPS_ROOT: string | undefined, STEPS_BUILD: string | undefined;

const root =
  typeof STEPS_ROOT === "string" ? STEPS_ROOT : fileURLToPath(new URL("../../..", import.meta.url));
const build = typeof STEPS_BUILD === "string" ? STEPS_BUILD : join(root, "build");
const clangFolder = join(root, "node_modules/@yowasp/clang");
const cache = join(build, "simulator/compiled");
const mostKept = 2000;

const release = fs.readFileSync(join(clangFolder, "package.json"), "utf8");

/**
 * A compile uses a small part of Clang, and only briefly. To translate the rest, or to optimise
 * any of it, would take several times as long as the compile.
 */
const quickStart = [
  ...["--wasm-lazy-compilation", "--wasm-lazy-validation"],
  ...["--no-wasm-tier-up", "--no-wasm-dynamic-tiering"],
];

async function loadClang(): Promise<typeof Clang> {
  quickStart.forEach(setFlagsFromString);
  // Node.js 18 changes the protection of its memory around each function that it translates, which
  // takes longer than the compile. Node.js 20 no longer does that, and does not know the flag.
  if (parseInt(process.versions.node) < 20) {
    setFlagsFromString("--no-wasm-write-protect-code-memory");
  }
  return (await import(pathToFileURL(join(clangFolder, "gen/bundle.js")).href)) as typeof Clang;
}

function recall(file: string): Compiled | null {
  try {
    return JSON.parse(fs.readFileSync(file, "utf8")) as Compiled;
  } catch {
    return null;
  }
}

function keep(file: string, compiled: Compiled): void {
  const unfinished = join(cache, randomUUID());
  try {
    if (fs.existsSync(cache) && fs.readdirSync(cache).length > mostKept) {
      fs.rmSync(cache, { recursive: true });
    }
    fs.mkdirSync(cache, { recursive: true });
    fs.writeFileSync(unfinished, JSON.stringify(compiled));
    fs.renameSync(unfinished, file);
  } catch {
    // A cache that cannot be written costs only time.
  }
}

/** For a program whose included files are at hand, such as one from a binary. */
export async function compileWith(
  source: string,
  options: string[],
  headers?: Headers,
): Promise<Compiled> {
  const given = [release, fixedArguments, prelude, readOptions(options), headers, source];
  const file = join(cache, createHash("sha256").update(JSON.stringify(given)).digest("hex"));
  let compiled = recall(file);
  if (!compiled) {
    compiled = await compilerOf((await loadClang()).runLLVM)(source, options, headers);
    keep(file, compiled);
  }
  return compiled;
}

/** With `folder`, the program's current one, `#include` finds files there and where `-I` says. */
export async function compile(
  source: string,
  options: string[] = [],
  folder?: string,
): Promise<Compiled> {
  const read = readOptions(options);
  if (folder === undefined || "refusal" in read) {
    return compileWith(source, options);
  }
  const includes = new Includes([...read.folders, "."].map((each) => resolve(folder, each)));
  const { files, folders } = includes;
  includes.addNamedIn(source);
  for (;;) {
    const count = files.length;
    // The folder stays out of the cache's key unless it matters.
    const compiled = await compileWith(source, options, count > 0 ? { files, folders } : undefined);
    // A name that a macro makes is known only once Clang has missed it.
    const [, includer = "", name] =
      /^(.*):\d+:\d+: fatal error: '(.*)' file not found/m.exec(compiled.log) ?? [];
    if (name !== undefined) {
      includes.add(name, [dirname(resolve(folder, includer))]);
    }
    if (files.length === count) {
      return count > 0 ? { ...compiled, included: files } : compiled;
    }
  }
}
