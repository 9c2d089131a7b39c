// The recording of one work-group, and the comparison of a buffer with what was expected.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sparseLayout } from "../../tools/inspect/views/layout";
import { Cells } from "../../tools/inspect/watch/cells";
import { vectorOf } from "../../tools/inspect/watch/elements";
import { most, record } from "../../tools/inspect/watch/record";
import type { Choice, Recording } from "../../tools/inspect/watch/recording";
import { elementName, Words } from "../../tools/inspect/watch/words";
import { Comparison } from "../../tools/playground/views/comparison";
import { Writes } from "../../tools/playground/worker/writes";
import {
  bytesOf,
  type Call,
  launchFor,
  moduleOf,
  simulate,
  value,
} from "../simulator/support/simulate";

const source = `\
int twice(int x) {
    return 2 * x;
}
__kernel void reverse(__global const int* in, __global int* out) {
    __local uint shared[5];
    int me = get_local_id(0);
    shared[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int doubled = twice(shared[3 - me]);
    out[get_global_id(0)] = doubled + shared[4] * 0;
}
__kernel void chain(__global int* total) {
    atomic_add(total, 10);
}
__kernel void copy(__global const float2* in) {
    __local float2 shared[2][2];
    event_t done = async_work_group_copy(shared[0], in, 4, 0);
    wait_group_events(1, &done);
}
__kernel void grey(__global uchar* out) {
    out[2 * get_global_id(0)] = 205;
}
__kernel void rounds(__global int* data, int count, int wait) {
    for (int i = 0; i != count; i += 2) {
        data[0] += i;
        if (wait) barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
`;
const module = await moduleOf(source);
const words = new Words([{ path: "kernel.cl", text: source }], [4]);
const int = (number: number) => value(Int32Array.of(number));

function recorded(call: Call, choice: Partial<Choice> = {}): Recording {
  const launch = launchFor(module, call);
  return structuredClone(record(module, launch, { group: [0, 0, 0], item: 0, ...choice }));
}

function cellsOf(
  { phases, memories }: Recording,
  phase: number,
  name: string,
  type = vectorOf("int"),
) {
  const memory = memories.findIndex((other) => other.name === name);
  return new Cells(phases[phase], memory, type);
}

const args = [Int32Array.of(0, 1, 2, 3, 40, 50, 60, 70, 8, 9, 10, 11), new Int32Array(12)];
const reverse = recorded(
  { kernel: "reverse", global: [12], group: [4], args },
  { group: [1, 0, 0], item: 1 },
);

void test("each barrier keeps the chosen group's local memory, and its unset cells", () => {
  const ends = reverse.phases.map(({ end, line }) => `${end} ${line}`);
  const shared = cellsOf(reverse, 0, "shared");
  assert.deepEqual(ends, ["barrier 8", "end 0"]);
  assert.deepEqual(
    [0, 1, 2, 3, 4].flatMap((i) => shared.at(i)),
    [40, 50, 60, 70, undefined],
  );
  assert.deepEqual(reverse.cut, { phases: false, steps: false });
});

void test("a cell knows who wrote and who read it in each phase", () => {
  const deeds = (phase: number, index: number) =>
    words.deeds(cellsOf(reverse, phase, "shared").accessesTo(index));
  assert.deepEqual(deeds(0, 3), ["Written on line 7 by work-item 3."]);
  assert.deepEqual(deeds(1, 3), ["Read on line 9 by work-item 0."]);
  assert.deepEqual(deeds(1, 4), ["Read on line 10 by work-items 0, 1, 2, 3."]);
});

void test("of a buffer, only the elements that the phase used are kept", () => {
  const out = cellsOf(reverse, 1, "out");
  assert.deepEqual(out.indices, [4, 5, 6, 7]);
  assert.deepEqual(
    [3, 4, 7].flatMap((i) => out.at(i)),
    [undefined, 140, 80],
  );
  const layout = sparseLayout([4, 5, 6, 20, 21], 2);
  assert.deepEqual(
    [0, 1, 2].map((row) => layout.span(row).join()),
    ["4,2", "6,1", "20,2"],
  );
  assert.equal(layout.rowOf(21), 2);
});

