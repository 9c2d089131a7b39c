// When work-items take their turns, when a launch is stopped, and launches on a device.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Device } from "../../tools/simulator/engine/launch";
import * as limits from "../../tools/simulator/engine/limits";
import { chooseGroup } from "../../tools/simulator/engine/range";
import { memoryOf } from "../../tools/simulator/engine/translation";
import { int, ints, kernelsIn } from "./support/kernels";

const { module, launch, results, complaint } = await kernelsIn("turns.cl");

function deviceWith(parts: Partial<Device> = {}): Device {
  return { set: [], forbidden: [], globals: new Map(), goOn: () => true, ...parts };
}

void test("a barrier in different turns of a loop, or in different calls, is divergent", () => {
  const start = "Divergent barrier: the work-items of a group reach it";
  const inTurns = `${start} in different turns of a loop.`;
  assert.deepEqual(
    [0, 1, 2, 3, 4].map((way) => complaint("apart", [int(way)], { global: [4] })),
    [
      ...["for", "in a function", "nested", "goto"].map((comment) => [inTurns, comment]),
      [`${start} through different calls.`, "in a function", "one call", "another call"],
    ],
  );
});

void test("loops and jumps that differ only between the barriers are no fault", () => {
  assert.deepEqual(results("together", [ints(3)], { global: [6], group: [3] }), [103, 6, 9]);
});

void test("interleaved work-items take turns at each atomic", () => {
  const tickets = (order: object) =>
    results("tickets", [ints(1), ints(6)], { global: [3], ...order }).slice(1);
  assert.deepEqual(tickets({}), [0, 1, 2, 3, 4, 5]);
  assert.deepEqual(tickets({ interleaved: true }), [0, 3, 1, 4, 2, 5]);
  assert.deepEqual(tickets({ interleaved: true, reversed: true }), [2, 5, 1, 4, 0, 3]);
});

void test("only a right compare-and-swap keeps its sum among rivals", () => {
  const global = [4];
  const sums = (interleaved: boolean) =>
    [0, 1, 2].flatMap((way) => results("add_up", [ints(1), int(way)], { global, interleaved }));
  assert.deepEqual(sums(false), [10, 10, 10]);
  assert.deepEqual(sums(true), [10, 4, 1]);
});

void test("a loop is endless if what decides its end comes round again", () => {
  for (const [way, comment] of ["no step", "no sign", "too narrow", "never released"].entries()) {
    const words = complaint("endless", [ints(1), int(way)], { global: [2], maxSteps: 200_000 });
    assert.match(words.join("\n"), new RegExp(`^Endless loop: work-item [01] .*\n${comment}$`));
  }
});

void test("a long loop that would end is not called endless", () => {
  const comments = ["counter", "memory", "flag", "another's counter", "outer"];
  for (const [way, comment] of comments.entries()) {
    const settings = { global: [2], maxSteps: 100_000 };
    const words = complaint("finite", [ints(1), int(way), int(1e9)], settings);
    assert.match(words.join("\n"), new RegExp(`^Too many steps: .* over 100,000 .*\n${comment}$`));
    assert.ok(launch("finite", [ints(1), int(way), int(100)], settings).finished);
  }
});

void test("a device's buffers change in place, and may be parts of one array", () => {
  const [whole, set] = [Int32Array.of(1, 2, 0, 0), new Uint8Array(16).fill(1, 0, 8)];
  const device = deviceWith({ set: [set.subarray(4, 12), set.subarray(8)] });
  results("copy_one", [whole.subarray(1, 3), whole.subarray(2)], { global: [2], device });
  assert.deepEqual([...whole], [1, 2, 3, 4]);
  assert.ok(set.every((byte) => byte === 1));
  set.fill(0);
  assert.match(complaint("copy_one", [ints(2), ints(2)], { device })[0] ?? "", /^Value never set/);
});

void test("a device's buffer may forbid loads or stores", () => {
  const uses = (forbidden: Device["forbidden"]) =>
    launch("copy_one", [ints(1), ints(1)], { device: deviceWith({ forbidden }) }).faults.map(
      (fault) => fault.kind === "forbidden" && `${fault.deed.use} ${fault.region.name}`,
    );
  assert.deepEqual(uses(["store", "load"]), []);
  assert.deepEqual(uses(["load", null]), ["load from"]);
  assert.deepEqual(uses([null, "store"]), ["store to"]);
});

void test("a device takes a launch of any size, and stops it with no fault", () => {
  const asked: number[] = [];
  const device = deviceWith({ goOn: (groups) => asked.push(groups) < 2 });
  const args = [new Uint8Array(limits.maxBufferBytes + 1), int(9), int(0)];
  const large = launch("finite", args, { global: [2 ** 32], group: [64], device });
  assert.deepEqual([large.faults, large.finished, asked.length], [[], false, 2]);
  assert.ok(0 < (asked[0] ?? 0) && (asked[0] ?? 0) < (asked[1] ?? 0));
  const endless = launch("endless", [ints(1), int(0)], { device });
  assert.deepEqual([endless.faults, endless.finished, asked.at(-1)], [[], false, 0]);
  const limited = launch("endless", [ints(1), int(0)], { device, maxSteps: 10_000 });
  assert.equal(limited.faults[0]?.kind, "endless-loop");
});

void test("an observer can run the same kernel while it watches", () => {
  const inner: number[][] = [];
  const observer = { access: () => inner.push(results("copy_one", [ints(1), ints(1)])) };
  const outer = results("copy_one", [Int32Array.of(5), ints(1)], { observers: [observer] });
  assert.deepEqual([outer, ...inner].flat(), [5, 6, 0, 1, 0, 1]);
});

void test("a kernel's own local and private memory can be asked for", () => {
  assert.deepEqual(memoryOf(module, "roomy"), { local: 40, private: 6 });
  assert.deepEqual(memoryOf(module, "copy_one"), { local: 0, private: 0 });
});

void test("a chosen group divides the range, and fills whole warps if it can", () => {
  const ranges = [[480], [1000], [257], [8, 100], [64, 64, 64]];
  assert.deepEqual(ranges.map(chooseGroup), [[160], [250], [1], [8, 25], [64, 4, 1]]);
});
