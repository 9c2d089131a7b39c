// An exercise as the judge sees it: its trials, which its check.cpp makes.
import { planOption } from "../compiler/options";

export type Scalar =
  | "char"
  | "uchar"
  | "short"
  | "ushort"
  | "int"
  | "uint"
  | "long"
  | "ulong"
  | "float"
  | "double";

/** As in the checker's target.hpp. */
export interface Target {
  global?: number;
  local?: number;
  globalBytes?: number;
  globalAtomics?: number;
  sectors?: number;
  passes?: number;
  warpSteps?: number;
  microseconds?: number;
  activeLanes?: number;
  bytesRead?: number;
  childWorkers?: number;
  subGroupReductions?: number;
  method: "any" | "barrier" | "local-memory" | "tree";
  unevenness: number;
}

/** As in the checker's target.hpp. */
export interface TimeTarget {
  microseconds: number;
  copies: number;
}

/** As in the checker's argument.hpp. */
export interface TrialArgument {
  /** "uint", or "float*" for a global buffer. */
  type: string;
  bytes: Uint8Array;
  /** Only for an output. */
  expected?: number[];
  cols: number;
  anyOrder: boolean;
  tolerance: number;
  isVaried?: boolean;
}

/** One call of the checker's `Trials::launch` or `Trials::plan`. */
export interface Trial {
  label: string;
  /** Not yet rounded up to whole groups. Empty if the answer's plan chooses the launches. */
  global: number[];
  group: number[];
  arguments: TrialArgument[];
  target?: Target;
  time?: TimeTarget;
  /** Build options, such as -cl-std=CL2.0 or -DGROUP=8. */
  options: string[];
  /** The last work-item must start first. */
  reversed: boolean;
  /** Work-items take turns at each atomic. */
  interleaved: boolean;
  subGroupSize?: number;
  /** The bytes of the default device queue, if there is one. With 0 it refuses every child. */
  deviceQueue?: number;
  /** It is meant for a real device, and may be large. Races and costs are not looked for. */
  deviceOnly: boolean;
}

export interface Task {
  /** Of the exercise, and of its kernel. */
  name: string;
  solution: string;
  trials: Trial[];
  /** The IR of some texts, by `keyOf`. With the solution's, large trials may run only in part. */
  compiled: Record<string, string>;
}

export function isPlanned({ options }: Pick<Trial, "options">): boolean {
  return options.includes(planOption);
}

/** The label, and what is unusual in the build or in the run. */
export function labelOf({ label, options, reversed, interleaved, deviceQueue }: Trial): string {
  const macros = options.filter((word) => word.startsWith("-D") && word !== planOption);
  const unusual = [
    ...macros.map((word) => `-D ${word.slice(2)}`),
    ...(reversed ? ["the last work-item started first"] : []),
    ...(interleaved ? ["work-items taking turns at each atomic"] : []),
    ...(deviceQueue === 0 ? ["a full device queue"] : []),
  ];
  return unusual.length === 0 ? label : `${label}, with ${unusual.join(" and ")}`;
}

type Printed = Omit<Trial, "arguments"> & {
  arguments: (Omit<TrialArgument, "bytes"> & { bytes: string })[];
};

function bytesOf(hex: string): Uint8Array {
  const digit = (i: number) => (hex.charCodeAt(i) & 15) + 9 * (hex.charCodeAt(i) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  // For megabytes, a loop is several times as fast as `map`.
  for (let i = 0; i < bytes.length; ++i) {
    bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  }
  return bytes;
}

/** Reads what `exercises_runner --trials` prints: a line of JSON for each trial. */
export function parseTrials(text: string): Trial[] {
  const lines = text.split("\n").filter((line) => line !== "");
  return lines.map((line) => {
    const trial = JSON.parse(line) as Printed;
    const unpacked = trial.arguments.map((each) => ({ ...each, bytes: bytesOf(each.bytes) }));
    return { ...trial, arguments: unpacked };
  });
}
