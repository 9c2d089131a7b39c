// Makes one launch under the native inspector, and compares its trace with the playground's.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "../../../tools/simulator/analysis/inspect";
import { rangeOf } from "../../../tools/simulator/analysis/range";
import { fixed } from "../../../tools/simulator/base/words";
import type { Argument, Launch } from "../../../tools/simulator/engine/launch";
import type { Module } from "../../../tools/simulator/ir/module";
import type { Trace } from "../../../tools/simulator/report/format";
import { traceOf } from "../../../tools/simulator/report/trace";

const inspector = fileURLToPath(new URL("../../../build/bin/inspect", import.meta.url));

export interface Case {
  source: string;
  options?: string[];
  launch: Launch;
  warp?: number;
}

function describeArgument(argument: Argument, { buffers }: Launch): string {
  if (argument.kind === "local") {
    return `<size=${argument.size} uchar>`;
  }
  const bytes = argument.kind === "value" ? argument.bytes : buffers[argument.buffer ?? -1];
  return bytes ? `<size=${bytes.length} uchar> ${bytes.join(" ")}` : "<null>";
}

/** The launch as a file for Oclgrind's program `oclgrind-kernel`. */
function describeLaunch(launch: Launch): string {
  const { global, group } = rangeOf(launch);
  const words = launch.arguments.map((argument) => describeArgument(argument, launch));
  return ["k.cl", launch.kernel, global.join(" "), group.join(" "), ...words, ""].join("\n");
}

function runInspector({ source, options = [], launch, warp = 32 }: Case) {
  const folder = mkdtempSync(join(tmpdir(), "steps-costs-"));
  try {
    writeFileSync(join(folder, "k.cl"), source);
    writeFileSync(join(folder, "k.sim"), describeLaunch(launch));
    const script = 'OCLGRIND_BUILD_OPTIONS="$OCLGRIND_BUILD_OPTIONS $*" exec oclgrind-kernel k.sim';
    const command = ["sh", "-c", script, "sh", ...options];
    const words = ["--warp", String(warp), "--html", "k.html", "--", ...command];
    const env = { ...process.env, OCLGRIND_NUM_THREADS: "1" };
    const run = spawnSync(inspector, words, { cwd: folder, env, encoding: "utf8" });
    const page = existsSync(join(folder, "k.html")) ? readFileSync(join(folder, "k.html")) : "";
    const json = /<script id="trace"[^>]*>(.*)<\/script>/.exec(page.toString())?.[1];
    return { status: run.status, output: run.stdout + run.stderr, json };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Why the tests that need the inspector are skipped, or false. */
export function withoutInspector(): string | false {
  if (!existsSync(inspector)) {
    return "build/bin/inspect has not been built";
  }
  const launch = { kernel: "k", global: [1], group: [1], arguments: [], buffers: [] };
  const { status, output } = runInspector({ source: "kernel void k() {}\n", launch });
  return status === 77 && output.trim();
}

export function nativeTrace(given: Case): Trace {
  const { json, output } = runInspector(given);
  assert.ok(json !== undefined, output);
  return JSON.parse(json) as Trace;
}

export function ownTrace(module: Module, { source, launch, warp }: Case): Trace {
  const { profile } = inspect(module, launch, { warp });
  return traceOf(profile, [{ path: "k.cl", text: source }], "");
}

/** As the inspector writes a mean, which is at least 1. */
function sixDigits(mean: number): number {
  return Number(fixed(mean, 5 - Math.floor(Math.log10(mean))));
}

/** All that a trace says of its one kernel, as lines of text. */
function factsOf({ kernels }: Trace): string[] {
  return kernels.flatMap(({ title, warp, summary, lines, sites, findings }) => [
    `kernel ${title}, warps of ${warp}`,
    ...summary.map((sentence) => `summary: ${sentence}`),
    ...lines.map(({ number, text }, i) => `text ${i}: ${number} ${text}`),
    ...sites.flatMap(({ line, access, array, requests, lanes, cost, ideal, samples }, i) => {
      const means = [lanes, cost, ideal].map(sixDigits).join();
      const name = `line ${line + 1} ${access} ${array}`;
      return [
        `site ${i}: ${name}: ${requests},${means}`,
        ...samples.map((sample, n) => `sample ${n}: ${name}: ${JSON.stringify(sample)}`),
      ];
    }),
    ...findings.map((finding, i) => `finding ${i}: ${JSON.stringify(finding)}`),
  ]);
}

/** What one trace says and the other does not. */
export function differences(native: Trace, own: Trace): string[] {
  const [theirs, ours] = [new Set(factsOf(native)), new Set(factsOf(own))];
  return [
    ...[...theirs].filter((fact) => !ours.has(fact)).map((fact) => `inspector:  ${fact}`),
    ...[...ours].filter((fact) => !theirs.has(fact)).map((fact) => `playground: ${fact}`),
  ];
}
