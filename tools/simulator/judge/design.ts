// One trial of an answer to a design exercise. Only its faults, its values and its estimated time
// count: how it divides the work is its own choice.
import { Refusal } from "../base/refusal";
import { joined } from "../base/source";
import { paragraphs, quote } from "../base/text";
import { describeFaults, faultLines } from "../report/faults";
import type { Answer, Attempt } from "./attempt";
import { hasFailed, inspectPlan, type PlanRun } from "./launches";
import { type PlannedLaunch, planOf } from "./plan";
import { redrawnTrial } from "./redraw";
import { describeTimes, explainBound, totalTime } from "./timing";
import type { TimeTarget, Trial } from "./trial";
import { findValueMistake } from "./values";
import type { Mistake } from "./verdict";

/** The time depends a little on the data, and a right answer must not fail by chance. */
const allowanceForOtherData = 1.25;

function findFault({ files }: Answer, { trial, plan, estimates, outcome }: PlanRun): Mistake {
  const { line, global } = plan.launches[estimates.length - 1] as PlannedLaunch;
  const opening =
    `The trial with ${trial.label} failed on the simulator, in launch ${estimates.length} of ` +
    `${plan.launches.length}.\n${quote(files, line)}`;
  const faults = describeFaults(outcome.faults, files, global.length);
  return { message: paragraphs([opening, faults]), lines: faultLines(outcome.faults) };
}

function findSlowness(run: PlanRun, target: TimeTarget): Mistake | null {
  const uncounted = run.kernels.find(({ profile }) => profile.uncountedGroups > 0)?.profile;
  const opening = "Too slow, though the values are right.\n";
  if (uncounted) {
    const message =
      `${opening}In the trial with ${run.trial.label}, a group of ${uncounted.kernel} runs so ` +
      "long that the simulator cannot count its costs.\nDivide its work among more work-items.\n";
    return { message, lines: [uncounted.place.line], cost: "target" };
  }
  const message = paragraphs([opening + describeTimes(run, target), explainBound(run)]);
  return totalTime(run) > target.microseconds ? { message, lines: [], cost: "target" } : null;
}

function attemptOnce(answer: Answer, trial: Trial): Attempt {
  const { module, files } = answer;
  const plan = planOf(module, trial, files);
  if ("message" in plan) {
    return { mistake: plan, printed: "" };
  }
  let run: PlanRun;
  try {
    run = inspectPlan(module, trial, plan);
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason === "unsupported") {
      throw error;
    }
    const opening = `The trial with ${trial.label} failed on the simulator.`;
    const message = paragraphs([opening, `${error.message}\n${quote(files, error.line)}`]);
    return { mistake: { message, lines: [error.line] }, printed: "" };
  }
  const parameters = module.routines.get("plan")?.parameters ?? [];
  const mistake = hasFailed(run.outcome)
    ? findFault(answer, run)
    : (findValueMistake(trial, parameters, run.outcome, files) ??
      (trial.time ? findSlowness(run, trial.time) : null));
  return { mistake, printed: run.outcome.printed, run };
}

export function attemptDesign(answer: Answer, trial: Trial): Attempt {
  const { time } = trial;
  const first = attemptOnce(answer, trial);
  if (first.mistake || !first.run || !time) {
    return first;
  }
  // An answer that has stored this trial's results is wrong or slow on any other data.
  const second = attemptOnce(answer, {
    ...redrawnTrial(answer.task, trial, joined(answer.files)),
    time: { ...time, microseconds: allowanceForOtherData * time.microseconds },
  });
  return second.mistake ? second : { ...first, costs: describeTimes(first.run, time) };
}
