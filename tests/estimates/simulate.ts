// Runs each kernel of a file of this folder on the simulator, with 4,096 work-items.
import { readFileSync } from "node:fs";
import { inspect } from "../../tools/simulator/analysis/inspect";
import type { Profile } from "../../tools/simulator/analysis/profile";
import { launchFor, moduleOf } from "../simulator/support/simulate";

const side = 64;
const elements = 32 * side * side;

function randomBits(seed: number): Uint32Array {
  return Uint32Array.from({ length: elements }, (_, i) => {
    let x = 3 * i + seed;
    for (let turn = 0; turn < 3; ++turn) {
      x = Math.imul(x ^ (x >>> 16), 0x45d9f3b);
    }
    return x ^ (x >>> 16);
  });
}

export async function profilesOf(file: URL | string): Promise<Profile[]> {
  const texts = [new URL("common.cl", import.meta.url), file].map((at) => readFileSync(at, "utf8"));
  const module = await moduleOf(texts.join(""));
  const [a, b] = [0, 1].map((seed) => Float32Array.from(randomBits(seed), (x) => x / 2 ** 32));
  const args = [a ?? null, b ?? null, new Float32Array(elements), randomBits(2)];
  return [...module.routines.values()].flatMap(({ name, requiredGroup }) => {
    if (!requiredGroup) {
      return [];
    }
    const [across, down] = requiredGroup;
    const global = down === 1 ? [side * side, 1] : [Math.max(side, across), Math.max(side, down)];
    const launch = launchFor(module, { kernel: name, global, group: [across, down], args });
    return inspect(module, launch).profile;
  });
}
