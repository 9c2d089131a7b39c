// The page that `--html` writes: one file with the viewer's script, its style and its contents.
import { existsSync, readFileSync } from "node:fs";
import { Refusal } from "../simulator/base/refusal";
import type { Trace } from "../simulator/report/format";
import type { KernelRecord } from "../simulator/report/kernel";
import { pack } from "./viewer/contents";

declare const STEPS_BUILD: string;

const title = "What a GPU would make of these kernels";

function bundled(name: string): string {
  const path = `${STEPS_BUILD}/tools/inspect/${name}`;
  if (!existsSync(path)) {
    throw new Refusal("unsupported", "The viewer for --html is missing. Build the course again.");
  }
  return readFileSync(path, "utf8");
}

/** `kernels` are those of the trace. */
export function pageOf(trace: Trace, kernels: KernelRecord[]): string {
  const steps = kernels.map(({ files, faults, profile, replay }) => {
    const isChild = profile.kernel.includes("_block_invoke");
    return { files, isFaulty: faults.length > 0, isChild, replay };
  });
  // With no "<" in it, no source text can end the script.
  const json = pack({ trace, steps }).replaceAll("<", "\\u003c");
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>
${["viewer.css", "views.css", "uncut.css", "page.css"].map(bundled).join("")}</style>
</head>
<body>
<h1>${title}</h1>
<main id="viewer"><noscript>This report needs JavaScript.</noscript></main>
<script id="contents" type="application/json">${json}</script>
<script>
${bundled("viewer.js")}</script>
</body>
</html>
`;
}
