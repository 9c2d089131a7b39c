// An exercise as the judge sees it: its trials, which its check.cpp makes.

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
  activeLanes?: number;
  bytesRead?: number;
  method: "any" | "barrier" | "local-memory" | "tree";
  unevenness: number;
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
}

/** One call of the checker's `Trials::launch`. */
export interface Trial {
  label: string;
  /** Not yet rounded up to whole groups. */
  global: number[];
  group: number[];
  arguments: TrialArgument[];
  target?: Target;
  /** Regular expressions that the answer's text must hold, outside its comments. */
  rules: { pattern: string; complaint: string }[];
  /** The last work-item must start first. */
  reversed: boolean;
  /** The checker runs it only on a real device: only its values count, and it may be large. */
  deviceOnly: boolean;
}

export interface Task {
  /** Of the exercise, and of its kernel. */
  name: string;
  solution: string;
  trials: Trial[];
  /** The IR of some texts, by `keyOf`. With the solution's, large trials take less time. */
  compiled: Record<string, string>;
}
