// How local memory serves a request: in phases, each of which pays for its own bank conflicts.
// The rule comes from timing loads on an NVIDIA H200. Stores are taken to follow it too.
import type { Touch } from "./sites";

export const bankBytes = 4;
export const banks = 32;

/** The most that a lane moves at once. A wider access is served in pieces of this size. */
export const widestAccess = 16;

/** True if each lane shares its address with lane `l ^ flip`, where that one takes part. */
function sharesInPairs(touches: Touch[], flip: number): boolean {
  const addresses = new Map(touches.map(([lane, address]) => [lane, address]));
  return touches.every(([lane, address]) => (addresses.get(lane ^ flip) ?? address) === address);
}

/** As many as fill the banks once, or twice as many if vectors are shared in pairs. */
function lanesInPhase(touches: Touch[], bytes: number): number {
  if (bytes <= bankBytes) {
    return banks;
  }
  const lanes = (banks * bankBytes) / (bytes <= 8 ? 8 : widestAccess);
  return sharesInPairs(touches, 1) || sharesInPairs(touches, 2) ? 2 * lanes : lanes;
}

/** The touches of each phase, in turn. A phase with no lane is left out. All have one size. */
export function phasesOf(touches: Touch[]): Touch[][] {
  const size = touches[0]?.[2] ?? 0;
  const phases: Touch[][] = [];
  for (let start = 0; start < size; start += widestAccess) {
    const bytes = Math.min(widestAccess, size - start);
    const lanes = lanesInPhase(touches, bytes);
    const byLane: (Touch[] | undefined)[] = [];
    for (const [lane, address] of touches) {
      (byLane[Math.floor(lane / lanes)] ??= []).push([lane, address + start, bytes]);
    }
    phases.push(...byLane.filter((phase) => phase !== undefined));
  }
  return phases;
}

export function mostInOneBank(words: Iterable<number>): number {
  const counts = new Array<number>(banks).fill(0);
  for (const word of words) {
    counts[word % banks] = (counts[word % banks] ?? 0) + 1;
  }
  return Math.max(...counts);
}

/** In one pass each bank serves one word, to all the lanes of the phase that want it. */
export function passesOf(phase: Touch[]): number {
  const words = new Set<number>();
  for (const [, address, bytes] of phase) {
    for (let word = Math.floor(address / bankBytes); word * bankBytes < address + bytes; word++) {
      words.add(word);
    }
  }
  return mostInOneBank(words);
}
