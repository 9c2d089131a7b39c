// One rule for values that were never set: they may be computed with, and must then be discarded.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../../tools/simulator/engine/run";
import { describeFaults } from "../../tools/simulator/report/faults";
import { launchFor, moduleOf } from "./support/simulate";

/** Each body sees `v`, whose x and y are set, and `tile`, whose first element is. */
const cases: [body: string, harm: string | null][] = [
  ["out[0] = (v * 2 + 1).y;", null],
  ["out[0] = (v * 2 + 1).z;", "store"],
  ["out[0] = v.wzyx.w;", null],
  ["out[0] = v.wzyx.x;", "store"],
  ["out[0] = as_long2(v).x;", null],
  ["out[0] = as_long2(v).y;", "store"],
  ["out[0] = as_uchar16(v).s7;", null],
  ["out[0] = as_uchar16(v).s8;", "store"],
  ["out[0] = convert_int4(sqrt(convert_float4(v))).x;", null],
  ["out[0] = dot(convert_float4(v), (float4)1);", "store"],
  ["vstore4(select((int4)0, v, (int4)(-1, -1, 0, 0)), 0, out);", null],
  ["vstore4(select((int4)0, v, (int4)(-1, -1, -1, 0)), 0, out);", "store"],
  ["vstore4(v > 0 ? 1 : 2, 0, out);", "store"],
  ["vstore4(v & (int4)(-1, -1, 0, 0), 0, out);", null],
  ["vstore4(shuffle(v, (uint4)(0, 1, 1, 0)), 0, out);", null],
  ["vstore4(shuffle(v, (uint4)(0, 1, 2, 0)), 0, out);", "store"],
  ["vstore4((int4)1, v.z, out);", "address"],
  ["if (any(v > 0)) out[0] = 1;", "branch"],
  ["tile[2] = tile[1] + 1; out[0] = tile[0];", null],
  ["tile[2] = tile[1] + 1; out[0] = tile[2];", "store"],
  ["tile[0] = tile[1]; out[0] = tile[0];", "store"],
  ["out[0] = vload4(0, tile).x;", null],
  ["out[0] = vload4(0, tile).y;", "store"],
  ["atomic_inc(&tile[1]);", null],
  ["atomic_inc(&tile[1]); out[0] = tile[1];", "store"],
  ["atomic_xchg(&tile[1], 5); out[0] = tile[1];", null],
  ["atomic_add(out, tile[1]);", "store"],
  ["Pair a, b; a.x = 1; b = a; out[0] = b.x;", null],
  ["Pair a, b; a.x = 1; b = a; out[0] = b.y;", "store"],
  ["Pair a; a.x = a.y = 1; *(global Pair*)out = a;", null],
  ["event_t e = async_work_group_copy(out, tile, 1, 0); wait_group_events(1, &e);", null],
  ["event_t e = async_work_group_copy(out, tile, 2, 0); wait_group_events(1, &e);", "store"],
];

const kernels = cases.map(
  ([body], i) => `kernel void k${i}(global int* out) {
    local int tile[4]; tile[0] = 1; int4 v; v.xy = 1; ${body} }`,
);
const source = `kernel void sum(global int* out) {
  int sum;
  sum += 1;
  out[0] = sum;
}
typedef struct { char x; int y; } Pair;
${kernels.join("\n")}`;
const module = await moduleOf(source);

function faultsOf(kernel: string) {
  return run(module, launchFor(module, { kernel, args: [new Int32Array(4)] })).faults;
}

void test("an unset value is a fault only where it does harm, component by component", () => {
  for (const [i, [body, harm]] of cases.entries()) {
    const found = faultsOf(`k${i}`).map((fault) => ("how" in fault ? fault.how : fault.kind));
    assert.deepEqual(found, harm ? [harm] : [], body);
  }
});

void test("the message quotes the line that read it and the line that used it", () => {
  const message = describeFaults(faultsOf("sum"), [{ path: "a.cl", text: source }]);
  assert.match(message, /^Value never set.*\n +a\.cl:3: sum \+= 1;\n +a\.cl:4: out\[0\] = sum;\n/);
});
