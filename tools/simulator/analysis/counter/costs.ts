// The cost model: what one request of a warp costs, and the least that it could.
import type { Access, Touch } from "../profile";

export const sectorBytes = 32;
export const bankBytes = 4;
export const banks = 32;

export interface Cost {
  cost: number;
  ideal: number;
}

/**
 * Cuts memory into pieces of `size` bytes, and calls `use` for each run of touched pieces. A piece
 * comes up once, however many lanes touch it.
 */
function forEachRun(sorted: Touch[], size: number, use: (first: number, end: number) => void) {
  let done = 0;
  for (const touch of sorted) {
    const first = Math.max(done, Math.floor(touch[1] / size));
    done = Math.max(first, Math.ceil((touch[1] + touch[2]) / size));
    use(first, done);
  }
}

function countPieces(sorted: Touch[], size: number): number {
  let pieces = 0;
  forEachRun(sorted, size, (first, end) => (pieces += end - first));
  return pieces;
}

function mostInOneBank(words: number[]): number {
  const counts = new Array<number>(banks).fill(0);
  for (const word of words) {
    counts[word % banks] = (counts[word % banks] ?? 0) + 1;
  }
  return Math.max(...counts);
}

/** In one pass each bank serves one word, to all the lanes that want it. */
function passes(sorted: Touch[]): Cost {
  const words: number[] = [];
  forEachRun(sorted, bankBytes, (first, end) => {
    for (let word = first; word < end; word++) {
      words.push(word);
    }
  });
  return { cost: mostInOneBank(words), ideal: Math.ceil(words.length / banks) };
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
    case "local-store":
      return passes(sorted);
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
