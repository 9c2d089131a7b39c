// Why a line's accesses cost more than their ideal, and what to do about it.
import { bankBytes, banks, sectorBytes } from "../analysis/counter/costs";
import { worst } from "../analysis/counter/sites";
import { type Site, type Touch, units } from "../analysis/profile";
import { brief } from "../base/words";

export interface Advice {
  cause: string;
  cure: string;
}

/** The bytes from one lane's address to the next lane's, if that is the same for half of them. */
function strideOf(touches: Touch[]): number | null {
  const seen = new Map<number, number>();
  for (const [i, [, address]] of touches.slice(1).entries()) {
    const stride = Math.abs(address - (touches[i]?.[1] ?? 0));
    const times = (seen.get(stride) ?? 0) + 1;
    if (times * 2 >= touches.length) {
      return stride;
    }
    seen.set(stride, times);
  }
  return null;
}

/** "A warp's read of `a` takes 32 sectors where 4 would do" */
function stateCost({ access, array, totals }: Site): string {
  const [verb, link] = access.endsWith("store") ? ["write", "to"] : ["read", "of"];
  const deed = array === "" ? verb : `${verb} ${link} \`${array}\``;
  const cost = `${brief(totals.cost / totals.requests)} ${units[access]}`;
  return `A warp's ${deed} takes ${cost} where ${brief(totals.ideal / totals.requests)} would do`;
}

function explainSectors(site: Site, stride: number | null, bytes: number): Advice {
  if (stride === null) {
    return {
      cause: `${stateCost(site)}: its lanes' addresses are scattered.`,
      cure:
        "Arrange the data or the work so that neighbouring work-items use neighbouring elements, " +
        "or gather them in local memory first.",
    };
  }
  if (stride <= bytes) {
    return {
      cause: `${stateCost(site)}: its lanes lie in several short runs.`,
      cure: "Make the work-group, or the tile that it moves, wider along a row.",
    };
  }
  return {
    cause: `${stateCost(site)}: neighbouring lanes are ${stride} bytes apart.`,
    cure:
      stride < 2 * sectorBytes
        ? "Let neighbouring work-items take neighbouring elements, rather than a run or a " +
          "struct each. Or move each run as one vector."
        : "Let dimension 0 of the range run along a row, so that neighbouring work-items take " +
          "neighbouring elements. Or turn the data round in a tile of local memory.",
  };
}

function explainPasses(site: Site, stride: number | null, bytes: number): Advice {
  const isStrided = stride !== null && stride > bytes;
  const apart = isStrided ? `, being ${stride} bytes apart` : "";
  return {
    cause: `${stateCost(site)}: its lanes want different words of the same banks${apart}.`,
    cure:
      isStrided && stride < (banks * bankBytes) / 2
        ? "Let neighbouring work-items use neighbouring elements."
        : "Pad each row of the array, so that the next row starts in another bank: an odd " +
          "number of elements in a row is best.",
  };
}

function explainAtomic({ access, totals }: Site): Advice {
  const isGlobal = access === "global-atomic";
  const lanes = `${brief(totals.cost / totals.requests)} lanes of a warp`;
  return {
    cause: `${lanes} update the same ${isGlobal ? "address" : "bank"}, one after another.`,
    cure: isGlobal
      ? "Combine the updates in private or local memory first, and let one work-item of the " +
        "group make the global one."
      : "Combine the updates in a private variable first, or keep several copies of the " +
        "counters, in different banks.",
  };
}

/** For a site that accesses memory. */
export function explain(site: Site): Advice {
  if (site.access === "constant-load") {
    return {
      cause: `${stateCost(site)}: constant memory serves one address at a time.`,
      cure: "Keep a table whose index differs between lanes in local or global memory.",
    };
  }
  if (units[site.access] === "turns") {
    return explainAtomic(site);
  }
  const { touches } = worst(site.samples);
  const explainStride = units[site.access] === "sectors" ? explainSectors : explainPasses;
  return explainStride(site, strideOf(touches), touches[0]?.[2] ?? 0);
}
