// The simulator runs the language, and tells its observers what happens.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Observer, Variable } from "../../tools/simulator/engine/events";
import { type Options, run } from "../../tools/simulator/engine/run";
import type { Block } from "../../tools/simulator/ir/module";
import {
  type Call,
  contents,
  launchFor,
  local,
  moduleOf,
  simulate,
  value,
} from "./support/simulate";

const source = readFileSync(new URL("kernels/language.cl", import.meta.url), "utf8");
const module = await moduleOf(source);

function runs(kernel: string, call: Call, observers: Observer[] = [], options: Options = {}) {
  const outcome = run(module, launchFor(module, { kernel, ...call }), observers, options);
  assert.deepEqual(outcome.faults, []);
  assert.ok(outcome.finished);
  return outcome;
}

const ints = (count: number) => new Int32Array(count);

void test("each work-item and each call gets its own copy of a struct", () => {
  const particle = new DataView(new ArrayBuffer(48));
  particle.setInt8(0, -3);
  particle.setFloat32(28, 4, true);
  particle.setInt16(36, 10, true);
  const packed = Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 1, 0, 0);
  const args = [value(particle), new Float32Array(12), packed];
  const each = [4.5, 4, 9, -2, 2.5, 257];
  const outcome = runs("structs", { global: [2], args });
  assert.deepEqual(contents(outcome, 0, Float32Array), [...each, ...each]);
});

void test("unions, private arrays and constants hold what they were given", () => {
  const got = contents(runs("tables", { args: [ints(8)] }), 0, Int32Array);
  assert.deepEqual(got, [0x3f800000, 0x3f, 6, 0, 16, 7, 0, "e".charCodeAt(0)]);
});

void test("pointers can be stored, compared, subtracted and cast", () => {
  const args = [Int32Array.of(0x0102), Int32Array.of(10, 11, 12), null, ints(8)];
  const got = contents(runs("pointers", { args }), 2, Int32Array);
  assert.deepEqual(got, [12, 2, 1, 0x0102, 0, 1, 1, 11]);
});

void test("switch, goto and do go where C says", () => {
  const outcome = runs("choices", { global: [4], args: [ints(4)] });
  assert.deepEqual(contents(outcome, 0, Int32Array), [20, 142, 4, 0]);
});

void test("i++ gives the value from before", () => {
  assert.deepEqual(contents(runs("counting", { args: [ints(3)] }), 0, Int32Array), [7, 0, 1]);
});

void test("vectors work lane by lane, and one of three takes the space of four", () => {
  const threes = Int32Array.of(1, 2, 3, 0, 0, 0, 0, 0);
  const given = value(Int8Array.of(-10, 20, 30, 0));
  const outcome = runs("vectors", { args: [threes, given, ints(16)] });
  assert.deepEqual(contents(outcome, 0, Int32Array).slice(4, 7), [-7, 22, 31]);
  assert.deepEqual(contents(outcome, 1, Int32Array), [
    ...[0xfafafa04 | 0, 255, 1, -1, -1, 0, 9, 7],
    ...[0, -1, -1, 0, 4, 1, 3, 2],
  ]);
});

void test("expressions on constants that Clang leaves as they are get their values", () => {
  const got = contents(runs("folded", { args: [ints(4)] }), 0, Int32Array);
  assert.deepEqual(got, [3, 3, 0x00040302, 12]);
});

void test("an access to some components of a vector touches only those", () => {
  const seen: string[] = [];
  const observer: Observer = {
    access: (_, __, use, ___, offset, size) => seen.push(`${use} ${offset}+${size}`),
  };
  const outcome = runs("components", { offset: [2], args: [ints(16).fill(1)] }, [observer]);
  assert.deepEqual(seen, ["store 8+4", "store 20+4", "store 28+4", "load 56+4", "store 32+4"]);
  assert.deepEqual(contents(outcome, 0, Int32Array).slice(0, 8), [1, 1, 5, 1, 1, 6, 1, 7]);
});

void test("integers of 64 bits are exact around every edge", () => {
  const edges = [0n, 26n, 31n, 32n, 53n, 63n].flatMap((bit) =>
    [(1n << bit) + 1n, 1n << bit, (2n << bit) - 1n].flatMap((edge) => [edge, -edge]),
  );
  const pairs = edges.flatMap((a) => edges.map((b) => BigUint64Array.of(a, b)));
  const expected = pairs.flatMap(([a = 0n, b = 0n]) => {
    const [c, d, shift] = [BigInt.asIntN(64, a), BigInt.asIntN(64, b), b % 64n];
    const sums = [a + b, a - b, a * b, a / b, a % b, c / d, c % d];
    const bits = [a << shift, a >> shift, c >> shift, a & b, a ^ b];
    const rest = [BigInt(a < b), BigInt(c < d), BigInt.asIntN(32, a), a & 0xffffn];
    return [...BigUint64Array.of(...sums, ...bits, ...rest)];
  });
  const input = BigUint64Array.from(pairs.flatMap((pair) => [...pair]));
  const args = [input, new BigUint64Array(expected.length)];
  const outcome = runs("longs", { global: [pairs.length], group: [1], args });
  assert.deepEqual(contents(outcome, 1, BigUint64Array), expected);
});

