// The compiler for the book's builder and the tests. It keeps each result, since Clang is slow.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { type Compile, type Compiled, compilerOf } from "./compile";

const root = new URL("../../../", import.meta.url);
const cache = new URL("build/simulator/compiled/", root);

/** A new release of Clang, or a change to its options, makes every kept result stale. */
const version = [
  "node_modules/@yowasp/clang/package.json",
  "tools/simulator/compiler/compile.ts",
  "tools/simulator/compiler/options.ts",
]
  .map((file) => readFileSync(new URL(file, root), "utf8"))
  .join();

export const compile: Compile = async (source, options = []) => {
  const key = createHash("sha256").update(JSON.stringify([version, source, options])).digest("hex");
  const file = new URL(`${key}.json`, cache);
  if (!existsSync(file)) {
    const { runLLVM } = await import("@yowasp/clang");
    const compiled = await compilerOf(runLLVM)(source, options);
    const unfinished = new URL(randomUUID(), cache);
    mkdirSync(cache, { recursive: true });
    writeFileSync(unfinished, JSON.stringify(compiled));
    renameSync(unfinished, file);
  }
  return JSON.parse(readFileSync(file, "utf8")) as Compiled;
};
