// A few sentences on a kernel's launches as a whole.
import type { Gpu } from "../analysis/gpus";
import { activeLanes, type Profile, ratio, total } from "../analysis/profile";
import { brief, counted, fixed, grouped } from "../base/words";
import { describeEstimate } from "./estimates";

function describeLaunches({ launches, groupSize, barriers, groups, items }: Profile): string {
  const [, y, z] = groupSize;
  const size = groupSize.slice(0, z > 1 ? 3 : y > 1 ? 2 : 1).join(" x ");
  const noun = barriers === groups ? "barrier" : "barriers";
  const each = `${brief(barriers / groups)} ${noun} for each group`;
  const waits = barriers === 0 ? "no barriers" : each;
  const times = counted(launches, "launch", "launches");
  return `${times}, ${counted(items, "work-item")}, groups of ${size}, ${waits}.`;
}

function describeWork(profile: Profile): string {
  const busiest = ratio(profile.stepsIfAllBusiest, profile.steps.total);
  const spread =
    busiest < 1.05
      ? "The work is spread evenly."
      : `The busiest work-item does ${brief(busiest)} times the mean work.`;
  return `Active lanes: ${brief(activeLanes(profile))} of ${profile.warp}. ${spread}`;
}

function describeIntensity(profile: Profile): string {
  const { bytes } = total(profile, "global-load", "global-store", "global-atomic");
  if (bytes === 0) {
    return "It reads and writes no global buffer.";
  }
  return (
    `Operations for each of ${grouped(bytes)} global bytes: ` +
    `${fixed(profile.floatOperations / bytes, 2)} floating-point, ` +
    `${fixed(profile.integerOperations / bytes, 2)} integer.`
  );
}

function describeTotals(profile: Profile): string {
  const global = total(profile, "global-load", "global-store");
  const local = total(profile, "local-load", "local-store");
  const passes =
    local.requests === 0
      ? ""
      : ` and ${counted(local.cost, "pass", "passes")} (ideal ${grouped(local.ideal)})`;
  return `In all: ${counted(global.cost, "sector")} (ideal ${grouped(global.ideal)})${passes}.`;
}

export function summaryOf(profile: Profile, gpu: Gpu): string[] {
  const parts = [describeLaunches, describeWork, describeIntensity, describeTotals];
  const sentences = profile.groups > 0 ? parts.map((describe) => describe(profile)) : [];
  sentences.push(...describeEstimate(profile, gpu));
  if (profile.uncountedGroups > 0) {
    const groups = counted(profile.uncountedGroups, "work-group");
    sentences.push(`Not counted: ${groups} that ran too long. Make the loops shorter.`);
  }
  return sentences.length === 0 ? ["No work-group finished."] : sentences;
}
