// Judging a trial whose values are right by its counts. The twin of the checker's cost_trial.cpp.
import { type Profile, units } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import { paragraphs, quote } from "../base/text";
import { findings } from "../report/findings";
import { product } from "./launch";
import { elementCount } from "./result";
import { describeRepeats, describeSkippedMethod, describeUnevenWork } from "./sharing";
import { scoreOf } from "./target";
import type { Trial } from "./trial";
import type { Mistake } from "./verdict";

/** In a smaller launch, a few elements at the edge are much of the work. */
const enoughToShare = 64;

/** How many times its share of the global accesses a work-item may make, if no target says. */
const usualUnevenness = 6;

function mustShareWork(trial: Trial): boolean {
  const items = product(trial.global);
  const hasElementForEach = trial.arguments.some(
    ({ type, bytes }) => elementCount(type, bytes) >= items,
  );
  return trial.target !== undefined || (items >= enoughToShare && hasElementForEach);
}

/** The trial's counts beside its target; empty if that sets no limit. */
export function describeCosts({ label, target }: Trial, profile: Profile): string {
  const table = target ? scoreOf(profile, target).table : "";
  return table === "" ? "" : `Costs with ${label}:\n${table}`;
}

/** Why right values are not enough, or null if they are. */
export function findCostMistake(
  trial: Trial,
  profile: Profile,
  files: SourceFile[],
): Mistake | null {
  const notEnough = (reason: string, lines: number[] = []): Mistake => ({
    message: paragraphs([
      `The values are right in the trial with ${trial.label}, but that is not enough.`,
      reason,
    ]),
    lines,
  });
  const { target } = trial;

  const repeats = describeRepeats(profile, files);
  if (repeats !== "") {
    return notEnough(repeats, [profile.firstRepeat.line]);
  }
  const uneven = mustShareWork(trial)
    ? describeUnevenWork(profile, product(trial.global), target?.unevenness ?? usualUnevenness)
    : "";
  if (uneven !== "") {
    return notEnough(uneven);
  }
  if (!target) {
    return null;
  }

  const { complaint, unit } = scoreOf(profile, target);
  const skipped = describeSkippedMethod(profile, target.method);
  if (complaint === "") {
    return skipped === "" ? null : notEnough(skipped);
  }
  const costliest = findings(profile, files).find(
    ({ site }) => site && units[site.access] === unit,
  );
  return {
    message: paragraphs([
      `${complaint}, though the values are right.\n${describeCosts(trial, profile)}`,
      skipped,
      costliest ? `${costliest.cause}\n${quote(files, costliest.line)}${costliest.cure}` : "",
    ]),
    lines: costliest ? [costliest.line] : [],
  };
}