void test("floats and doubles each round once, to their own precision", () => {
  const justPastHalf = 2n ** 60n + 2n ** 36n + 1n;
  const args = [BigInt64Array.of(0n, justPastHalf, -1n), new Float64Array(9)];
  assert.deepEqual(contents(runs("floats", { args }), 1, Float64Array), [
    ...[2 ** 60 + 2 ** 37, 2 ** 64, Math.fround(-3e10), Math.fround(Math.fround(0.1) * 3)],
    ...[0.1 * 3, 9, -0, 0.25, 2],
  ]);
});

void test("a NaN keeps its payload wherever it is only moved", () => {
  for (const nan of [0xffffffff, 0x7f812345]) {
    const args = [Uint32Array.of(nan), ints(8), value(Uint32Array.of(nan))];
    const got = contents(runs("payloads", { args }), 1, Uint32Array);
    assert.deepEqual(got, [...Array<number>(6).fill(nan), 0x7f800001, (nan ^ (1 << 31)) >>> 0]);
  }
});

void test("atomics heed the sign and the width, and give the old value", () => {
  const call = { global: [4], group: [2], args: [ints(11), new BigInt64Array(2)] };
  const outcome = runs("atomics", call);
  assert.deepEqual(contents(outcome, 0, Int32Array), [6, -4, -2, -1, 10, 15, 0, 1, 2, 3, 4]);
  assert.deepEqual(contents(outcome, 1, BigInt64Array), [2n ** 33n, -3n << 40n]);
});

void test("a reversed launch starts with the last work-item of the last group", () => {
  const call = { global: [4], group: [2], args: [ints(11), new BigInt64Array(2)] };
  const outcome = runs("atomics", call, [], { reversed: true });
  assert.deepEqual(contents(outcome, 0, Int32Array).slice(6, 10), [3, 2, 1, 0]);
});

void test("halves are stored with the rounding that is asked for", () => {
  const outcome = runs("halves", { args: [new Uint16Array(8), new Float32Array(4)] });
  const stored = [0x3555, 0x3556, 0, 0, 0x3c00, 0xc000, 0x7c00, 0];
  assert.deepEqual(contents(outcome, 0, Uint16Array), stored);
  assert.deepEqual(contents(outcome, 1, Float32Array), [1, -2, Infinity, 0.333251953125]);
});

const twoGroups = { global: [8], group: [4], args: [ints(8).map((_, i) => i), local(16)] };

void test("work-items share local memory across a barrier, and the launch's buffers stay", () => {
  const got = contents(runs("reverse", twoGroups), 0, Int32Array);
  assert.deepEqual(got, [3, 2, 1, 0, 107, 106, 105, 104]);
  assert.deepEqual(twoGroups.args[0], Int32Array.of(0, 1, 2, 3, 4, 5, 6, 7));
});

void test("only the groups that are asked for run", () => {
  const outcome = runs("reverse", twoGroups, [], { groups: [[1, 0, 0]] });
  assert.deepEqual(contents(outcome, 0, Int32Array), [0, 1, 2, 3, 107, 106, 105, 104]);
});

void test("a group makes each asynchronous copy once", () => {
  let elements = 0;
  const args = [Int32Array.of(10, 11, 12, 13, 14), ints(4)];
  const outcome = runs("copies", { global: [3], args }, [{ copy: () => (elements += 1) }]);
  assert.deepEqual(contents(outcome, 1, Int32Array), [10, 12, 13, 14]);
  assert.equal(elements, 16);
});

void test("a work-item knows its place in three dimensions with an offset", () => {
  const call = { global: [4, 6, 2], group: [1, 3, 2], offset: [10, 20, 30], args: [ints(8)] };
  assert.deepEqual(contents(runs("where", call), 0, Int32Array), [3, 2, 1, 4, 6, 30, 1, 0]);
});

void test("printf prints numbers, vectors and strings", () => {
  const { printed } = runs("hello", { global: [2], args: [] });
  assert.equal(printed, '0 ö"ne\\ -1,2 0.5\n1 ö"ne\\ -1,2 0.5\n');
});

void test("a kernel can call another, and an inline function", () => {
  assert.deepEqual(contents(runs("outer", { args: [ints(2)] }), 0, Int32Array), [0, 42]);
});

