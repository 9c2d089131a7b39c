// Device-side enqueue.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Child } from "../../tools/simulator/engine/events";
import { int, ints, kernelsIn } from "./support/kernels";

const { module, launch, results, complaint } = await kernelsIn("children.cl", ["-cl-std=CL2.0"], {
  deviceQueue: 16384,
});

const failure = -101;

void test("a child gets copies of what its block captured, and its own range", () => {
  const got = results("captures", [ints(5), { kind: "queue" }]);
  assert.deepEqual(got, [0, 2030, 2030, 12130, 12130]);
});

void test("a block is not among the program's kernels", () => {
  const kernels = [...module.routines.values()].filter(({ isKernel }) => isKernel);
  assert.deepEqual(kernels.filter(({ name }) => name.includes("block")), []);
});

void test("each group of a child gets the local memory that was asked for", () => {
  assert.deepEqual(results("scratch", [ints(6), int(12)]), [0, 12, 11, 10, 14, 13]);
  assert.deepEqual(results("scratch", [ints(6), int(0)]), [failure, 0, 0, 0, 0, 0]);
  assert.deepEqual(complaint("scratch", [ints(6), int(8)]).slice(0, 2), [
    "Write out of bounds: work-item 2 writes outside an array in local memory.",
    "scratch",
  ]);
});

void test("a block may enqueue itself, and its children run before its next sibling", () => {
  assert.deepEqual(results("tree", [ints(1)]), [1233233]);
});

void test("children run in the order of their enqueues, or from the last", () => {
  const [args, global] = [[ints(1), ints(3)], [3]];
  assert.deepEqual(results("siblings", args, { global }), [123, 0, 0, 0]);
  assert.deepEqual(results("siblings", args, { global, reversed: true }), [321, 0, 0, 0]);
});

void test("events, markers and user events order children, and observers are told", () => {
  const [taken, begun]: [Child[], Child[]] = [[], []];
  const observers = [{ enqueue: taken.push.bind(taken), beginChild: begun.push.bind(begun) }];
  assert.deepEqual(results("ordered", [ints(1)], { observers }), [12345]);
  assert.deepEqual(results("ordered", [ints(1)], { reversed: true }), [12345]);
  assert.deepEqual(taken.map(({ id }) => id), [1, 2, 3, 4]);
  assert.deepEqual(
    begun.map(({ id, parent, after }) => [id, parent, after].join(" ")),
    ["3 0 ", "1 0 3", "4 1 ", "2 0 1"],
  );
});

void test("a full queue, or none, refuses, and the kernel is told", () => {
  const [args, global] = [[ints(1), ints(3)], [3]];
  assert.deepEqual(results("siblings", args, { global, deviceQueue: 256 }), [12, 0, 0, failure]);
  const none = results("siblings", args, { global, deviceQueue: undefined });
  assert.deepEqual(none, [0, failure, failure, failure]);
});

void test("a bad event or group size is refused, and an event lives until its release", () => {
  assert.deepEqual(results("questions", [ints(8)]), [0, failure, failure, 0, 1, 0, 1024, 3]);
});

void test("a child cannot use its parent's private or local memory", () => {
  const uses = (space: string) =>
    `Captured pointer: work-item 0 of a child uses the ${space} memory of its parent.`;
  assert.deepEqual(
    [0, 1, 2].map((way) => complaint("bad_captures", [ints(1), int(way)])),
    [[uses("private"), "pointer"], [uses("local"), "pointer"], [""]],
  );
});

void test("a user event starts a child, drops it, or leaves it waiting for ever", () => {
  assert.deepEqual(results("gated", [ints(1), int(0)]), [1]);
  assert.deepEqual(results("gated", [ints(1), int(-1)]), [0]);
  assert.match(complaint("gated", [ints(1), int(1)]).join("\n"), /^Child that never .*\ngated$/);
});

void test("a chain of children needs room for only one, and an endless chain is stopped", () => {
  assert.deepEqual(results("chain", [ints(1), int(500)], { deviceQueue: 128 }), [500]);
  const [args, maxSteps] = [[ints(1), int(-1)], 500_000];
  const words = complaint("chain", args, { maxSteps }).join("\n");
  assert.match(words, /^Too many steps: .* over 500,000 steps.* \d+ levels deep\.\nchain$/);
  assert.equal(launch("chain", args, { maxSteps }).finished, false);
});
