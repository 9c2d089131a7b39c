// Why a line's accesses cost more than their ideal, and what to do about it.
import { bankBytes, banks, widestAccess } from "../analysis/counter/banks";
import { sectorBytes } from "../analysis/counter/costs";
import { worst } from "../analysis/counter/sites";
import { type Profile, type Site, units } from "../analysis/profile";
import { brief } from "../base/words";
import { bestPadding, strideOf, swapHelps } from "./cures";

export interface Advice {
  cause: string;
  cure: string;
}

/** "A warp's read of `a` takes 32 sectors where 4 would do" */
function stateCost({ access, array, totals }: Site): string {
  const [verb, link] = access.endsWith("store") ? ["write", "to"] : ["read", "of"];
  const deed = array === "" ? verb : `${verb} ${link} \`${array}\``;
  const cost = `${brief(totals.cost / totals.requests)} ${units[access]}`;
  return `A warp's ${deed} takes ${cost} where ${brief(totals.ideal / totals.requests)} would do`;
}

function cureStride(site: Site, profile: Profile, stride: number, bytes: number): string {
  const [width, height] = profile.groupSize;
  if (width === 1 && height > 1) {
    return "Make the work-group wider in dimension 0: each lane of a warp is in another row.";
  }
  if (swapHelps(site, profile)) {
    return (
      "Let dimension 0 of the range run along a row, so that neighbouring work-items take " +
      "neighbouring elements. Or transpose the data in a tile of local memory."
    );
  }
  if (Math.abs(site.rowStep ?? 0) === bytes) {
    return (
      "Transpose the data in a tile of local memory, so that neighbouring work-items take " +
      "neighbouring elements. Swapping the range's dimensions would only move the cost."
    );
  }
  return stride < 2 * sectorBytes
    ? "Let neighbouring work-items take neighbouring elements, rather than a run or a " +
        "struct each. Or move each run as one vector."
    : "Let neighbouring work-items take neighbouring elements, rather than a row or a run " +
        "each. Or store the array with its rows and columns swapped.";
}

function explainSectors(site: Site, profile: Profile, bytes: number): Advice {
  const [width, height] = profile.groupSize;
  const stride = strideOf(site, profile, width > 1 ? width : Infinity);
  if (stride === null) {
    return {
      cause: `${stateCost(site)}: its lanes' addresses are scattered.`,
      cure:
        "Arrange the data or the work so that neighbouring work-items use neighbouring elements, " +
        "or gather them in local memory first.",
    };
  }
  if (stride <= bytes) {
    const isNarrow = height > 1 && width * bytes < sectorBytes;
    return {
      cause: `${stateCost(site)}: its lanes lie in several short runs.`,
      cure: isNarrow
        ? "Make the work-group, or the tile that it moves, wider along a row."
        : `Make each run longer, and let it start at a multiple of ${sectorBytes} bytes.`,
    };
  }
  return {
    cause: `${stateCost(site)}: neighbouring lanes are ${stride} bytes apart.`,
    cure: cureStride(site, profile, stride, bytes),
  };
}

function cureConflicts(site: Site, profile: Profile, stride: number | null, bytes: number): string {
  const useNeighbours = "Let neighbouring work-items use neighbouring elements.";
  if (stride === bytes && bytes > widestAccess) {
    return `Use elements of at most ${widestAccess} bytes: a lane moves no more than that at once.`;
  }
  const areNeighbours = stride !== null && stride <= bytes;
  if (!site.row && !areNeighbours && stride !== null && stride < (banks * bankBytes) / 2) {
    return useNeighbours;
  }
  const padding = bestPadding(site, profile);
  if (padding === null) {
    return areNeighbours
      ? "The padding that is best for the array as a whole does not help here. Let a warp's " +
          "lanes share one row."
      : useNeighbours;
  }
  const { row } = site;
  return row
    ? `Pad each row of the array from ${row.length} elements to ` +
        `${row.length + padding.added / row.elementBytes}, so that rows start in other banks.`
    : `Pad the array: leave ${padding.added} bytes unused after every ${padding.row}, so that ` +
        "what follows starts in another bank.";
}

function explainPasses(site: Site, profile: Profile, bytes: number): Advice {
  const stride = strideOf(site, profile);
  const apart = stride !== null && stride > bytes ? `, being ${stride} bytes apart` : "";
  return {
    cause: `${stateCost(site)}: its lanes want different words of the same banks${apart}.`,
    cure: cureConflicts(site, profile, stride, bytes),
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
export function explain(site: Site, profile: Profile): Advice {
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
  return explainStride(site, profile, touches[0]?.[2] ?? 0);
}
