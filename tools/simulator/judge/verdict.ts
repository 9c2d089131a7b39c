import type { PlanRun } from "./launches";

/** What is wrong with an answer. */
export interface Mistake {
  /** Whole lines, to be shown in a font of fixed width. */
  message: string;
  /** Those to mark in the answer. */
  lines: number[];
  /** Only if the values are right: the work is badly shared, or a count misses its target. */
  cost?: "sharing" | "target";
}

export interface Verdict extends Mistake {
  /** "refused" if the simulator cannot judge the answer, which may be right or wrong. */
  status: "pass" | "fail" | "refused";
  /** The place of the trial that failed, or else of the best one to look at. Null if none ran. */
  trial: number | null;
  /** In a design exercise: what that trial launched. */
  run?: PlanRun;
}
