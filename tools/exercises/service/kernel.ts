// The simulator's verdict on a kernel answer, by the playground's judge and trials.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Compiled } from "../../simulator/compiler/compile";
import { keyOf } from "../../simulator/compiler/key";
import { compile } from "../../simulator/compiler/node";
import { parse } from "../../simulator/ir/parse";
import { inspectTrial } from "../../simulator/judge/attempt";
import { compileAnswer, compiledFor } from "../../simulator/judge/builds";
import { judge } from "../../simulator/judge/judge";
import { launchOf, orderOf } from "../../simulator/judge/launch";
import type { PlanRun } from "../../simulator/judge/launches";
import { isPlanned, labelOf, parseTrials } from "../../simulator/judge/trial";
import type { Task, Trial } from "../../simulator/judge/trial";
import { Witness } from "../../simulator/report/replay";
import { type Answer, messageOf, type Shown } from "./answer";
import { wordsOfPlan } from "./plan";

/** Under `watch`, each save is for the same exercise as the last. */
let latest: Task | undefined;

let warming: Promise<Compiled> | undefined;

/** Starts Clang, with a text that no cache holds. */
export async function warmUp(): Promise<string[]> {
  const kernel = "kernel void k(global int* a) { a[get_global_id(0)] = 0; }";
  warming ??= compile(`${kernel} // ${randomUUID()}`);
  await warming;
  return [];
}

async function taskOf({ name, solution }: Answer, runner: string): Promise<Task> {
  if (latest?.name !== name) {
    const options = { maxBuffer: Infinity, stdio: "pipe" } as const;
    const trials = parseTrials(String(execFileSync(runner, ["--trials", name], options)));
    // With the solution's IR, the judge may run only a part of a large trial, and can give a timed
    // trial other data.
    const needsIr = (it: Trial) => it.time ?? (it.deviceOnly && it.options.length === 0);
    const build = trials.find(needsIr)?.options;
    const ir = build ? (await compile(solution, build)).ir : null;
    const compiled = ir === null ? {} : { [keyOf(solution, build)]: ir };
    latest = { name, solution, trials, compiled };
  }
  return latest;
}

function show({ file }: Answer, task: Task, compiled: Compiled[], trial: Trial): Shown {
  const files = [file];
  const ir = compiledFor(task, compiled, trial).ir ?? "";
  const witness = new Witness();
  const { outcome, profiles } = inspectTrial(parse(ir, files), task.name, trial, witness);
  const launch = launchOf(trial, task.name);
  const start = { units: [{ files, ir }], launch, order: orderOf(trial) };
  const dimensions = trial.global.length;
  const kernels = profiles.map((profile, i) => {
    const replay = i === 0 ? { ...start, ...witness.ending(outcome) } : undefined;
    return { files, profile, faults: [], dimensions, replay };
  });
  return { label: labelOf(trial), kernels };
}

function showPlan({ file }: Answer, ir: string, { trial, kernels }: PlanRun): Shown {
  const files = [file];
  const records = kernels.map(({ profile, kept: { launch, set, forbidden, ...ending } }) => {
    const memory = { set, forbidden, globals: [] };
    const replay = { ...ending, units: [{ files, ir }], launch, memory, order: orderOf(trial) };
    return { files, profile, faults: [], dimensions: launch.global.length, replay };
  });
  return { label: trial.label, kernels: records };
}

export async function judgeKernel(answer: Answer, runner: string) {
  const { file, isInspected } = answer;
  const whole = await taskOf(answer, runner);
  const trials = whole.trials.filter(({ deviceOnly }) => !isInspected || !deviceOnly);
  const task = { ...whole, trials };
  const compiled = await compileAnswer(task, file.text, (source, options) =>
    compile(source, options),
  );
  const verdict = judge(task, file.text, compiled, { path: file.path });
  const trial = trials[verdict.trial ?? -1];
  const ir = (trial && compiledFor(task, compiled, trial).ir) ?? "";
  return {
    status: isInspected && verdict.cost ? "pass" : verdict.status,
    message: messageOf(answer, verdict),
    shown: () => {
      if (trial && isPlanned(trial)) {
        return verdict.run ? showPlan(answer, ir, verdict.run) : null;
      }
      return trial ? show(answer, task, compiled, trial) : null;
    },
    plan: (values: Buffer[]) => (trial ? wordsOfPlan(parse(ir, [file]), file, trial, values) : ""),
  };
}
