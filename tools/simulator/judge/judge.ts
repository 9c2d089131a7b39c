// The verdict on an answer to a kernel exercise, for the checker and for the playground.
import { Refusal } from "../base/refusal";
import type { SourceFile } from "../base/source";
import { excerpt, paragraphs, quote } from "../base/text";
import { counted } from "../base/words";
import type { Compiled } from "../compiler/compile";
import { diagnosticsOf } from "../compiler/diagnostics";
import type { Module } from "../ir/module";
import { parse } from "../ir/parse";
import { describeEncoding, describeOddSpaces, doesNotCompile } from "./advice";
import { type Attempt, attempt } from "./attempt";
import { compiledFor } from "./builds";
import { attemptDesign } from "./design";
import { describeWrongSignature } from "./signature";
import { type Task, isPlanned, labelOf } from "./trial";
import type { Mistake, Verdict } from "./verdict";

export type { Verdict };

export interface Options {
  /** Of the answer, as messages quote it. The default is the exercise's name with ".cl". */
  path?: string;
  /** Is told of each trial as it starts. */
  onTrial?: (label: string) => void;
}

function describePrinted(attempts: Attempt[]): string {
  const printed = attempts.map((each) => each.printed).join("");
  return printed.trim() === "" ? "" : `It printed:\n${excerpt(printed, 20)}`;
}

function describePass(attempts: Attempt[]): string {
  const partial = attempts.filter((each) => each.isPartial).length;
  return (
    `Right in ${counted(attempts.length, "trial")} on the simulator` +
    (partial === 0 ? ".\n" : `, which ran ${partial} of the largest only in part.\n`) +
    "It found no bad address, race or divergent barrier.\n" +
    (attempts.filter((each) => each.costs).at(-1)?.costs ?? "")
  );
}

/** The program, or why it cannot be tried. */
function load(task: Task, files: SourceFile[], { ir, log }: Compiled): Module | Mistake {
  if (ir === null) {
    const errors = diagnosticsOf(log).filter(({ severity }) => severity === "error");
    const lines = [...new Set(errors.map(({ line }) => line))];
    return { message: doesNotCompile(files, log), lines };
  }
  const module = parse(ir, files);
  const message = describeOddSpaces(files, log) || describeWrongSignature(task, module);
  return message === "" ? module : { message, lines: [] };
}

function runTrials(task: Task, files: SourceFile[], all: Compiled[], options: Options): Verdict {
  const attempts: Attempt[] = [];
  const loaded = new Map<Compiled, Module>();
  for (const [index, trial] of task.trials.entries()) {
    const label = labelOf(trial);
    const compiled = compiledFor(task, all, trial);
    const module = loaded.get(compiled) ?? load(task, files, compiled);
    if ("message" in module) {
      const opening = index === 0 ? "" : `The trial with ${label} could not start.`;
      const message = paragraphs([opening, module.message]);
      return { ...module, status: "fail", message, trial: null };
    }
    loaded.set(compiled, module);
    options.onTrial?.(label);
    const attemptOne = isPlanned(trial) ? attemptDesign : attempt;
    const latest = attemptOne({ task, files, module }, { ...trial, label });
    attempts.push(latest);
    if (latest.mistake) {
      const message = paragraphs([describePrinted(attempts), latest.mistake.message]);
      return { ...latest.mistake, status: "fail", message, trial: index, run: latest.run };
    }
  }
  const message = paragraphs([describePrinted(attempts), describePass(attempts)]);
  const withTarget = task.trials.findIndex(({ target, time }) => target ?? time);
  const best = Math.max(0, withTarget);
  return { status: "pass", message, lines: [], trial: best, run: attempts[best]?.run };
}

/** `compiled` is what `compileAnswer` made of `source`. */
export function judge(
  task: Task,
  source: string,
  compiled: Compiled[],
  options: Options = {},
): Verdict {
  const unreadable = describeEncoding(source);
  if (unreadable !== "") {
    return { status: "fail", message: unreadable, lines: [], trial: null };
  }
  const files = [{ path: options.path ?? `${task.name}.cl`, text: source }];
  try {
    return runTrials(task, files, compiled, options);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    const reason = `${error.message}\n${quote(files, error.line)}`;
    const message = `The simulator cannot judge this answer.\n\n${reason}`;
    return { status: "refused", message, lines: error.line > 0 ? [error.line] : [], trial: null };
  }
}
