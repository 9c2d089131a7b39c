// Runs the launches of a plan one after another, on buffers that keep their contents.
import { estimateOf, type Estimate } from "../analysis/estimate";
import { defaultGpu } from "../analysis/gpus";
import { inspect } from "../analysis/inspect";
import { addProfile, type Profile } from "../analysis/profile";
import { Refusal } from "../base/refusal";
import { grouped } from "../base/words";
import type { Outcome } from "../engine/events";
import type { Device, Launch } from "../engine/launch";
import { maxSteps } from "../engine/limits";
import { run } from "../engine/run";
import type { Module } from "../ir/module";
import { type Ending, Witness } from "../report/replay";
import { isBuffer, orderOf } from "./launch";
import type { Plan, PlannedLaunch } from "./plan";
import type { Trial } from "./trial";
import { isForbidden } from "./values";

/** A launch with its memory as it was before, so that a page can run it again. */
export interface KeptLaunch extends Ending, Pick<Device, "set" | "forbidden"> {
  /** Its place in the plan, from 0. */
  index: number;
  launch: Launch;
  /** The place of each of its buffers among the plan's. */
  places: number[];
}

/** What one trial of a design exercise did. It ends at the first launch that has a fault. */
export interface PlanRun {
  trial: Trial;
  plan: Plan;
  /** One for each launch that ran. */
  estimates: Estimate[];
  /** For each kernel: the sum of its launches, and the one that failed or else took longest. */
  kernels: { profile: Profile; kept: KeptLaunch }[];
  /** Of the last launch that ran, but with all the buffers and all that was printed. */
  outcome: Outcome;
}

class PlanMemory {
  readonly bytes: Uint8Array[];
  private readonly set: Uint8Array[];
  private readonly forbidden: Device["forbidden"];
  private readonly globals: Device["globals"] = new Map();

  /** An input is read-only, and a created buffer holds no value until a kernel stores one. */
  constructor(trial: Trial, { created }: Plan) {
    const given = trial.arguments.filter(isBuffer);
    const blank = () => created.map((size) => new Uint8Array(size));
    this.bytes = [...given.map(({ bytes }) => new Uint8Array(bytes)), ...blank()];
    this.set = [...given.map(({ bytes }) => new Uint8Array(bytes.length).fill(1)), ...blank()];
    this.forbidden = given.map(({ expected }) => (expected ? null : "store"));
  }

  /** The launch gets only the buffers that it uses. Running it changes them. */
  bind({ kernel, global, group, arguments: given }: PlannedLaunch) {
    const buffers = given.flatMap((it) => (it.kind === "buffer" ? (it.buffer ?? []) : []));
    const places = [...new Set(buffers)];
    const used = (all: Uint8Array[]) => places.map((place) => all[place] as Uint8Array);
    const passed = given.map((it) =>
      it.kind === "buffer" ? { ...it, buffer: places.indexOf(it.buffer ?? -1) } : it,
    );
    const launch: Launch = { kernel, global, group, arguments: passed, buffers: used(this.bytes) };
    const forbidden = places.map((place) => this.forbidden[place] ?? null);
    const { globals } = this;
    const device: Device = { set: used(this.set), forbidden, globals, goOn: () => true };
    return { launch, device, places };
  }
}

function copiesOf(arrays: Uint8Array[]): Uint8Array[] {
  return arrays.map((each) => each.slice());
}

export function hasFailed({ finished, faults }: Outcome): boolean {
  return !finished || faults.some(isForbidden);
}

function tooMuchWork(line: number): Refusal {
  const limit = `the simulator's limit of ${grouped(maxSteps)} steps`;
  return new Refusal("too-large", `The launches up to this one take more than ${limit}.`, line);
}

/** A Refusal gets the line of the launch, if it has none of its own. */
function blaming<Result>({ line }: PlannedLaunch, launch: () => Result): Result {
  try {
    return launch();
  } catch (error) {
    if (!(error instanceof Refusal) || error.line > 0) {
      throw error;
    }
    const isTooLong = error.reason === "too-large" && error.message.includes(" steps");
    throw isTooLong ? tooMuchWork(line) : new Refusal(error.reason, error.message, line);
  }
}

/** Throws a Refusal for a launch that cannot be run, and for launches that take too long. */
export function inspectPlan(module: Module, trial: Trial, plan: Plan): PlanRun {
  const memory = new PlanMemory(trial, plan);
  const estimates: Estimate[] = [];
  const kernels = new Map<string, PlanRun["kernels"][number]>();
  const { printed } = plan;
  const outcome: Outcome = { buffers: memory.bytes, faults: [], finished: true, printed, steps: 0 };
  for (const [index, planned] of plan.launches.entries()) {
    const { launch, device, places } = memory.bind(planned);
    const before = { ...launch, buffers: copiesOf(launch.buffers) };
    const [set, witness] = [copiesOf(device.set), new Witness()];
    const options = { ...orderOf(trial), device, maxSteps, observers: [witness] };
    const { outcome: own, profile } = blaming(planned, () => inspect(module, launch, options));
    const estimate = estimateOf(profile, defaultGpu, trial.time?.copies);
    estimates.push(estimate);

    const { forbidden } = device;
    const kept = { index, launch: before, places, set, forbidden, ...witness.ending(own) };
    const known = kernels.get(planned.kernel);
    if (known) {
      addProfile(known.profile, profile);
      const isSlowest = estimate.launch > (estimates[known.kept.index]?.launch ?? 0);
      known.kept = isSlowest || hasFailed(own) ? kept : known.kept;
    } else {
      kernels.set(planned.kernel, { profile, kept });
    }

    outcome.faults = hasFailed(own) ? own.faults : [...outcome.faults, ...own.faults].slice(0, 1);
    outcome.finished = own.finished;
    outcome.printed += own.printed;
    outcome.steps += own.steps;
    if (hasFailed(own)) {
      break;
    }
    if (outcome.steps > maxSteps) {
      throw tooMuchWork(planned.line);
    }
  }
  return { trial, plan, estimates, kernels: [...kernels.values()], outcome };
}

/** What the buffers come to, for a program that is trusted. It counts nothing, and so is quick. */
export function resultsOfPlan(module: Module, trial: Trial, plan: Plan): Uint8Array[] {
  const memory = new PlanMemory(trial, plan);
  for (const planned of plan.launches) {
    const { launch, device } = memory.bind(planned);
    run(module, launch, [], { device, maxSteps });
  }
  return memory.bytes;
}
