// The page that `--html` writes: one file with the viewer's script, its style and a trace.
import { existsSync, readFileSync } from "node:fs";
import { Refusal } from "../simulator/base/refusal";
import type { Trace } from "../simulator/report/format";

declare const STEPS_BUILD: string;

const title = "What a GPU would make of these kernels";

function bundled(name: string): string {
  const path = `${STEPS_BUILD}/tools/inspect/${name}`;
  if (!existsSync(path)) {
    throw new Refusal("unsupported", "The viewer for --html is missing. Build the course again.");
  }
  return readFileSync(path, "utf8");
}

export function pageOf(trace: Trace): string {
  // With no "<" in it, no source text can end the script.
  const json = JSON.stringify(trace).replaceAll("<", "\\u003c");
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>
body { font: 1rem/1.45 system-ui, sans-serif; margin: 1rem auto; max-width: 96rem; padding: 0 1rem; }
h1 { font-size: 1.6rem; margin: 0 0 0.75rem; }
${bundled("viewer.css")}</style>
</head>
<body>
<h1>${title}</h1>
<main id="viewer"><noscript>This report needs JavaScript.</noscript></main>
<script id="trace" type="application/json">${json}</script>
<script>
${bundled("viewer.js")}</script>
</body>
</html>
`;
}
