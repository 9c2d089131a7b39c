// A file of kernels in tests/simulator/kernels, whose lines the tests know by their comments.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Observer, Outcome } from "../../../tools/simulator/engine/events";
import type { Launch } from "../../../tools/simulator/engine/launch";
import { type Options, run } from "../../../tools/simulator/engine/run";
import { describeFaults, faultLines } from "../../../tools/simulator/report/faults";
import { contents, type Given, launchFor, moduleOf, value } from "./simulate";

type Settings = Options &
  Partial<Pick<Launch, "global" | "group" | "offset" | "subGroupSize" | "deviceQueue">> & {
    observers?: Observer[];
  };

export const ints = (count: number) => new Int32Array(count);
export const int = (number: number) => value(Int32Array.of(number));

export async function kernelsIn(path: string, options: string[] = [], usual: Settings = {}) {
  const text = readFileSync(new URL(`../kernels/${path}`, import.meta.url), "utf8");
  const module = await moduleOf(text, options);

  function launch(kernel: string, args: Given[], given: Settings = {}): Outcome {
    const settings = { ...usual, ...given };
    const { global, group, offset, subGroupSize, deviceQueue, observers } = settings;
    const plain = launchFor(module, { kernel, args, global, group, offset });
    return run(module, { ...plain, subGroupSize, deviceQueue }, observers, settings);
  }

  /** The ints in all the buffers, after a launch that must end with no fault. */
  function results(kernel: string, args: Given[], settings: Settings = {}): number[] {
    const outcome = launch(kernel, args, settings);
    assert.deepEqual([outcome.faults, outcome.finished], [[], true]);
    return outcome.buffers.flatMap((_, index) => contents(outcome, index, Int32Array));
  }

  /** The first line of the words for its faults, and then the comments of the lines to blame. */
  function complaint(kernel: string, args: Given[], settings: Settings = {}): string[] {
    const { faults } = launch(kernel, args, settings);
    const comments = faultLines(faults).map((line) => text.split("\n")[line - 1]?.split("// ")[1]);
    const [heading = ""] = describeFaults(faults, [{ path, text }]).split("\n");
    return [heading, ...comments.map((comment) => comment ?? "no comment")];
  }

  return { module, launch, results, complaint };
}
