// The simulator gives what a real runtime gave, for every kernel of the course that it can run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { recordedLaunches } from "../../tools/playground/builder/content";
import { kernelFiles, kernelsIn } from "../../tools/playground/builder/launches";
import { isRecorded } from "../../tools/playground/builder/runs";
import type { Example } from "../../tools/playground/content/formats";
import { compareWithRuntime } from "../../tools/playground/worker/example";
import { joined } from "../../tools/simulator/base/source";
import { keyOf } from "../../tools/simulator/compiler/key";
import { run } from "../../tools/simulator/engine/run";
import { parse } from "../../tools/simulator/ir/parse";

/** The kernels whose results are not compared, by file and name, each with the reason. */
const leftOut: Record<string, string> = {
  "05_image_filter/03_sampled.cl sampled": "It uses images.",
  "06_device_enqueue/01_hello.cl hello": "It enqueues, which needs OpenCL C 2.0.",
  "06_device_enqueue/03_parent.cl parent": "It enqueues, which needs OpenCL C 2.0.",
  "07_debugging/divergent_barrier.cl take_next_diverging": "Its barrier diverges on purpose.",
  "07_debugging/out_of_bounds.cl scale_past_the_end": "It writes out of bounds on purpose.",
  "07_debugging/race.cl take_next_racing": "It races on purpose.",
  "07_debugging/typo.cl scale_with_typo": "It fails to compile on purpose.",
  "07_debugging/wrong_id.cl scale_with_wrong_id": "It reads the wrong element on purpose.",
  "09_reduction/01_racy.cl sum_racy": "It races on purpose.",
  "14_adaptive_mandelbrot/04_enqueue.cl all_levels": "It enqueues, which needs OpenCL C 2.0.",
  "15_sub_groups/01_lanes.cl show_lanes": "It needs sub-groups.",
  "15_sub_groups/02_sum_sub_group.cl sum_sub_group": "It needs sub-groups.",
  "15_sub_groups/03_scan_sub_group.cl total_sub_group": "It needs sub-groups.",
  "15_sub_groups/03_scan_sub_group.cl scan_sub_group": "It needs sub-groups.",
  "15_sub_groups/04_sum_shuffle.cl sum_shuffle": "It needs sub-groups.",
  "15_sub_groups/05_sum_work_group.cl sum_work_group": "It needs work-group collectives.",
  "15_sub_groups/06_scan_work_group.cl total_work_group": "It needs work-group collectives.",
  "15_sub_groups/06_scan_work_group.cl scan_work_group": "It needs work-group collectives.",
  "15_sub_groups/08_keep_ballot.cl keep_ballot": "It needs sub-groups.",
  "16_shared_virtual_memory/02_pointers.cl search_pointers": "It needs shared virtual memory.",
};

const launches = await recordedLaunches();
const compared = launches.filter(({ faulty }) => !faulty);

function moduleOf({ compiled, files, options }: Example) {
  return parse(compiled[keyOf(joined(files), options)] ?? "");
}

function nameOf({ shown, launch }: Example): string {
  return `${shown} ${launch.kernel}`;
}

for (const example of compared) {
  void test(`${nameOf(example)} gives the runtime's buffers, in either order`, () => {
    const module = moduleOf(example);
    for (const reversed of [false, true]) {
      const outcome = run(module, example.launch, [], { reversed });
      assert.deepEqual(outcome.faults, []);
      assert.equal(compareWithRuntime(example, module, outcome), "");
    }
  });
}

void test("a kernel that did nothing would fail each of those comparisons", () => {
  const blind = compared.filter((example) => {
    const idle = { buffers: example.launch.buffers, faults: [], finished: true };
    const outcome = { ...idle, printed: "", steps: 0 };
    return compareWithRuntime(example, moduleOf(example), outcome) === "";
  });
  assert.deepEqual(blind.map(nameOf), []);
});

void test("every kernel of the course is compared, or left out for a reason", () => {
  const names = new Set(compared.map(nameOf));
  const all = kernelFiles()
    .filter(({ path }) => isRecorded(path))
    .flatMap(({ path, text }) => kernelsIn(text).map((kernel) => `${path} ${kernel}`));
  assert.deepEqual(all.filter((name) => !names.has(name)), Object.keys(leftOut));
});
