// Right values from work that is not parallel. Each function returns the reason, or "".
import { type Profile, ratio, total } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import { quote } from "../base/text";
import { brief, counted, fixed, grouped } from "../base/words";
import type { Target } from "./trial";

/** From this many times the mean on, the inspector too says that a few do most of the work. */
const mostUnevenSteps = 16;

/** The fewest work-items that a launch must keep busy. */
const fewestWorkers = 16;

/** A tree over 256 values has 8 levels. A loop over only 16 has 15 turns. */
const mostLevels = 10;

/** The most times that a warp runs one read of local memory. */
function mostLocalTurns({ groups, items, warp, sites }: Profile): number {
  const warps = groups * Math.ceil(items / groups / warp);
  const reads = sites.filter((site) => site.access === "local-load");
  return Math.max(0, ...reads.map((site) => Math.floor(site.totals.requests / warps)));
}

/** Work-items store to what another work-item has stored to. */
export function describeRepeats(profile: Profile, files: SourceFile[]): string {
  const stores = total(profile, "global-store");
  // After a barrier, a work-item may correct what another has stored.
  const areMost = stores.repeats >= fewestWorkers && 2 * stores.repeats >= stores.lanes;
  if (stores.repeats === 0 || (profile.barriers > 0 && !areMost)) {
    return "";
  }
  const { earlierItem, laterItem, line } = profile.firstRepeat;
  return (
    `Repeated writes: work-items repeat each other's work. ${grouped(stores.repeats)} of ` +
    `${counted(stores.lanes, "write")} go to an element that another work-item has written.\n` +
    `The first two are work-items ${earlierItem} and ${laterItem}.\n${quote(files, line)}` +
    "Every work-item runs the whole kernel. Give each element one writer, chosen by the " +
    "work-item's id."
  );
}

/** A few work-items do nearly all the work, where `items` of them could each have had a share. */
export function describeUnevenWork(profile: Profile, items: number, unevenness: number): string {
  const notParallel = (evidence: string) =>
    `Not parallel: a few work-items do nearly all the work. ${evidence}\nOn a GPU the others ` +
    "would wait for it. Give each work-item its own part, chosen by its id.";
  const sharers = Math.min(profile.items, items * profile.launches);
  const { busiest, total: accesses } = profile.globalAccesses;
  if (ratio(busiest * sharers, accesses) >= unevenness) {
    return notParallel(
      `One makes ${grouped(busiest)} of the ${grouped(accesses)} accesses to global memory, ` +
        `where an equal share is ${brief(ratio(accesses, sharers))}.`,
    );
  }
  const times = ratio(profile.steps.busiest * sharers, profile.steps.total);
  if (times >= mostUnevenSteps) {
    return notParallel(`One takes ${fixed(times, 0)} times the mean number of steps.`);
  }
  return profile.items >= Math.min(fewestWorkers, items) * profile.launches
    ? ""
    : `Not parallel: ${profile.kernel} does nearly all the work with ` +
        `${counted(profile.items, "work-item")} in ` +
        `${counted(profile.launches, "launch", "launches")}.\nA GPU needs thousands at a time. ` +
        "Let the range grow with the data.";
}

/** The kernel reaches its result without `method`. Each method includes the one before it. */
export function describeSkippedMethod(profile: Profile, method: Target["method"]): string {
  const needsLocalMemory = method === "local-memory" || method === "tree";
  if (needsLocalMemory && total(profile, "local-load").requests === 0) {
    return "No local memory: the task is to share values through it, and nothing reads it.";
  }
  if (method !== "any" && profile.barriers === 0) {
    return (
      "No barrier: the task is to let the work-items of a group combine their values, in local " +
      "memory for example, and here each works alone."
    );
  }
  if (method !== "tree") {
    return "";
  }
  if (total(profile, "local-atomic").requests > 0) {
    return (
      "No tree: atomics on one value run one after another. Combine pairs instead, and then " +
      "pairs of those results."
    );
  }
  if (profile.barriers < 2 * profile.groups || mostLocalTurns(profile) > mostLevels) {
    return (
      "No tree: a work-item goes through the group's values one after another. In a tree, many " +
      "work-items each combine a pair, with a barrier between the levels."
    );
  }
  return "";
}