void test("a work-item is followed through a function, with its variables and accesses", () => {
  const { steps, memories } = reverse;
  const at = (line: number) => steps.find((step) => step.line === line);
  const accesses = at(7)?.accesses.map(
    ({ use, memory, offset, bytes }) =>
      `${use} ${memories[memory]?.name ?? ""}+${offset} ${bytes.join()}`,
  );
  assert.deepEqual(accesses, ["load in+20 50,0,0,0", "store shared+4 50,0,0,0"]);
  assert.deepEqual(at(2)?.variables, [{ name: "x", value: "60" }]);
  assert.deepEqual(
    [7, 2, 10].map((line) => at(line)?.frame),
    [0, 1, 0],
  );
  assert.deepEqual(
    [8, 9].map((line) => at(line)?.phase),
    [0, 1],
  );
  const doubled = (line: number) => at(line)?.variables.find(({ name }) => name === "doubled");
  assert.deepEqual([doubled(9)?.value, doubled(10)?.value], ["not set", "120"]);
  assert.deepEqual(
    at(10)?.accesses.map(({ isUnset }) => isUnset),
    [true, false],
  );
});

void test("a line that reads out of bounds does not pass for one that reads nothing", () => {
  const call = { kernel: "reverse", global: [4], args: [new Int32Array(3), new Int32Array(4)] };
  const strays = (item: number) =>
    recorded(call, { item }).steps.flatMap(({ line, strays }) =>
      strays.map(({ use, name, offset }) => `${line}: ${use} ${name}+${offset}`),
    );
  assert.deepEqual([strays(2), strays(3)], [[], ["7: load in+12"]]);
});

void test("a group sees what the groups before it wrote, in either order", () => {
  const call = { kernel: "chain", global: [5], group: [1], args: [new Int32Array(1)] };
  const total = (reversed: boolean) =>
    cellsOf(recorded(call, { group: [1, 0, 0], reversed }), 0, "total").at(0);
  assert.deepEqual([total(false), total(true)], [[20], [40]]);
});

void test("a local array has its kernel's type and shape, and a copy belongs to the group", () => {
  const recording = recorded({ kernel: "copy", args: [Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8)] });
  const [memory, other] = [recording.memories[0], reverse.memories[0]];
  const shared = cellsOf(recording, 0, "shared", vectorOf("float", 2));
  assert.ok(memory && other);
  assert.deepEqual([words.type(memory), words.type(other)], ["float2", "uint"]);
  assert.equal(elementName(memory.name, 2, memory.sides), "shared[1][0]");
  assert.deepEqual(shared.at(2), [5, 6]);
  assert.deepEqual(words.deeds(shared.accessesTo(2)), ["Written on line 18 by the group's copy."]);
});

void test("a long recording is cut, and says so", () => {
  const rounds = (count: number, wait: number) =>
    recorded({ kernel: "rounds", args: [new Int32Array(1), int(count), int(wait)] });
  const [barriers, endless] = [rounds(1200, 1), rounds(1, 0)];
  assert.equal(barriers.phases.length, most.phases);
  assert.deepEqual(barriers.cut, { phases: true, steps: false });
  assert.deepEqual(endless.cut, { phases: true, steps: true });
  assert.equal(endless.steps.length, most.steps);
  assert.deepEqual(
    endless.phases.map(({ end, isCut, accesses }) => [end, isCut, accesses.length]),
    [["cut", true, most.accesses]],
  );
});

function tallyOf(after: Float32Array, expected: number[] | Uint8Array) {
  const before = new Uint8Array(after.byteLength).fill(0xcd);
  const buffer = { name: "out", type: "float", before, after: bytesOf(after), expected };
  return new Comparison(buffer, vectorOf("float")).tally();
}

void test("a trial's numbers must match exactly, and a runtime's floats nearly", async () => {
  const got = Float32Array.of(1, 2.000001, NaN, -0, 5, 6, 7);
  const expected = [1, 2, NaN, 0, 5.1, 6, Infinity];
  bytesOf(got).fill(0xcd, 20, 24);
  const exact = { changed: 6, unwritten: 1, wrong: 4, firstWrong: [1, 4, 5, 6] };
  assert.deepEqual(await tallyOf(got, expected), exact);
  assert.deepEqual(
    (await tallyOf(got, bytesOf(Float32Array.from(expected)))).firstWrong,
    [4, 5, 6],
  );
});

void test("a stored byte with the poison's value is told from an unwritten one", async () => {
  const [before, writes] = [new Uint8Array(10).fill(0xcd), new Writes()];
  const outcome = await simulate(source, { kernel: "grey", global: [3], args: [before] }, [writes]);
  const after = outcome.buffers[0] ?? before;
  const buffer = { name: "out", type: "uchar", before, after, written: writes.masks[0] };
  const comparison = new Comparison(buffer, vectorOf("uchar"));
  const stored = [...before.keys()].filter((index) => !comparison.isUnwritten(index));
  assert.deepEqual(stored, [0, 2, 4]);
});
