// A profile beside what a trial may cost.
import { activeLanes, type Profile, total } from "../analysis/profile";
import type { Target } from "./trial";

export interface Score {
  /** Whole lines; empty if the target sets no limit. */
  table: string;
  /** The first limit missed, as "Too many sectors"; empty if none is. */
  complaint: string;
  /** The inspector's unit for what is to blame; empty if it has none. */
  unit: string;
}

interface Limit {
  what: string;
  count: number;
  most?: number;
  least?: number;
  unit?: string;
}

function columns(...cells: (number | string)[]): string {
  return cells.map((cell) => String(cell).padStart(8)).join("");
}

function addTraffic(score: Score, profile: Profile, space: "global" | "local", most?: number) {
  const lanes = (["load", "store", "atomic"] as const).map(
    (use) => total(profile, `${space}-${use}`).lanes,
  );
  const all = lanes.reduce((sum, count) => sum + count);
  const missed = most !== undefined && all > most;
  score.table += `    ${space.padEnd(7)}${columns(...lanes, all, most ?? "none")}`;
  score.table += missed ? "  too many\n" : "\n";
  if (missed) {
    score.complaint = "Too many memory accesses";
  }
}

function addLimit(score: Score, { what, count, most, least, unit = "" }: Limit) {
  const limit = most ?? least;
  if (limit === undefined) {
    return;
  }
  const [missed, amount] = most === undefined ? [count < limit, "few"] : [count > limit, "many"];
  score.table += `    ${what.padEnd(31)}${columns(count, limit)}`;
  score.table += missed ? `  too ${amount}\n` : "\n";
  if (missed && score.complaint === "") {
    score.complaint = `Too ${amount} ${what}`;
    score.unit = unit;
  }
}

function limitsOf(profile: Profile, target: Target): Limit[] {
  // An atomic is at least one sector or pass, so it cannot stand in for a read at no cost.
  const cost = (space: "global" | "local") =>
    total(profile, `${space}-load`, `${space}-store`).cost +
    total(profile, `${space}-atomic`).lanes;
  const { bytes } = total(profile, "global-load", "global-store", "global-atomic");
  const atomics = total(profile, "global-atomic").lanes;
  const lanes = Math.floor(activeLanes(profile));
  const bytesRead = total(profile, "global-load").bytes;
  return [
    { what: "bytes of global memory", count: bytes, most: target.globalBytes },
    { what: "atomics in global memory", count: atomics, most: target.globalAtomics },
    {
      what: "sectors of global memory",
      count: cost("global"),
      most: target.sectors,
      unit: "sectors",
    },
    {
      what: "passes through local memory",
      count: cost("local"),
      most: target.passes,
      unit: "passes",
    },
    { what: "active lanes in a warp", count: lanes, least: target.activeLanes, unit: "ways" },
    { what: "bytes read by the kernel", count: bytesRead, least: target.bytesRead },
    { what: "steps of warps", count: profile.warpSteps, most: target.warpSteps },
  ];
}

export function scoreOf(profile: Profile, target: Target): Score {
  const score = { table: "", complaint: "", unit: "" };
  const countsAccesses = (target.global ?? target.local) !== undefined;
  if (countsAccesses) {
    addTraffic(score, profile, "global", target.global);
    addTraffic(score, profile, "local", target.local);
  }
  for (const limit of limitsOf(profile, target)) {
    addLimit(score, limit);
  }
  if (score.table !== "") {
    const heading = countsAccesses ? "memory    reads  writes atomics" : "";
    score.table = `    ${heading.padEnd(31)}   total  target\n${score.table}`;
  }
  return score;
}
