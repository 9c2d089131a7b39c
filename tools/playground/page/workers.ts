// The page's two workers. They are apart so that a run can be ended without losing Clang.
import { Refusal } from "../../simulator/base/refusal";
import type { Compiled } from "../../simulator/compiler/compile";
import { keyOf } from "../../simulator/compiler/key";
import type { CompilerService } from "../worker/compiler";
import type { SimulatorService } from "../worker/simulator";
import { built } from "./built";
import { Remote } from "./remote";
import { textOf } from "./scripts";

const runSeconds = 60;
const compileSeconds = 20;
const keptResults = 20;
const largestSource = 1 << 20;

/** `fraction` is given when it is known how much is done. */
export type Progress = (doing: string, fraction?: number) => void;

export const simulator = new Remote<SimulatorService>({
  title: "The simulator",
  script: "simulator-worker.js",
  seconds: runSeconds,
  tooSlow:
    `The run was stopped after ${runSeconds} seconds. ` +
    "Look for an endless loop, or make the launch smaller.",
  graceSeconds: 0,
});

/** Clang goes on loading after Stop, and the next run takes over the progress bar. */
let showLoading: Progress = () => undefined;

async function loadClang() {
  const total = built.clang.reduce((sum, part) => sum + part.size, 0);
  let loaded = 0;
  const report = () => {
    const megabytes = (bytes: number) => Math.round(bytes / 1e6);
    showLoading(`Loading Clang: ${megabytes(loaded)} of ${megabytes(total)} MB`, loaded / total);
  };
  const pieces = [];
  for (const [i, part] of built.clang.entries()) {
    report();
    // The next part is on its way meanwhile. Its own turn reports its failure.
    textOf((built.clang[i + 1] ?? part).script).catch(() => undefined);
    pieces.push({ file: part.file, base64: await textOf(part.script) });
    loaded += part.size;
  }
  showLoading("Starting Clang");
  return { name: "start", value: pieces };
}

const compiler = new Remote<CompilerService>(
  {
    title: "The compiler",
    script: "compiler-worker.js",
    seconds: compileSeconds,
    tooSlow:
      `The compiler was stopped after ${compileSeconds} seconds. ` +
      "Look for a macro or an array that grows very large.",
    graceSeconds: 3,
  },
  loadClang,
);

const results = new Map<string, Compiled>();

/** Without `progress` it works unseen, and leaves the progress bar to a run. */
export async function compile(
  source: string,
  options: string[],
  signal: AbortSignal,
  progress?: Progress,
): Promise<Compiled> {
  if (new Blob([source]).size > largestSource) {
    throw new Refusal("too-large", "The text is past the limit of 1 MiB.");
  }
  const key = keyOf(source, options);
  let result = results.get(key);
  if (!result) {
    showLoading = progress ?? showLoading;
    progress?.("Starting Clang");
    await compiler.ready(signal);
    progress?.("Compiling");
    result = await compiler.call("compile", { source, options }, signal);
    results.set(key, result);
    for (const old of [...results.keys()].slice(0, -keptResults)) {
      results.delete(old);
    }
  }
  return result;
}
