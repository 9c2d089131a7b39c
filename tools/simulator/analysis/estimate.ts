// An estimate of a kernel's time on a GPU. Each part of the GPU works at its own rate, all work at
// once, and the slowest sets the time. docs/estimates.md explains it. All times are microseconds.
import type { Demand } from "./counter/demand";
import { defaultGpu, type Gpu } from "./gpus";
import { type Profile, total, type Totals } from "./profile";

export type Bound =
  | "memory"
  | "cache"
  | "local memory"
  | "instructions"
  | "atomics"
  | "starting groups"
  | "too few warps";

export interface Occupancy {
  /** That one compute unit holds at once. */
  groups: number;
  warps: number;
  /** What allows no more. Null if the unit is full. */
  limit: "the size of the groups" | "local memory" | "private arrays" | null;
}

export interface Estimate {
  /** What each part needs for the profile's work, as its share of a GPU that is full. */
  times: Record<Bound, number>;
  bound: Bound;
  perMillionItems: number;
  /** The mean launch, as it is: it must also start, and may leave most of the GPU idle. */
  launch: number;
  /** What most of that time is spent on. */
  launchBound: Bound | "starting the launch" | "the slowest group";
  occupancy: Occupancy;
}

/** What one compute unit does in a cycle. */
const perCycle = { instructions: 4, passes: 1, sectors: 0.58, partSectors: 0.25, groups: 0.0064 };

/** The cycles that one warp alone needs for an instruction. */
const instructionCycles = 3;
const waits = { launch: 4, group: 0.55, trip: 0.4, atomic: 0.00073 };
const registers = { inUnit: 65_536, usual: 32, most: 255 };
const lanes = 32;
/** The driver takes this much local memory for each group. */
const reservedBytes = 1024;

/** A warp of another width would make other requests. A group that fills no warp makes the same. */
export function canEstimate({ warp, groupSize: [x, y, z], groups }: Profile): boolean {
  return groups > 0 && (warp === lanes || x * y * z <= Math.min(warp, lanes));
}

export function occupancyOf({ groupSize: [x, y, z], demand }: Profile, gpu: Gpu): Occupancy {
  const warpsInGroup = Math.ceil((x * y * z) / lanes);
  const ofItem = Math.min(registers.most, registers.usual + demand.arrayBytes / 4);
  const allowed = [
    ["the size of the groups", Math.min(gpu.groups, gpu.warps / warpsInGroup)],
    ["local memory", gpu.localBytes / (demand.localBytes + reservedBytes)],
    ["private arrays", registers.inUnit / (ofItem * lanes * warpsInGroup)],
  ] as const;
  const groups = Math.max(1, Math.floor(Math.min(...allowed.map(([, most]) => most))));
  const [limit = null] = allowed.find(([, most]) => Math.floor(most) <= groups) ?? [];
  const warps = groups * warpsInGroup;
  return { groups, warps, limit: warps >= gpu.warps ? null : limit };
}

/** The time that a full GPU needs for so many things of one kind. */
export function timeOf(count: number, kind: keyof typeof perCycle, gpu: Gpu): number {
  return count / (perCycle[kind] * gpu.units * gpu.clock);
}

/** The second cache is slow to take a store that fills only a part of a sector. */
export function partSectorsOf(stores: Totals): number {
  return stores.cost - stores.ideal;
}

/** The times of the parts that each compute unit has its own of. */
function unitTimesOf(profile: Profile, gpu: Gpu) {
  const { instructions, doubles } = profile.demand;
  const local = total(profile, "local-load", "local-store", "local-atomic").passes;
  const cached = total(profile, "global-load", "global-store", "constant-load").passes;
  return {
    instructions: timeOf(instructions + doubles * (gpu.doubleCost - 1), "instructions", gpu),
    // The first cache and local memory are one piece of hardware.
    passes: timeOf(local + cached, "passes", gpu),
    isMostlyLocal: local > cached,
  };
}

/** While some warps wait for memory, others run. But a group's warps tend to wait together. */
function hidesWaits({ warps, groups }: Occupancy, gpu: Gpu): boolean {
  return warps >= 0.75 * gpu.warps && groups > 2;
}

/** What one group did. */
interface GroupWork {
  /** Of each of its warps. */
  instructions: number[];
  passes: number;
  sectors: number;
  trips: number;
}

function groupTimeOf(cycles: number, trips: number, gpu: Gpu): number {
  return trips * waits.trip + cycles / gpu.clock;
}

/** A group has only one compute unit, and a launch lasts until its last group has ended. */
export function keepLongestGroup(demand: Demand, group: GroupWork): void {
  const cycles = Math.max(
    Math.max(...group.instructions) * instructionCycles,
    group.instructions.reduce((sum, count) => sum + count) / perCycle.instructions,
    group.passes / perCycle.passes,
    group.sectors / perCycle.sectors,
  );
  const longest = groupTimeOf(demand.longestCycles, demand.longestTrips, defaultGpu);
  if (groupTimeOf(cycles, group.trips, defaultGpu) > longest) {
    [demand.longestCycles, demand.longestTrips] = [cycles, group.trips];
  }
}

function slowestOf<Name>(times: [Name, number][]): [Name, number] {
  return times.reduce((slowest, each) => (each[1] > slowest[1] ? each : slowest));
}

/** With `copies`, `launch` is for that many such problems in one launch, each with its own data. */
export function estimateOf(profile: Profile, gpu: Gpu, copies = 1): Estimate {
  const { demand, groups, launches } = profile;
  const occupancy = occupancyOf(profile, gpu);
  const { instructions, passes, isMostlyLocal } = unitTimesOf(profile, gpu);
  const secondCache = Math.max(
    timeOf(total(profile, "global-load", "global-store", "global-atomic").fetched, "sectors", gpu),
    timeOf(partSectorsOf(total(profile, "global-store")), "partSectors", gpu),
  );
  // How long all the groups would take, one after another on an empty GPU.
  const lifetimes =
    groups * waits.group +
    demand.slowestTrips * waits.trip +
    Math.max((demand.slowestInstructions * instructionCycles) / gpu.clock, passes * gpu.units);
  const times: Estimate["times"] = {
    memory: demand.memoryBytes / gpu.memoryRate,
    cache: Math.max(secondCache, isMostlyLocal ? 0 : passes),
    "local memory": isMostlyLocal ? passes : 0,
    instructions,
    atomics: demand.atomicTurns * waits.atomic,
    "starting groups": timeOf(groups, "groups", gpu),
    "too few warps": hidesWaits(occupancy, gpu) ? 0 : lifetimes / (occupancy.groups * gpu.units),
  };
  const parts = Object.entries(times) as [Bound, number][];
  const [bound, full] = slowestOf(parts);
  const longestGroups = groupTimeOf(demand.longestCycles, demand.longestTrips, gpu);
  const [launchBound, running] = slowestOf<Estimate["launchBound"]>([
    // The copies share no counter, so their atomics do not wait for each other.
    ...parts.map(([name, time]): [Bound, number] => {
      return [name, name === "atomics" ? time : copies * time];
    }),
    ["the slowest group", launches * waits.group + longestGroups],
  ]);
  return {
    times,
    bound,
    perMillionItems: (full * 1e6) / profile.items,
    launch: waits.launch + running / launches,
    launchBound: running / launches < waits.launch / 2 ? "starting the launch" : launchBound,
    occupancy,
  };
}
