// Starts Clang's package under Node, in a fraction of the time that its own start takes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Command } from "@yowasp/clang";

interface Resources {
  modules(): Record<string, WebAssembly.Module>;
  filesystem(): unknown;
}

/** What the package defines and does not export. Its release is pinned. */
interface Internals {
  Application: new (resources: Resources, instantiate: unknown, name: string) => { run: Command };
  instantiate: unknown;
  unpackTarFilesystem: (archive: ArrayBufferLike) => { include: Record<string, Uint8Array> };
}

/**
 * A compile uses a small part of Clang, and only briefly. To translate the rest, or to optimise
 * any of it, would take several times as long as the compile.
 */
const quickStart = [
  ...["--wasm-lazy-compilation", "--wasm-lazy-validation"],
  ...["--no-wasm-tier-up", "--no-wasm-dynamic-tiering"],
];

const header = "opencl-c-base.h";

/**
 * Gives what the package in `folder` exports as `runLLVM`. That function loads 100 MB through web
 * streams, which copy it several times. This one is handed the files.
 */
export async function startClang(folder: string): Promise<Command> {
  quickStart.forEach(setFlagsFromString);
  const read = (name: string) => readFileSync(join(folder, "gen", name));
  const exports = "\nexport { Application, instantiate, unpackTarFilesystem };";
  const script = Buffer.concat([read("bundle.js"), Buffer.from(exports)]).toString("base64");
  const { Application, instantiate, unpackTarFilesystem } = (await import(
    `data:text/javascript;base64,${script}`
  )) as Internals;

  const names = ["", "2", "3", "4"].map((number) => `llvm.core${number}.wasm`);
  const resources: Resources = {
    modules: () =>
      Object.fromEntries(names.map((name) => [name, new WebAssembly.Module(read(name))])),
    // The browser too gets only this header.
    filesystem() {
      const { include } = unpackTarFilesystem(read("llvm-resources.tar").buffer);
      return { usr: { include: { [header]: include[header] } } };
    },
  };
  const llvm = new Application(resources, instantiate, "yowasp-llvm");
  return llvm.run.bind(llvm);
}
