// The playground has all of the course that it can run, and each "Break it" shows in it.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { Unavailable } from "../../tools/playground/builder/checkout";
import { exercises, lessons, recordedLaunches } from "../../tools/playground/builder/content";
import { kernelFiles, kernelsIn } from "../../tools/playground/builder/launches";
import { isRecorded } from "../../tools/playground/builder/runs";
import { encode } from "../../tools/playground/content/codec";
import type { Example } from "../../tools/playground/content/formats";
import { compareWithRuntime } from "../../tools/playground/worker/example";
import { inspect } from "../../tools/simulator/analysis/inspect";
import { total } from "../../tools/simulator/analysis/profile";
import { type SourceFile, joined } from "../../tools/simulator/base/source";
import { keyOf } from "../../tools/simulator/compiler/key";
import { parse } from "../../tools/simulator/ir/parse";

function withContent<T>(name: string, load: () => Promise<T>, check: (content: T) => void): void {
  void test(name, async (context: TestContext) => {
    try {
      check(await load());
    } catch (error) {
      if (!(error instanceof Unavailable)) {
        throw error;
      }
      context.skip(error.message);
    }
  });
}

const beyondTheSimulator = [
  "05_image_filter/03_sampled.cl",
  "06_device_enqueue/01_hello.cl",
  "06_device_enqueue/03_parent.cl",
  "14_adaptive_mandelbrot/04_enqueue.cl",
  "15_sub_groups/01_lanes.cl",
  "15_sub_groups/02_sum_sub_group.cl",
  "15_sub_groups/03_scan_sub_group.cl",
  "15_sub_groups/04_sum_shuffle.cl",
  "15_sub_groups/05_sum_work_group.cl",
  "15_sub_groups/06_scan_work_group.cl",
  "15_sub_groups/08_keep_ballot.cl",
  "16_shared_virtual_memory/02_pointers.cl",
];

withContent("each exercise has its text, its IR and its trials, and is small", exercises, (all) => {
  assert.ok(all.length >= 39);
  for (const exercise of all) {
    const { name, task, hints, trials, builds, compiled, solution } = exercise;
    assert.doesNotMatch(task, /^# |^Needs: |\.md\)/m, name);
    const shown = [task, ...hints, solution].join("\n");
    assert.doesNotMatch(shown, /build\/bin\/|\/\/ \[(begin|end) /, name);
    assert.doesNotMatch(exercise.title, /`/);
    assert.ok(hints.length >= 2 && builds.every((each) => keyOf(solution, each) in compiled), name);
    const kinds = trials.map(({ deviceOnly }) => (deviceOnly ? "D" : "s")).join("");
    assert.match(kinds, /^s{3,}D*$/, name);
    assert.ok(encode(exercise).length < 1.5e6, name);
  }

  const backwards = all.find(({ name }) => name === "backwards")?.trials ?? [];
  assert.deepEqual(backwards.map(({ global }) => global[0]), [37, 1, 2, 20, 47, 64, 203, 70_001]);
  const [input, output] = backwards.at(-1)?.arguments ?? [];
  const values = [...new Int32Array(input?.bytes.buffer ?? new ArrayBuffer(0))];
  assert.deepEqual(output?.expected, [...values].reverse());
  // The data repeats, but an index of 16 bits must still find other values.
  assert.ok(values.slice(65_536).filter((value, i) => value === values[i]).length < 5);
});

withContent("every kernel that the simulator can run has one launch", recordedLaunches, (all) => {
  const wanted = kernelFiles()
    .filter(({ path }) => isRecorded(path))
    .filter(({ path }) => ![...beyondTheSimulator, "07_debugging/typo.cl"].includes(path))
    .flatMap(({ path, text }) => kernelsIn(text).map((kernel) => `${path} ${kernel}`));
  assert.deepEqual(all.map(({ shown, launch }) => `${shown} ${launch.kernel}`), wanted);
  assert.equal(new Set(all.map(({ name }) => name)).size, all.length);
  for (const { name, launch, expected } of all.filter((each) => !each.faulty)) {
    assert.notDeepEqual(expected, launch.buffers, `${name} changes nothing`);
    assert.ok(launch.global.every((size, i) => size % (launch.group[i] ?? 0) === 0));
  }
});

/** The chapter's program always sorts keys with values, and this file is for keys alone. */
const neverLaunched = ["19_radix_sort/tuned/networks.cl"];

withContent("every other listing opens its file, in a launch that uses it", lessons, (found) => {
  for (const [listing, examples] of found.listings) {
    const path = listing.replace(/^kernels\/| .*/g, "");
    const hasNoLaunch =
      !isRecorded(path) || [...beyondTheSimulator, ...neverLaunched].includes(path);
    assert.equal(examples.length === 0, hasNoLaunch, listing);
    assert.ok(examples.every(({ shown }) => shown === path));
  }
  const kernelsOf = (listing: string) =>
    found.listings.get(`kernels/${listing}`)?.map(({ launch }) => launch.kernel);
  assert.deepEqual(kernelsOf("10_scan/compact.cl kernels"), ["mark", "scatter"]);
  assert.deepEqual(kernelsOf("10_scan/02_wide.cl scan"), ["scan_wide"]);
  assert.deepEqual(kernelsOf("12_fast_filter/03_aligned.cl load"), ["aligned"]);
});

/** What a reader would notice in a run of these files. */
function effectOf(example: Example, files: SourceFile[]) {
  const ir = example.compiled[keyOf(joined(files), example.options)];
  if (ir === undefined) {
    return { wrong: "It does not compile.", printed: "", cost: 0 };
  }
  const module = parse(ir);
  const { outcome, profile } = inspect(module, example.launch);
  return {
    wrong: outcome.faults[0]?.kind ?? compareWithRuntime(example, module, outcome),
    printed: outcome.printed,
    cost: total(profile, "global-load", "local-load").cost,
  };
}

withContent("each edit of a lesson does in the simulator what it does there", lessons, (found) => {
  assert.ok(found.breaks.length >= 24);
  for (const { edit, example, number } of found.breaks) {
    const where = `${example.name}/break/${number}`;
    const before = effectOf(example, example.files);
    const after = effectOf(example, example.breakages[number - 1]?.files ?? []);
    assert.equal(before.wrong !== "", example.faulty === true, where);
    if (example.faulty) {
      assert.equal(after.wrong, "", where); // The edit mends it.
      continue;
    }
    // One lesson's run passes on PoCL by luck, and its next fence shows the race.
    if (edit.fails || /Data race|out of bounds|Everyone is done/.test(edit.fence)) {
      assert.notEqual(after.wrong, "", where);
    } else {
      assert.equal(after.wrong, "", where);
      assert.ok(after.printed !== "" || after.cost > before.cost, where);
    }
  }
});
