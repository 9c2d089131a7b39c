// An exercise's trial, as a launch for the simulator.
import type { Launch } from "../engine/launch";
import type { Options } from "../engine/run";
import type { Trial, TrialArgument } from "./trial";

export function isBuffer(argument: TrialArgument): boolean {
  return argument.type.endsWith("*");
}

export function product(sizes: readonly number[]): number {
  return sizes.reduce((all, size) => all * size, 1);
}

/** The launch's buffers are the trial's, in their order. */
export function launchOf(trial: Trial, kernel: string): Launch {
  const buffers = trial.arguments.filter(isBuffer);
  return {
    kernel,
    global: trial.group.map((size, i) => Math.ceil((trial.global[i] ?? 1) / size) * size),
    group: trial.group,
    arguments: trial.arguments.map((argument) =>
      isBuffer(argument)
        ? { kind: "buffer", buffer: buffers.indexOf(argument) }
        : { kind: "value", bytes: argument.bytes },
    ),
    buffers: buffers.map((argument) => argument.bytes),
    subGroupSize: trial.subGroupSize,
    deviceQueue: trial.deviceQueue,
  };
}

/** The options of a run that give work-items their turns. */
export type Order = Pick<Options, "reversed" | "interleaved">;

export function orderOf({ reversed, interleaved }: Trial): Order {
  return { reversed, interleaved };
}

/** Groups are small so that trials are too. That is not the answer's fault, so warps shrink. */
export function warpOf(launch: Launch): number {
  return Math.min(32, product(launch.group));
}
