// What the book's builder hands to the page: exercises with their trials, and lessons' launches.
import type { Launch } from "../simulator/launch";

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

/** `compiled` holds the IR of each text that the page starts with, by `keyOf` in key.ts. */
interface Content {
  /** What follows the `#` in the page's address. */
  name: string;
  title: string;
  /** The book's page that it belongs to. */
  page: string;
  compiled: Record<string, string>;
}

export interface Exercise extends Content {
  kind: "exercise";
  /** Where the checker keeps the answer, from `workspace/`. */
  workspaceFile: string;
  /** Markdown, as are the hints. */
  task: string;
  hints: string[];
  starter: string;
  solution: string;
  trials: Trial[];
}

export interface SourceFile {
  /** From `kernels/`. */
  path: string;
  text: string;
}

/** A lesson's "Break it", as it changes this example's files. */
export interface Breakage {
  title: string;
  files: SourceFile[];
}

/** A launch that a chapter's program made. */
export interface Example extends Content {
  kind: "example";
  /** The program is these, each followed by a line end if it has none. */
  files: SourceFile[];
  /** The one to open. */
  shown: string;
  options: string[];
  launch: Launch;
  /** What the launch's buffers held afterwards, on a real runtime. */
  expected: Uint8Array[];
  /** It has a fault on purpose. `expected` is then empty, or the mended kernel's result. */
  faulty?: boolean;
  /** The buffers that work-items append to, whose entries may rightly come in any order. */
  unordered?: number[];
  breakages: Breakage[];
}

export type Entry = Pick<Exercise | Example, "kind" | "name" | "title" | "page"> & {
  chapter: string;
};
