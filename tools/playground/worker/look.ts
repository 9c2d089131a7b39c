// Runs one launch, and gathers all that the page shows of it.
import type { Trace } from "../../inspect/viewer/trace";
import { inspect } from "../analysis/inspect";
import { traceOf } from "../analysis/trace";
import type { Example, SourceFile, Trial } from "../content/formats";
import type { Module } from "../ir/module";
import { parse } from "../ir/parse";
import { compareWithRuntime } from "../judge/example";
import { describeFaults, faultLines } from "../judge/faults";
import { isBuffer, product, warpOf } from "../judge/launch";
import type { Outcome } from "../simulator/events";
import type { Launch } from "../simulator/launch";
import type { ShownBuffer } from "../views/buffers";

export interface Run {
  ir: string;
  files: SourceFile[];
  launch: Launch;
  reversed?: boolean;
  /** One of these knows what the buffers should hold. */
  trial?: Trial;
  example?: Example;
}

export interface Look {
  finished: boolean;
  faults: string;
  lines: number[];
  /** From the real runtime's result; empty if there is none. */
  difference: string;
  printed: string;
  buffers: ShownBuffer[];
  trace: Trace;
}

function shownBuffers(run: Run, module: Module, outcome: Outcome, differs: boolean): ShownBuffer[] {
  const { launch, trial, example } = run;
  const parameters = module.routines.get(launch.kernel)?.parameters ?? [];
  return launch.buffers.map((before, index) => {
    const users = parameters.filter((_, place) => {
      const argument = launch.arguments[place];
      return argument?.kind === "buffer" && argument.buffer === index;
    });
    const known = trial?.arguments.filter(isBuffer)[index];
    const fitsRange = launch.global.length === 2 && before.length % product(launch.global) === 0;
    return {
      name: users.map((parameter) => parameter.name).join("/"),
      type: known?.type ?? users[0]?.spelling ?? "uchar*",
      before,
      after: outcome.buffers[index] ?? before,
      // Floats may rightly differ a little from the runtime's, and are then not marked as wrong.
      expected: known?.expected ?? (differs ? example?.expected[index] : undefined),
      anyOrder: known?.anyOrder,
      cols: known?.cols || (fitsRange ? launch.global[0] : undefined),
    };
  });
}

export function look(run: Run): Look {
  const { files, launch, reversed, example } = run;
  const module = parse(run.ir);
  const warp = run.trial && warpOf(launch);
  const { outcome, profile } = inspect(module, launch, { warp, reversed });
  const faults = describeFaults(outcome.faults, files);
  const canCompare = example && !example.faulty && outcome.finished;
  const difference = canCompare ? compareWithRuntime(example, module, outcome) : "";
  return {
    finished: outcome.finished,
    faults,
    lines: faultLines(outcome.faults, files),
    difference,
    printed: outcome.printed,
    buffers: shownBuffers(run, module, outcome, difference !== ""),
    trace: traceOf(profile, files, faults),
  };
}
