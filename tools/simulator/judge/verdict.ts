import type { Launch } from "../engine/launch";

/** What is wrong with an answer. */
export interface Mistake {
  /** Whole lines, to be shown in a font of fixed width. */
  message: string;
  /** Those to mark in the answer. */
  lines: number[];
}

export interface Verdict extends Mistake {
  /** "refused" if the simulator cannot judge the answer, which may be right or wrong. */
  status: "pass" | "fail" | "refused";
  /** Of the trial that failed, or else of the best one to look at. Null if none could start. */
  launch: Launch | null;
  /** In that launch, the last work-item starts first. */
  reversed: boolean;
  /** That trial's place among the exercise's. */
  trial: number | null;
}
