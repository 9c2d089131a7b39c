// What OpenCL C 2.0 and 3.0 add to the language, and sub-groups.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Observer } from "../../tools/simulator/engine/events";
import { int, ints, kernelsIn } from "./support/kernels";

const { launch, results, complaint } = await kernelsIn("newer.cl", ["-cl-std=CL2.0"]);

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);
const sum = (numbers: number[]) => numbers.reduce((all, number) => all + number, 0);

void test("a generic pointer reaches each kind of memory, and tells which", () => {
  const expected = [1, 1001, 102, 13, 32, 1, 1001, 1, 40804];
  assert.deepEqual(results("generic_pointers", [ints(9)]), expected);
});

void test("a program's variables start anew in each launch, unless a device keeps them", () => {
  assert.deepEqual(results("count_calls", [ints(2)]), [11, 1]);
  assert.deepEqual(results("count_calls", [ints(2)]), [11, 1]);
  const device = { set: [], forbidden: [], globals: new Map(), goOn: () => true };
  assert.deepEqual(results("count_calls", [ints(2)], { device }), [11, 1]);
  assert.deepEqual(results("count_calls", [ints(2)], { device }), [12, 2]);
  results("choose_hidden", [], { device });
  assert.deepEqual(results("count_calls", [ints(2)], { device }), [7, 3]);
});

void test("the last group in each dimension may be smaller", () => {
  const settings = { global: [3, 3], group: [2, 2], offset: [5, 7] };
  const expected = [4022, 4122, 2012, 4222, 4322, 2112, 2022, 2122, 1012];
  assert.deepEqual(results("places", [ints(9)], settings), expected);
});

void test("OpenCL C 3.0 runs too, and a program can ask for whole groups", async () => {
  const whole = await kernelsIn("children.cl", ["-cl-std=CL3.0", "-cl-uniform-work-group-size"]);
  assert.deepEqual(whole.results("tree", [ints(1)], { deviceQueue: 1024 }), [1233233]);
  assert.equal(whole.results("scratch", [ints(6), int(12)], { deviceQueue: 1024 })[0], -101);
  const partial = { global: [3], group: [2] };
  assert.throws(() => whole.launch("tree", [ints(1)], partial), /not a multiple/);
});

void test("C11's atomics heed the type, and a failed exchange tells what it found", () => {
  assert.deepEqual(results("c11_atomics", [ints(11)]), [5, 0, -2, 1, 7, -1, 0, 1, 5, 0, 1]);
});

void test("a work-group reduces, scans, broadcasts and votes, in any order of work-items", () => {
  for (const reversed of [false, true]) {
    const args = [Int32Array.of(3, -5, 9), ints(24)];
    assert.deepEqual(results("whole_group", args, { global: [3], reversed }).slice(3), [
      ...[7, 3, 3, 2 ** 31 - 1, 0, 9, 1, 1],
      ...[7, 3, 3, 3, 3, 9, 1, 1],
      ...[7, 3, 9, -5, -2, 9, 1, 1],
    ]);
  }
});

function expectedLanes(count: number, width: number): number[] {
  return upTo(count).flatMap((me) => {
    const id = Math.floor(me / width);
    const ours = upTo(count).slice(id * width, (id + 1) * width);
    const [lane, first] = [me % width, id * width];
    const odd = ours.map((other) => other % 2);
    return [
      ...[id, lane, ours.length, Math.ceil(count / width)],
      ...[sum(ours), sum(ours.slice(0, lane)), 0 - first, first],
      ...[ours[ours.length - 1 - lane] ?? NaN, ours[lane + 1] ?? -1, ours[lane - 1] ?? -1],
      ...[sum(odd), sum(odd.slice(0, lane)), ours.length - 1, lane + 1, Number(ours.includes(5))],
    ];
  });
}

void test("sub-groups of any size share values, and the last may be partial", () => {
  for (const subGroupSize of [undefined, 1, 4, 64]) {
    for (const order of [{}, { reversed: true }, { interleaved: true }]) {
      const got = results("lanes", [ints(16 * 70)], { global: [10, 7], subGroupSize, ...order });
      assert.deepEqual(got, expectedLanes(70, subGroupSize ?? 32));
    }
  }
  assert.throws(() => launch("lanes", [ints(16)], { subGroupSize: 0 }), /from 1 to 128/);
});

void test("a ballot and its kin work among the lanes that reach them, and all meet again", () => {
  assert.deepEqual(results("some_lanes", [ints(20)], { global: [5] }), [
    ...[-1, -1, -1, 501, 0b10110, 8, 11, 501, 0b10110, 8, 10, 505],
    ...[-1, -1, -1, 505, 0b10110, 8, 10, 504],
  ]);
});

void test("a sub-group's barrier holds only that sub-group, and observers hear of it", () => {
  const heard: unknown[] = [];
  const observer: Observer = {
    arrive: () => heard.push("arrive"),
    passSubGroupCall: (_, first, end, { local }) => heard.push([first, end, local]),
  };
  const settings = { global: [6], subGroupSize: 4, observers: [observer] };
  assert.deepEqual(results("sub_group_tile", [ints(6)], settings), [1, 0, 3, 2, 5, 4]);
  assert.deepEqual(heard.flat(), [0, 4, true, 4, 6, true]);
  const alone = complaint("sub_group_tile", [ints(2)], { global: [2], subGroupSize: 1 });
  assert.match(alone[0] ?? "", /^Value never set/);
});

void test("a function that needs a whole sub-group or group, and lacks some, is a fault", () => {
  const undefinedIn = (item: number) =>
    `Undefined value: work-item ${item} uses the result of a shuffle or a broadcast that had no ` +
    "value to give.";
  const settings = { global: [7], subGroupSize: 4 };
  assert.deepEqual(
    upTo(5).map((way) => complaint("bad_lanes", [ints(7), int(way)], settings)),
    [
      [
        "Divergent sub_group_reduce_add: only 2 out of 3 work-items of a sub-group reach it.",
        "some lanes",
      ],
      [
        "Divergent sub_group_barrier: the work-items of a sub-group reach it in different turns " +
          "of a loop.",
        "lanes in turns",
      ],
      [undefinedIn(3), "past the last"],
      [undefinedIn(0), "uneven"],
      ["Divergent work_group_reduce_add: only 4 out of 7 work-items of a group reach it.", "half"],
    ],
  );
});

void test("pipes are refused by name", () => {
  assert.throws(() => launch("piped", [ints(1)]), { reason: "unsupported", message: /pipes/ });
});