void test("a kernel's parameters keep their names and their types' spellings", () => {
  const spelled = (kernel: string) =>
    module.routines.get(kernel)?.parameters.map(({ name, spelling = "" }) => `${spelling} ${name}`);
  assert.deepEqual(spelled("vectors"), ["int3* threes", "char3 given", "int* out"]);
  assert.deepEqual(spelled("inner"), ["int* out", "int größe"]);
});

void test("observers hear of groups, accesses and barriers in order", () => {
  const heard: string[] = [];
  const observer: Observer = {
    beginGroup: (group, locals) => heard.push(`${group[0]}: ${locals.map((it) => it.name).join()}`),
    access: ({ index }, _, use, { name }) => index === 3 && heard.push(`${use} ${name}`),
    arrive: ({ index }) => heard.push(`arrive ${index}`),
    passBarrier: (_, fences) => heard.push(JSON.stringify(fences)),
    endGroup: () => heard.push("end"),
  };
  runs("reverse", twoGroups, [observer], { groups: [[1, 0, 0]] });
  assert.deepEqual(heard, [
    ...["1: own,given", "arrive 0", "arrive 1", "arrive 2"],
    ...["load data", "store own", "store given", "arrive 3", '{"local":true,"global":false}'],
    ...["load own", "load given", "store data", "end"],
  ]);
});

void test("observers get the module's own blocks", () => {
  const entered: Block[] = [];
  const calls: string[] = [];
  const observer: Observer = {
    enterBlock: (_, block) => entered.push(block),
    call: (_, { callee = "" }) => calls.push(callee),
    leave: () => calls.push("leave"),
  };
  runs("outer", { args: [ints(2)] }, [observer]);
  assert.deepEqual(calls, ["inner", "twice", "leave", "leave", "leave"]);
  for (const [index, name] of ["outer", "inner", "twice"].entries()) {
    assert.equal(entered[index], module.routines.get(name)?.blocks[0]);
  }
});

void test("a work-item's variables are shown by their names in the source", () => {
  const wanted = source.split("\n").findIndex((text) => text.includes("*next = twice(i)")) + 1;
  let shown: Variable[] = [];
  const observer: Observer = {
    line: (_, line, variables) => (shown = line === wanted ? variables() : shown),
  };
  runs("watched", { args: [ints(2), value(Int32Array.of(-1))] }, [observer]);
  assert.deepEqual(
    shown.map(({ name, value }) => `${name} = ${value}`),
    [
      ...["out = out", "count = 4294967295", "vector = (0.1, 0.1, 0.1, 0.1)"],
      ...["next = out + 4 bytes", "i = 0", "i = 5", "later = not set"],
    ],
  );
});

void test("variables are shown with their declared names and signs, and no padding", async () => {
  const text = `typedef struct { char c; uint u[2][1]; uchar3 v; float4 f; } Mixed;
    kernel void k(global uint* out) {
      uint x1 = 4000000000u; int x = -1; Mixed m = { -2, {{4000000001u}, {5}}, (uchar3)200, 0.5f };
      *out = x1;
    }`;
  let shown: Variable[] = [];
  const observer: Observer = { line: (_item, _line, variables) => (shown = variables()) };
  await simulate(text, { args: [ints(1)] }, [observer]);
  assert.deepEqual(shown.slice(1), [
    { name: "x1", value: "4000000000" },
    { name: "x", value: "-1" },
    { name: "m", value: "{-2, {{4000000001}, {5}}, (200, 200, 200), (0.5, 0.5, 0.5, 0.5)}" },
  ]);
});

void test("a long long has 128 bits", () => {
  const x = 0xf000000000001000n;
  const product = x * 0xfedcba9876543210n;
  const outcome = runs("very_long", { args: [BigUint64Array.of(x, 0n, 0n, 0n, 0n, 0n, 0n)] });
  const expected = [x, product >> 64n, product % 1000003n, -x / 3n, 7n];
  expected.push(BigInt(Number(x * 1000n) / 4000), (product ^ (1n << 70n)) >> 8n);
  assert.deepEqual(contents(outcome, 0, BigUint64Array), [...BigUint64Array.from(expected)]);
});

void test("a copy or a fill of memory may have any size that fits", () => {
  const call = (count: number) => ({
    kernel: "copy_some",
    args: [Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8), value(Int32Array.of(count))],
  });
  const after = (count: number) => contents(runs("copy_some", call(count)), 0, Uint8Array);
  assert.deepEqual(after(3), [1, 1, 2, 3, 5, 9, 9, 8]);
  assert.deepEqual(after(1), [1, 1, 3, 4, 5, 6, 7, 8]);
  assert.equal(run(module, launchFor(module, call(-1))).faults[0]?.kind, "out-of-bounds");
});

void test("an index keeps the value that it had, and a uint has no sign", () => {
  const outcome = runs("changing_index", { args: [ints(4), value(Uint32Array.of(3e9))] });
  assert.deepEqual(contents(outcome, 0, Int32Array), [2, 3, 3, 16]);
});
