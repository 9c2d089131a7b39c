// The verdict on an answer to a kernel exercise, as the native checker would give it.
import { inspect } from "../analysis/inspect";
import { Refusal } from "../base/refusal";
import { type SourceFile, joined } from "../base/source";
import { excerpt, paragraphs, quote, withoutComments } from "../base/text";
import { counted } from "../base/words";
import type { Compiled } from "../compiler/compile";
import { diagnosticsOf } from "../compiler/diagnostics";
import type { Module } from "../ir/module";
import { parse } from "../ir/parse";
import { describeOddSpaces, doesNotCompile } from "./advice";
import { describeCosts, findCostMistake } from "./costs";
import { runLargeTrial } from "./large";
import { launchOf, warpOf } from "./launch";
import { describeWrongSignature } from "./signature";
import type { Task, Trial } from "./trial";
import { findValueMistake } from "./values";
import type { Mistake, Verdict } from "./verdict";

export type { Verdict };

interface Answer {
  exercise: Task;
  files: SourceFile[];
  module: Module;
}

/** What one trial came to. */
interface Attempt {
  mistake: Mistake | null;
  printed: string;
  /** Its counts beside its target, if it has one. */
  costs?: string;
  isPartial?: boolean;
}

function findBrokenRule({ rules }: Trial, files: SourceFile[]): Mistake | null {
  const code = withoutComments(joined(files));
  const broken = rules.find(({ pattern }) => !new RegExp(pattern).test(code));
  return broken ? { message: `${broken.complaint}\n`, lines: [] } : null;
}

function attempt({ exercise, files, module }: Answer, trial: Trial): Attempt {
  const parameters = module.routines.get(exercise.name)?.parameters ?? [];
  if (trial.deviceOnly) {
    const outcome = runLargeTrial(exercise, trial, module);
    return outcome
      ? { mistake: findValueMistake(trial, parameters, outcome, files), printed: outcome.printed }
      : { mistake: null, printed: "", isPartial: true };
  }
  const launch = launchOf(trial, exercise.name);
  const { outcome, profile: counts } = inspect(module, launch, { reversed: trial.reversed });
  const profile = { ...counts, warp: warpOf(launch) };
  return {
    mistake:
      findValueMistake(trial, parameters, outcome, files) ??
      findBrokenRule(trial, files) ??
      findCostMistake(trial, profile, files),
    printed: outcome.printed,
    costs: describeCosts(trial, profile),
  };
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

/** The part of a verdict that says which trial to look at. */
function pointingAt(exercise: Task, trial: Trial | undefined) {
  return {
    launch: trial ? launchOf(trial, exercise.name) : null,
    reversed: trial?.reversed ?? false,
    trial: trial ? exercise.trials.indexOf(trial) : null,
  };
}

function runTrials(answer: Answer, onTrial: (label: string) => void): Verdict {
  const { exercise } = answer;
  const attempts: Attempt[] = [];
  for (const each of exercise.trials) {
    const order = each.reversed ? ", with the last work-item started first" : "";
    const trial = { ...each, label: each.label + order };
    onTrial(trial.label);
    const latest = attempt(answer, trial);
    attempts.push(latest);
    if (latest.mistake) {
      const message = paragraphs([describePrinted(attempts), latest.mistake.message]);
      return {
        status: "fail",
        message,
        lines: latest.mistake.lines,
        ...pointingAt(exercise, each),
      };
    }
  }
  const message = paragraphs([describePrinted(attempts), describePass(attempts)]);
  const best = exercise.trials.find((trial) => trial.target) ?? exercise.trials[0];
  return { status: "pass", message, lines: [], ...pointingAt(exercise, best) };
}

/** `compiled` is what Clang made of `source`. `onTrial` is told of each trial as it starts. */
export function judge(
  exercise: Task,
  source: string,
  compiled: Compiled,
  onTrial: (label: string) => void = () => undefined,
): Verdict {
  const files = [{ path: `${exercise.name}.cl`, text: source }];
  const untried = pointingAt(exercise, undefined);
  if (compiled.ir === null) {
    const errors = diagnosticsOf(compiled.log).filter(({ severity }) => severity === "error");
    const lines = [...new Set(errors.map(({ line }) => line))];
    return { status: "fail", message: doesNotCompile(files, compiled.log), lines, ...untried };
  }
  const oddSpaces = describeOddSpaces(files, compiled.log);
  if (oddSpaces !== "") {
    return { status: "fail", message: oddSpaces, lines: [], ...untried };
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
