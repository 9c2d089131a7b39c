// The trials that are meant for a real device. Some would take the simulator ten seconds,
// so there are two shortcuts. A part can show a fault, but at any other doubt the whole trial runs.
import { keyOf } from "../compiler/key";
import type { Id, Outcome } from "../engine/events";
import type { Launch } from "../engine/launch";
import { maxSteps } from "../engine/limits";
import { type Options, run } from "../engine/run";
import type { Module } from "../ir/module";
import { parse } from "../ir/parse";
import { isBuffer, launchOf, orderOf, product } from "./launch";
import { couldOverflow } from "./overflow";
import { matches, numbersOf } from "./result";
import type { Task, Trial } from "./trial";
import { isForbidden } from "./values";

/** A trial that takes the solution fewer steps than this always runs whole. */
const quickSteps = 15_000_000;

/** Twice what the slowest solution takes. */
const patientSteps = 2_000_000_000;

/** Runs the trial with some program. */
type Run = (options: Options) => Outcome;

/** About a thousand work-items. */
function sampleSize({ group }: Launch): number {
  return Math.max(6, Math.min(32, Math.floor(1024 / product(group))));
}

/** Spread evenly from the first to the last. That may lie past the data, so add the one before. */
function sampleOf(launch: Launch): Id[] {
  const { global, group } = launch;
  const size = sampleSize(launch);
  const [across = 1, down = 1] = global.map((items, i) => items / (group[i] ?? 1));
  const last = product(global) / product(group) - 1;
  const spread = Array.from({ length: size - 1 }, (_, i) =>
    Math.round((i * (last - 1)) / (size - 2)),
  );
  return [...spread, last].map((i) => [
    i % across,
    Math.floor(i / across) % down,
    Math.floor(i / (across * down)),
  ]);
}

/** Both wrote the same elements of each output, and those have their final values. */
function agree(trial: Trial, ours: Outcome, theirs: Outcome): boolean {
  return trial.arguments.filter(isBuffer).every(({ type, bytes, expected, tolerance }, index) => {
    if (!expected) {
      return true;
    }
    const before = numbersOf(type, bytes);
    const got = numbersOf(type, ours.buffers[index] ?? bytes);
    const model = numbersOf(type, theirs.buffers[index] ?? bytes);
    return got.every((value: number, i) =>
      model[i] === before[i] ? value === before[i] : matches(value, expected[i], tolerance),
    );
  });
}

/**
 * Many groups: an index that overflows does so in the later ones, so a sample shows it. The
 * solution tells which elements those groups must write.
 */
function runManyGroups(trial: Trial, launch: Launch, answer: Run, solution: Run): Outcome | null {
  const groups = sampleOf(launch);
  const model = solution({ groups });
  const wholeSteps = (model.steps * product(launch.global)) / product(launch.group) / groups.length;
  if (wholeSteps > quickSteps) {
    const sample = answer({ groups });
    if (sample.faults.some(isForbidden)) {
      return { ...sample, finished: false };
    }
    if (sample.faults.length === 0 && agree(trial, sample, model)) {
      return null;
    }
  }
  return answer({ maxSteps: Math.max(maxSteps, 4 * wholeSteps) });
}

/**
 * One group in a long loop: its start shows a loop that ends too soon or an array that is too
 * short. What goes wrong only later is left to couldOverflow.
 */
function runOneGroup(module: Module, answer: Run, solution: Run): Outcome | null {
  const options = { maxSteps: quickSteps, onlyStart: true };
  const start = answer(options);
  if (start.finished) {
    return start;
  }
  if (solution(options).finished) {
    return answer({});
  }
  const isTrusted = start.faults.length === 0 && !couldOverflow(module);
  return isTrusted ? null : answer({ maxSteps: patientSteps });
}

/** What the whole trial came to, or null if a part of it was enough to trust the answer. */
export function runLargeTrial(task: Task, trial: Trial, module: Module): Outcome | null {
  const launch = launchOf(trial, task.name);
  const runnerOf =
    (program: Module): Run =>
    (options) =>
      run(program, launch, [], { ...options, ...orderOf(trial) });
  const answer = runnerOf(module);
  // Few devices have what needs a build option, so nothing else may ever run such a trial.
  const solutionIr = trial.options.length > 0 ? undefined : task.compiled[keyOf(task.solution)];
  if (solutionIr === undefined) {
    return answer({ maxSteps: patientSteps });
  }
  const solution = runnerOf(parse(solutionIr));
  const groups = product(launch.global) / product(launch.group);
  if (groups === 1) {
    return runOneGroup(module, answer, solution);
  }
  const isWorthSampling = groups > 2 * sampleSize(launch);
  return isWorthSampling ? runManyGroups(trial, launch, answer, solution) : answer({});
}
