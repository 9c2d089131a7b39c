// What the page can open: an exercise, a lesson's example, or the reader's own kernel.
import type { Compiled } from "../../simulator/compiler/compile";
import type { Look, Run } from "../worker/look";
import type { Desk } from "./desk";
import type { Draft } from "./draft";

export interface Report {
  tone: "good" | "bad" | "plain";
  heading: string;
  /** As the checker prints it: an indented line is code, or a row of a table. */
  message: string;
  /** To mark in the editor, counted through all the files. */
  lines?: number[];
  /** The launch was guessed, so those lines may well be right. */
  isUnderGuess?: boolean;
  printed?: string;
  /** There is nothing to read, so the buffers are shown first. */
  isQuiet?: boolean;
  /** What an edit has done to the costs. It stands at the top of their tab. */
  costs?: HTMLElement;
  /** The costs are the point of this run, so they are shown first. */
  isAboutCosts?: boolean;
  /** What the reader may do next. */
  offer?: HTMLElement;
}

/** One press of Run. */
export interface Job {
  draft: Draft;
  compiled: Compiled;
  /** The same draft with other build options. */
  compileWith: (options: string[]) => Promise<Compiled>;
  desk: Desk;
  signal: AbortSignal;
  report: (report: Report) => void;
  /** Fills the other tabs. `caption` says which launch they show. */
  look: (run: Run, caption: string) => Promise<Look>;
  /** Says how the Project tab is filled when it is opened. */
  project: (fill: (panel: HTMLElement) => void) => void;
  openProject: () => void;
}

export interface Subject {
  /** As the index has it, or "own". */
  name: string;
  /** What it is saved under. A broken example and a shared text each have their own. */
  savedAs: string;
  title: string;
  /** Above the title. */
  place: (Node | string)[];
  /** Below it. */
  brief: Node[];
  start: Draft;
  /** A link to it promises `start`, so the reader's earlier text goes to the history. */
  opensFresh?: boolean;
  /** The path of the file to open. */
  shown: string;
  /** The line to scroll to, counted through all the files. */
  line?: number;
  /** IR, by `keyOf`. */
  compiled: Record<string, string>;
  /** Whether it runs when it is opened, if that needs no compiler. */
  runsAtOnce: boolean;
  /** It is a stage of a project, so its results have a Project tab. */
  isStage?: boolean;
  /** What Run will do. */
  promise: string;
  options(draft: Draft): string[];
  /** What stands below the editor. It works until `signal` is given. */
  panel?(desk: Desk, signal: AbortSignal): HTMLElement;
  /** What stands beside the editor, above the results. */
  help?(desk: Desk): HTMLElement;
  /** What the panel shows of a draft. A link holds that and the files, and nothing else. */
  inPanel?(draft: Draft): Partial<Draft>;
  run(job: Job): Promise<void>;
  /** Where a downloaded file belongs. */
  advice(path: string): string;
}
