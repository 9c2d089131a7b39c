// The licences of the packages whose code is in the playground's scripts.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./files";

const read = (...path: string[]) => readFileSync(join(root, ...path), "utf8");

/** This package has no file with its licence. TypeScript's is the plain Apache License. */
function clangLicence(): string {
  return [
    "Clang and LLVM, compiled to WebAssembly by YoWASP: https://github.com/YoWASP/clang",
    "LLVM is under the Apache License 2.0 with LLVM Exceptions: https://llvm.org/LICENSE.txt",
    "The package's README gives the Apache License 2.0, and its package.json the ISC License.",
    "Its script includes nanotar, under the MIT License: https://github.com/unjs/nanotar",
    read("node_modules/typescript/LICENSE.txt"),
  ].join("\n");
}

function licenceOf(name: string): string {
  if (name === "@yowasp/clang") {
    return clangLicence();
  }
  const files = readdirSync(join(root, "node_modules", name));
  const file = files.find((each) => /^licen[cs]e/i.test(each));
  if (!file) {
    throw new Error(`The package ${name} has no licence to ship with the playground`);
  }
  return read("node_modules", name, file);
}

/** `inputs` are the files that went into the scripts. */
export function licences(inputs: string[]): string {
  const names = inputs.flatMap((path) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  const sections = [...new Set(names)].sort().map((name) => {
    const { version } = JSON.parse(read("node_modules", name, "package.json")) as {
      version: string;
    };
    return `${"=".repeat(80)}\n${name} ${version}\n\n${licenceOf(name).trim()}\n`;
  });
  return ["The playground includes this software.\n", ...sections].join("\n");
}
