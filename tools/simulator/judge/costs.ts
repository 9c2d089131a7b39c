// Judging a trial whose values are right by its counts. Each function gives null for no mistake.
import { addProfile, type Profile, total } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import { paragraphs, quote } from "../base/text";
import { findings } from "../report/findings";
import { rowsOf } from "../report/rows";
import { describeRepeats, describeSkippedMethod, describeUnevenWork } from "./sharing";
import { type Blame, scoreOf } from "./target";
import type { Target } from "./trial";
import type { Mistake } from "./verdict";

/** All that one trial ran. */
export interface Work {
  /** Of the trial. */
  label: string;
  kernels: { profile: Profile; files: SourceFile[] }[];
  /** The work-items of enqueued kernels that used global memory. */
  childWorkers?: number;
  /** Each counts once for its sub-group. */
  subGroupReductions?: number;
}

/** How many times its share of the global accesses a work-item may make, if no target says. */
const usualUnevenness = 6;

function notEnough({ label }: Work, reason = "", lines: number[] = []): Mistake | null {
  const opening = `The values are right in the trial with ${label}, but that is not enough.`;
  return reason === "" ? null : { message: paragraphs([opening, reason]), lines, cost: "sharing" };
}

export function findRepeats(work: Work): Mistake | null {
  const found = work.kernels.map(({ profile, files }) =>
    notEnough(work, describeRepeats(profile, files), [profile.firstRepeat.line]),
  );
  return found.find(Boolean) ?? null;
}

/** The trial had `elements` to work on, which its work-items must share. */
export function findUnsharedWork(work: Work, elements: number, unevenness = usualUnevenness) {
  const profiles = work.kernels.map(({ profile }) => profile);
  const all = profiles.reduce((sum, { globalAccesses }) => sum + globalAccesses.total, 0);
  // A small last step, such as adding up a few partial sums, may well be serial.
  const reasons = profiles
    .filter(({ globalAccesses }) => 4 * globalAccesses.total >= all)
    .map((profile) => describeUnevenWork(profile, elements, unevenness));
  return notEnough(work, reasons.find(Boolean));
}

function sumOf({ kernels }: Work): Profile | undefined {
  const [sum, ...rest] = kernels.map(({ profile }) => structuredClone(profile));
  for (const profile of rest) {
    addProfile(sum ?? profile, profile);
  }
  return sum;
}

/** The trial's counts beside its target; empty if that sets no limit. */
export function describeCosts(work: Work, target: Target): string {
  const sum = sumOf(work);
  const table = sum ? scoreOf(sum, target).table : "";
  return table === "" ? "" : `Costs with ${work.label}:\n${table}`;
}

/** The line that has most to do with a missed limit, and its cure. Without `blame`, any will do. */
function costliestLine({ kernels }: Work, blame?: Blame): Mistake {
  const amount = ({ profile }: Work["kernels"][number]) =>
    blame ? total(profile, ...blame.accesses)[blame.count] : profile.warpSteps;
  const { profile, files } = kernels.reduce((a, b) => (amount(b) > amount(a) ? b : a));
  const advice = (line: number, cause: string, cure: string) => {
    return { message: `${cause}\n${quote(files, line)}${cure}`, lines: [line] };
  };
  const found = findings(profile, files).find(
    ({ site }) => !blame || (site && blame.accesses.includes(site.access)),
  );
  if (found || !blame) {
    return found ? advice(found.line, found.cause, found.cure) : { message: "", lines: [] };
  }
  const [row] = rowsOf(profile)
    .filter(({ access }) => blame.accesses.includes(access))
    .sort((a, b) => b.totals[blame.count] - a.totals[blame.count]);
  return advice((row ?? profile).place.line, "This line costs most:", blame.cure);
}

export function findMissedTarget(work: Work, target: Target): Mistake | null {
  const sum = sumOf(work);
  if (!sum) {
    return null;
  }
  const { complaint, blame } = scoreOf(sum, target);
  const skipped = describeSkippedMethod(sum, target.method) || describeUnusedFeature(work, target);
  if (complaint === "") {
    return notEnough(work, skipped);
  }
  const { message, lines } = costliestLine(work, blame);
  const opening = `${complaint}, though the values are right.\n${describeCosts(work, target)}`;
  return { message: paragraphs([opening, skipped, message]), lines, cost: "target" };
}

function describeUnusedFeature(work: Work, target: Target): string {
  const { childWorkers = 0, subGroupReductions = 0 } = work;
  if (childWorkers < (target.childWorkers ?? 0)) {
    return childWorkers === 0
      ? "No child: the task is to enqueue kernels that do the work, and no such kernel did any."
      : `Too few work-items in the children: ${childWorkers} did some of the work, and the task ` +
          `needs ${target.childWorkers ?? 0}. Give each element a work-item of its own.`;
  }
  return subGroupReductions < (target.subGroupReductions ?? 0)
    ? "No sub-group reduction: the task is to let every sub-group combine its values with one " +
        "call, such as sub_group_reduce_min."
    : "";
}
