// A kernel's estimate of time: in words, and as advice on how it is launched.
import { canEstimate, type Estimate, estimateOf } from "../analysis/estimate";
import type { Gpu } from "../analysis/gpus";
import type { Profile, Site } from "../analysis/profile";
import { counted, grouped } from "../base/words";
import type { Advice } from "./causes";

/** A round figure, since the estimate is good only to a factor of 2. */
export function roundTime(microseconds: number): string {
  const [scale, unit] = microseconds < 1000 ? [1, "µs"] : [1000, "ms"];
  const time = microseconds / scale;
  return `${grouped(Number(time.toPrecision(time < 10 ? 1 : 2)))} ${unit}`;
}

export function describeEstimate(profile: Profile, gpu: Gpu): string[] {
  if (!canEstimate(profile)) {
    return [];
  }
  const { launch, perMillionItems, bound, occupancy } = estimateOf(profile, gpu);
  const groups = counted(occupancy.groups, "group");
  const fewGroups = bound === "too few warps" ? `, but in only ${groups}` : "";
  const limit = occupancy.limit === null ? fewGroups : `, limited by ${occupancy.limit}`;
  return [
    `Estimate for ${gpu.title}: ${roundTime(launch)} for a launch of this size.`,
    `A million such work-items: ${roundTime(perMillionItems)}, bound by ${bound}.`,
    `Occupancy: ${occupancy.warps} of ${gpu.warps} warps${limit}.`,
  ];
}

/** With the microseconds that it would gain. */
export type TimedAdvice = Advice & { time: number };

/** What the kernel would gain if its bound were no longer one; 0 if that is under half its time. */
function gainOf({ times, bound }: Estimate): number {
  const others = Object.entries(times).filter(([name]) => name !== bound);
  const next = Math.max(...others.map(([, time]) => time));
  return times[bound] >= 2 * next ? times[bound] - next : 0;
}

function aboutNarrowLaunch(profile: Profile, { launch }: Estimate, gpu: Gpu): TimedAdvice | null {
  const { largestLaunch, launches, warp } = profile;
  if (largestLaunch > 256 || launch < 50) {
    return null;
  }
  return {
    cause:
      `A launch has only ${counted(largestLaunch, "work-item")}, and takes about ` +
      `${roundTime(launch)}. The GPU could run ${grouped(gpu.units * gpu.warps * warp)} at once.`,
    cure: "Launch more work-items, and give each of them less to do.",
    time: launch * launches,
  };
}

function aboutSmallGroups(profile: Profile, estimate: Estimate): TimedAdvice | null {
  const [x, y, z] = profile.groupSize;
  // A few small groups are only an example.
  if (estimate.bound !== "starting groups" || x * y * z >= 128 || profile.largestLaunch < 1024) {
    return null;
  }
  return {
    cause:
      `To start a group takes longer than to run its ${counted(x * y * z, "work-item")}, and ` +
      "a GPU starts its groups one after another.",
    cure: "On a GPU, launch groups of about 256 work-items.",
    time: gainOf(estimate),
  };
}

function aboutOccupancy({ demand }: Profile, estimate: Estimate, gpu: Gpu): TimedAdvice | null {
  const { warps, limit } = estimate.occupancy;
  if (estimate.bound !== "too few warps" || limit === null || limit === "the size of the groups") {
    return null;
  }
  const [taken, cure] =
    limit === "local memory"
      ? [`group takes ${grouped(demand.localBytes)}`, "Give each group less local memory."]
      : [
          `work-item takes ${grouped(demand.arrayBytes)}`,
          "Make the private arrays smaller. If they do not fit in the registers, the compiler " +
            "moves them to memory, which is slower still.",
        ];
  return {
    cause:
      `A compute unit holds only ${warps} of ${gpu.warps} warps, since each ${taken} bytes of ` +
      `${limit}. While they wait for memory, too few others can run.`,
    cure,
    time: gainOf(estimate),
  };
}

/** `row` is the line that sends most atomics to global memory. Its lanes may well not collide. */
export function aboutSharedCounters(row: Site, profile: Profile, estimate: Estimate) {
  const isShared = estimate.bound === "atomics" && profile.groups > profile.launches;
  const time = isShared ? gainOf(estimate) : 0;
  const advice: Advice = {
    cause:
      `Many groups update the same few elements of \`${row.array}\`, and a GPU makes those ` +
      "updates one after another.",
    cure:
      "Combine the updates in private or local memory first. Then give each work-item more " +
      "elements, so that there are fewer groups to make the global updates.",
  };
  return time > 0 ? { ...advice, time } : null;
}

export function adviceOnLaunch(profile: Profile, estimate: Estimate, gpu: Gpu): TimedAdvice[] {
  const all = canEstimate(profile) ? [aboutNarrowLaunch, aboutSmallGroups, aboutOccupancy] : [];
  return all.flatMap((about) => about(profile, estimate, gpu) ?? []).filter(({ time }) => time > 0);
}
