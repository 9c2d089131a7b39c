// Writes the playground's page, scripts and styles into a book's folder.
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, type Plugin, build } from "esbuild";
import { compile } from "../../simulator/compiler/node";
import { firstKernel } from "../own/setup";
import type { Built } from "../page/built";
import { packedClang } from "./clang";
import { asScript, root } from "./files";
import { licences } from "./licences";

const sources = join(root, "tools/playground");

/** The book's sheet gives the colours and the bar. Doxygen's, which it imports, are not needed. */
const withoutDoxygen: Plugin = {
  name: "without-doxygen",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^doxygen.*\.css$/ }, ({ path }) => ({ path, namespace: "none" }));
    esbuild.onLoad({ filter: /./, namespace: "none" }, () => ({ contents: "", loader: "css" }));
  },
};

async function bundled(entry: string, options: BuildOptions = {}) {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [join(sources, entry)],
    absWorkingDir: root,
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none",
    metafile: true,
    write: false,
  });
  return { text: outputFiles.map((file) => file.text).join(""), inputs: metafile.inputs };
}

/** Returns the parts, with their addresses from the playground's folder. */
function copyClang(into: string): Built["clang"] {
  const { folder, parts } = packedClang();
  for (const old of readdirSync(into).filter((name) => name.startsWith("clang-"))) {
    rmSync(join(into, old), { recursive: true });
  }
  cpSync(folder, join(into, basename(folder)), { recursive: true });
  return parts.map((part) => ({ ...part, script: `${basename(folder)}/${part.script}` }));
}

export async function bundle(out: string): Promise<void> {
  const folder = resolve(out, "playground");
  mkdirSync(folder, { recursive: true });
  const { ir, log } = await compile(firstKernel);
  if (ir === null) {
    throw new Error(`The playground's first kernel does not compile:\n${log}`);
  }
  const built: Built = { clang: copyClang(folder), firstIr: ir };
  const files = {
    "page.js": await bundled("page/main.ts", { define: { BUILT: JSON.stringify(built) } }),
    "theme.js": await bundled("../book/scripts/theme.ts"),
    "page.css": await bundled("page/page.css", { plugins: [withoutDoxygen] }),
    "simulator-worker.js": await bundled("worker/simulator.ts"),
    "compiler-worker.js": await bundled("worker/compiler.ts", {
      // The package makes its files' addresses from its own. The worker uses only their names.
      define: { "import.meta.url": '"file:///clang/"' },
      external: ["node:*"],
    }),
  };
  for (const [name, { text }] of Object.entries(files)) {
    writeFileSync(join(folder, name), name.endsWith("-worker.js") ? asScript(name, text) : text);
  }
  const inputs = Object.values(files).flatMap((file) => Object.keys(file.inputs));
  writeFileSync(join(folder, "licences.txt"), licences(inputs));
  cpSync(join(root, "docs/theme/logo.svg"), join(folder, "logo.svg"));
  cpSync(join(sources, "page/playground.html"), resolve(out, "playground.html"));
}
