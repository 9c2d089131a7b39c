// The verdict on an answer to a kernel exercise, as the native checker would give it.
import { inspect } from "../analysis/inspect";
import { counted } from "../analysis/words";
import type { Compiled } from "../compiler/compile";
import { diagnosticsOf } from "../compiler/diagnostics";
import type { Exercise, SourceFile, Trial } from "../content/formats";
import type { Module } from "../ir/module";
import { parse } from "../ir/parse";
import { Refusal } from "../simulator/launch";
import { run } from "../simulator/run";
import { doesNotCompile } from "./advice";
import { describeCosts, findCostMistake } from "./costs";
import { launchOf, warpOf } from "./launch";
import { describeWrongSignature } from "./signature";
import { excerpt, paragraphs, quote } from "./text";
import { findValueMistake } from "./values";
import type { Mistake, Verdict } from "./verdict";

export type { Verdict };

interface Answer {
  exercise: Exercise;
  files: SourceFile[];
  module: Module;
}

/** What one trial came to. */
interface Attempt {
  mistake: Mistake | null;
  printed: string;
  /** What a pass should say about this trial. */
  remark: string;
}

function attemptCounted({ exercise, files, module }: Answer, trial: Trial): Attempt {
  const launch = launchOf(trial, exercise.name);
  const parameters = module.routines.get(exercise.name)?.parameters ?? [];
  const { outcome, profile: counts } = inspect(module, launch, { reversed: trial.reversed });
  const profile = { ...counts, warp: warpOf(launch) };
  return {
    mistake:
      findValueMistake(trial, parameters, outcome, files) ?? findCostMistake(trial, profile, files),
    printed: outcome.printed,
    remark: describeCosts(trial, profile),
  };
}

function attemptLarge({ exercise, files, module }: Answer, trial: Trial): Attempt {
  const parameters = module.routines.get(exercise.name)?.parameters ?? [];
  const outcome = run(module, launchOf(trial, exercise.name), [], { reversed: trial.reversed });
  return { mistake: findValueMistake(trial, parameters, outcome, files), printed: "", remark: "" };
}

function verdictOn(exercise: Exercise, trial: Trial | undefined) {
  return {
    launch: trial ? launchOf(trial, exercise.name) : null,
    reversed: trial?.reversed ?? false,
    trial: trial ? exercise.trials.indexOf(trial) : null,
  };
}

function runTrials(answer: Answer, onTrial: (label: string) => void): Verdict {
  const { exercise } = answer;
  const { trials } = exercise;
  let printed = "";
  const withPrinted = (message: string) =>
    paragraphs([printed.trim() === "" ? "" : `It printed:\n${excerpt(printed, 20)}`, message]);
  const remarks: string[] = [];
  for (const trial of trials) {
    onTrial(trial.label);
    const attempt = (trial.deviceOnly ? attemptLarge : attemptCounted)(answer, trial);
    printed += attempt.printed;
    if (attempt.mistake) {
      const { message, lines } = attempt.mistake;
      return { status: "fail", message: withPrinted(message), lines, ...verdictOn(exercise, trial) };
    }
    remarks.push(attempt.remark);
  }
  const summary =
    `Right in ${counted(trials.length, "trial")} on the simulator, which found no bad address, ` +
    `race or divergent barrier.\n${remarks.filter((remark) => remark !== "").at(-1) ?? ""}`;
  const shown = trials.find((trial) => trial.target) ?? trials[0];
  return { status: "pass", message: withPrinted(summary), lines: [], ...verdictOn(exercise, shown) };
}

/** `compiled` is what Clang made of `source`. `onTrial` is told of each trial as it starts. */
export function judge(
  exercise: Exercise,
  source: string,
  compiled: Compiled,
  onTrial: (label: string) => void = () => undefined,
): Verdict {
  const files = [{ path: `${exercise.name}.cl`, text: source }];
  const untried = verdictOn(exercise, undefined);
  if (compiled.ir === null) {
    const errors = diagnosticsOf(compiled.log).filter(({ severity }) => severity === "error");
    const lines = [...new Set(errors.map(({ line }) => line))];
    return { status: "fail", message: doesNotCompile(files, compiled.log), lines, ...untried };
  }
  try {
    const module = parse(compiled.ir);
    const wrongSignature = describeWrongSignature(exercise, module);
    if (wrongSignature !== "") {
      return { status: "fail", message: wrongSignature, lines: [], ...untried };
    }
    return runTrials({ exercise, files, module }, onTrial);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    const message =
      `The simulator cannot judge this answer.\n\n${error.message}\n${quote(files, error.line)}\n` +
      `With the course built, download the file and run \`exercises check ${exercise.name}\`.\n`;
    return { status: "refused", message, lines: error.line > 0 ? [error.line] : [], ...untried };
  }
}
