// One trial of a kernel answer, and all that can be wrong with it.
import { inspect } from "../analysis/inspect";
import type { SourceFile } from "../base/source";
import type { Observer } from "../engine/events";
import type { Module } from "../ir/module";
import { type Work, describeCosts, findMissedTarget, findRepeats, findUnsharedWork } from "./costs";
import { runLargeTrial } from "./large";
import { launchOf, orderOf, product, warpOf } from "./launch";
import type { PlanRun } from "./launches";
import { elementCount } from "./result";
import type { Task, Trial } from "./trial";
import { findValueMistake } from "./values";
import type { Mistake } from "./verdict";

export interface Answer {
  task: Task;
  files: SourceFile[];
  module: Module;
}

export interface Attempt {
  mistake: Mistake | null;
  printed: string;
  /** Its counts beside its target, if it has one. */
  costs?: string;
  isPartial?: boolean;
  run?: PlanRun;
}

/** In a smaller launch, a few elements at the edge are much of the work. */
const enoughToShare = 64;

/** Runs a trial that is not `deviceOnly`. The profiles are the kernel's, then its children's. */
export function inspectTrial(module: Module, kernel: string, trial: Trial, observer?: Observer) {
  const launch = launchOf(trial, kernel);
  const options = { ...orderOf(trial), observers: observer ? [observer] : [] };
  const { outcome, profile, children } = inspect(module, launch, options);
  return { outcome, profiles: [{ ...profile, warp: warpOf(launch) }, ...children] };
}

function findCostMistake(work: Work, { global, target, arguments: given }: Trial): Mistake | null {
  const items = product(global);
  const hasElementForEach = given.some(({ type, bytes }) => elementCount(type, bytes) >= items);
  const isLarge = target !== undefined || (items >= enoughToShare && hasElementForEach);
  // How large each child should be is for the target to say.
  const mustShare = isLarge && target?.childWorkers === undefined;
  return (
    findRepeats(work) ??
    (mustShare ? findUnsharedWork(work, items, target?.unevenness) : null) ??
    (target ? findMissedTarget(work, target) : null)
  );
}

export function attempt({ task, files, module }: Answer, trial: Trial): Attempt {
  const parameters = module.routines.get(task.name)?.parameters ?? [];
  if (trial.deviceOnly) {
    const outcome = runLargeTrial(task, trial, module);
    return outcome
      ? { mistake: findValueMistake(trial, parameters, outcome, files), printed: outcome.printed }
      : { mistake: null, printed: "", isPartial: true };
  }
  let subGroupReductions = 0;
  const { outcome, profiles } = inspectTrial(module, task.name, trial, {
    passSubGroupCall({ callee = "" }) {
      subGroupReductions += Number(callee.includes("sub_group_reduce"));
    },
  });
  const work: Work = {
    label: trial.label,
    kernels: profiles.map((profile) => ({ profile, files })),
    childWorkers: profiles.slice(1).reduce((sum, each) => sum + each.globalAccesses.workers, 0),
    subGroupReductions,
  };
  return {
    mistake: findValueMistake(trial, parameters, outcome, files) ?? findCostMistake(work, trial),
    printed: outcome.printed,
    costs: trial.target && describeCosts(work, trial.target),
  };
}
