// Tries one guess, and makes each guessed array as long as the kernel turns out to need.
import { inspect } from "../../simulator/analysis/inspect";
import type { Fault, Observer } from "../../simulator/engine/events";
import type { Launch } from "../../simulator/engine/launch";
import { run } from "../../simulator/engine/run";
import type { Module } from "../../simulator/ir/module";
import type { KernelParameter } from "./signature";
import type { Grown } from "./suggest";
import { FieldError } from "./typed";

/** Longer data can lead a kernel further still, as when one buffer holds indices into another. */
const mostRounds = 4;

/** To look for races takes several times as long as a run, so a longer launch is spared that. */
const mostInspectedSteps = 8_000_000;

export interface Trial {
  launch: Launch;
  grown: Grown;
  /** "idle" is a launch that stored nothing in a buffer, and printed nothing. */
  ending: "worked" | "fault" | "too-long" | "idle";
  faults: Fault[];
  /** Of all its runs together. */
  steps: number;
}

class Needs implements Observer {
  /** For each of the arrays that is overrun, the length that it needs. */
  readonly lengths: Grown = new Map();
  hasStored = false;

  constructor(private readonly arrays: KernelParameter[]) {}

  access: Observer["access"] = (_item, _instruction, use, { space }) => {
    this.hasStored ||= use !== "load" && space === "global";
  };

  copy: Observer["copy"] = (_wait, use, { space }) => {
    this.hasStored ||= use !== "load" && space === "global";
  };

  fault(found: Fault): void {
    if (found.kind === "out-of-bounds" && found.offset >= 0 && found.region?.space !== "private") {
      const array = this.arrays.find(({ name }) => name === found.region?.name);
      if (array) {
        const length = Math.ceil((found.offset + found.size) / array.element.size);
        this.lengths.set(array.name, Math.max(length, this.lengths.get(array.name) ?? 0));
      }
    }
  }
}

/** Undefined if no array can be that long. */
function longer(launchWith: (grown: Grown) => Launch, grown: Grown): Launch | undefined {
  try {
    return launchWith(grown);
  } catch (error) {
    if (error instanceof FieldError) {
      return undefined;
    }
    throw error;
  }
}

/** `arrays` may grow. `maxSteps` is for each run, and is the simulator's limit if not given. */
export function tryGuess(
  module: Module,
  launchWith: (grown: Grown) => Launch,
  arrays: KernelParameter[],
  maxSteps?: number,
): Trial {
  let grown: Grown = new Map();
  let launch = launchWith(grown);
  for (let round = 0, steps = 0; ; ++round) {
    const needs = new Needs(arrays);
    const outcome = run(module, launch, [needs], { onlyStart: true, maxSteps });
    steps += outcome.steps;
    // An endless loop may overrun an array without end, so it shows no length.
    const mayGrow = outcome.finished && needs.lengths.size > 0 && round < mostRounds;
    const larger = new Map([...grown, ...needs.lengths]);
    const next = mayGrow ? longer(launchWith, larger) : undefined;
    if (next) {
      [launch, grown] = [next, larger];
      continue;
    }
    const isInspected =
      outcome.finished && outcome.faults.length === 0 && outcome.steps <= mostInspectedSteps;
    const { faults } = isInspected ? inspect(module, launch).outcome : outcome;
    const isIdle = !needs.hasStored && outcome.printed === "";
    const finish = faults.length > 0 ? "fault" : isIdle ? "idle" : "worked";
    const ending = outcome.finished ? finish : "too-long";
    return { launch, grown, ending, faults, steps: steps + (isInspected ? 2 * outcome.steps : 0) };
  }
}
