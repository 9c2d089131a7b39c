// The cost model: what one request of a warp costs, and the least that it could.
import { bankBytes, banks, mostInOneBank, passesOf, phasesOf } from "./banks";
import type { Access, Touch } from "./sites";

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
function crowds(touches: Touch[]): number[] {
  const sizes = new Map<number, number>();
  for (const [, address] of touches) {
    sizes.set(address, (sizes.get(address) ?? 0) + 1);
  }
  return [...sizes.values()];
}

/** In the unit that `units[access]` names. There must be a touch. */
export function costOf(access: Access, touches: Touch[]): Cost {
  switch (access) {
    case "global-load":
    case "global-store": {
      const sorted = [...touches].sort((a, b) => a[1] - b[1]);
      const ideal = Math.ceil(countPieces(sorted, 1) / sectorBytes);
      return { cost: countPieces(sorted, sectorBytes), ideal };
    }
    case "local-load":
    case "local-store": {
      const phases = phasesOf(touches);
      const cost = phases.reduce((sum, phase) => sum + passesOf(phase), 0);
      return { cost, ideal: phases.length };
    }
    case "global-atomic":
      return { cost: Math.max(...crowds(touches)), ideal: 1 };
    case "local-atomic":
      // Even lanes that update the same word go one after another.
      return {
        cost: mostInOneBank(touches.map((touch) => Math.floor(touch[1] / bankBytes))),
        ideal: Math.ceil(touches.length / banks),
      };
    case "constant-load":
    case "branch":
      return { cost: crowds(touches).length, ideal: 1 };
    case "barrier":
      return { cost: 1, ideal: 1 };
  }
}

/** The first cache has banks too, and looks up four lines of 128 bytes in a pass. */
export function passesFor(access: Access, touches: Touch[], isIncrement: boolean): number {
  if (access === "global-load" || access === "global-store") {
    const lines = countPieces([...touches].sort((a, b) => a[1] - b[1]), 128);
    return Math.max(Math.ceil(lines / 4), costOf("local-load", touches).cost);
  }
  // In local memory, the lanes that add 1 to one word are counted together.
  const served = access === "local-atomic" && isIncrement ? "local-load" : access;
  return /^(local|constant)/.test(access) ? costOf(served, touches).cost : 0;
}
