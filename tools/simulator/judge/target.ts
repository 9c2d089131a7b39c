// A profile beside what a trial may cost.
import { estimateOf } from "../analysis/estimate";
import { defaultGpu } from "../analysis/gpus";
import { type Access, activeLanes, type Profile, total, type Totals } from "../analysis/profile";
import type { Target } from "./trial";

/** Where to look when a limit is missed: at the line where these accesses have most of `count`. */
export interface Blame {
  accesses: Access[];
  count: keyof Totals;
  /** For a line that wastes nothing, and only does too much. */
  cure: string;
}

export interface Score {
  /** Whole lines; empty if the target sets no limit. */
  table: string;
  /** The first limit missed, as "Too many sectors"; empty if none is. */
  complaint: string;
  blame?: Blame;
}

interface Limit {
  what: string;
  count: number;
  most?: number;
  least?: number;
  blame?: Blame;
}

function accessesTo(space: "global" | "local", count: keyof Totals): Blame {
  const cure =
    space === "global"
      ? "Read each value once, and keep it in a variable or in local memory. Store a result once."
      : "Keep a value that is used again in a variable, or read several at once as a vector.";
  return { accesses: [`${space}-load`, `${space}-store`, `${space}-atomic`], count, cure };
}

const atomicsBlame: Blame = {
  accesses: ["global-atomic"],
  count: "lanes",
  cure: "Combine the updates first, in a variable or in local memory, and make one atomic for all.",
};

const lanesBlame: Blame = {
  accesses: ["branch"],
  count: "idle",
  cure: "Give neighbouring work-items the same path, so that whole warps branch together.",
};

const stepsBlame: Blame = {
  accesses: ["branch", "global-load", "global-store", "local-load", "local-store"],
  count: "requests",
  cure: "Let fewer warps come here, or let each come here less often.",
};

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
    score.blame ??= accessesTo(space, "lanes");
  }
}

function addLimit(score: Score, { what, count, most, least, blame }: Limit) {
  const limit = most ?? least;
  if (limit === undefined) {
    return;
  }
  const [missed, amount] = most === undefined ? [count < limit, "few"] : [count > limit, "many"];
  score.table += `    ${what.padEnd(31)}${columns(count, limit)}`;
  score.table += missed ? `  too ${amount}\n` : "\n";
  if (missed && score.complaint === "") {
    score.complaint = `Too ${amount} ${what}`;
    score.blame = blame;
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
    {
      what: "bytes of global memory",
      count: bytes,
      most: target.globalBytes,
      blame: accessesTo("global", "bytes"),
    },
    {
      what: "atomics in global memory",
      count: atomics,
      most: target.globalAtomics,
      blame: atomicsBlame,
    },
    {
      what: "sectors of global memory",
      count: cost("global"),
      most: target.sectors,
      blame: accessesTo("global", "cost"),
    },
    {
      what: "passes through local memory",
      count: cost("local"),
      most: target.passes,
      blame: accessesTo("local", "cost"),
    },
    { what: "active lanes in a warp", count: lanes, least: target.activeLanes, blame: lanesBlame },
    { what: "bytes read by the kernel", count: bytesRead, least: target.bytesRead },
    { what: "steps of warps", count: profile.warpSteps, most: target.warpSteps, blame: stepsBlame },
    {
      what: "µs for a million work-items",
      count: Math.round(estimateOf(profile, defaultGpu).perMillionItems),
      most: target.microseconds,
    },
  ];
}

export function scoreOf(profile: Profile, target: Target): Score {
  const score: Score = { table: "", complaint: "" };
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
