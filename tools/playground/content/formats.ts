// What the book's builder hands to the page: exercises with their trials, and lessons' launches.
import type { SourceFile } from "../../simulator/base/source";
import type { Launch } from "../../simulator/engine/launch";
import type { Task } from "../../simulator/judge/trial";

/** `compiled` holds the IR of each text that the page starts with, by `keyOf` in key.ts. */
interface Content {
  /** What follows the `#` in the page's address. */
  name: string;
  title: string;
  /** The book's page that it belongs to. */
  page: string;
  compiled: Record<string, string>;
}

export interface Exercise extends Content, Task {
  kind: "exercise";
  /** Where the checker keeps the answer, from `workspace/`. */
  workspaceFile: string;
  /** Markdown, as are the hints. */
  task: string;
  hints: string[];
  starter: string;
  /** The trials' lists of build options, since the page does not hold the trials. */
  builds: string[][];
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
