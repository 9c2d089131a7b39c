// The cost model: what one request of a warp costs, and the least that it could.
import { bankBytes, banks, mostInOneBank, passesOf, phasesOf } from "./banks";
import type { Access, Touch } from "./sites";

export { bankBytes, banks };

export const sectorBytes = 32;

export interface Cost {
  cost: number;
  ideal: number;
}

/** Cuts memory into pieces of `size` bytes. Each counts once, however many lanes touch it. */
function countPieces(sorted: Touch[], size: number): number {
  let [pieces, done] = [0, 0];
  for (const touch of sorted) {
    const first = Math.max(done, Math.floor(touch[1] / size));
    done = Math.max(first, Math.ceil((touch[1] + touch[2]) / size));
    pieces += done - first;
  }
  return pieces;
}

/** How many lanes want each address. */
function crowds(sorted: Touch[]): number[] {
  const sizes: number[] = [];
  let start = 0;
  sorted.forEach((touch, i) => {
    if (sorted[i + 1]?.[1] !== touch[1]) {
      sizes.push(i + 1 - start);
      start = i + 1;
    }
  });
  return sizes;
}

/** In the unit that `units[access]` names. There must be a touch. */
export function costOf(access: Access, touches: Touch[]): Cost {
  const sorted = [...touches].sort((a, b) => a[1] - b[1]);
  switch (access) {
    case "global-load":
    case "global-store":
      return {
        cost: countPieces(sorted, sectorBytes),
        ideal: Math.ceil(countPieces(sorted, 1) / sectorBytes),
      };
    case "local-load":
    case "local-store": {
      const phases = phasesOf(touches);
      const cost = phases.reduce((sum, phase) => sum + passesOf(phase), 0);
      return { cost, ideal: phases.length };
    }
    case "global-atomic":
      return { cost: Math.max(...crowds(sorted)), ideal: 1 };
    case "local-atomic":
      // Even lanes that update the same word go one after another.
      return {
        cost: mostInOneBank(sorted.map((touch) => Math.floor(touch[1] / bankBytes))),
        ideal: Math.ceil(sorted.length / banks),
      };
    case "constant-load":
    case "branch":
      return { cost: crowds(sorted).length, ideal: 1 };
    case "barrier":
      return { cost: 1, ideal: 1 };
  }
}
