// Exact costs, worked out from the rules. Each is "requests,lanes,cost,ideal" for one line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { costOf } from "../../tools/simulator/analysis/counter/costs";
import { inspect } from "../../tools/simulator/analysis/inspect";
import type { Access, Touch } from "../../tools/simulator/analysis/profile";
import { rowsOf } from "../../tools/simulator/report/rows";
import { type Body, type Probe, probes, type Shape } from "./support/probe";

type Case = [body: Body, access: Access, costs: string];

const tile = `local int t[1056] __attribute__((aligned(16)));
  for (int j = i; j < 1056; j += get_local_size(0)) t[j] = j;
  barrier(CLK_LOCAL_MEM_FENCE);\n`;

function globalRead(value: string, costs: string, shape: Shape = {}): Case {
  return [[`int y = get_global_id(1); out[64 * y + i] = ${value};`, shape], "global-load", costs];
}

function localRead(value: string, costs: string, shape: Shape = {}): Case {
  return [[`${tile}out[i] = ${value};`, shape], "local-load", costs];
}

function summed(loop: string, costs: string, access: Access = "global-load"): Case {
  return [`int sum = 0;\n${loop}\nout[i] = sum;`, access, costs];
}

const alternating = "for (int j = 0; j < 2; ++j) if ((i + j) % 2 == 0) sum += in[32 * j + i];";
const uneven = "for (int j = 0; j <= i % 4; ++j) sum += in[32 * j + i];";
const leaving = (test: string, how: string) =>
  `for (int j = 0; ${test}; ++j) { if (j == i / 8) { out[i] = j; ${how}; } }\nin[i] = 0;`;
const copy = `local int t[64];
  event_t done = async_work_group_strided_copy(t, in, 64, 2, 0);
  wait_group_events(1, &done);
  out[i] = t[i];`;
const triples = "((global Triple*)out)[i] = ((global Triple*)in)[31 - i];";

const rules: Record<string, Case[]> = {
  "a global access costs the sectors that it touches": [
    globalRead("in[i]", "1,32,4,4"),
    globalRead("in[31 - i]", "1,32,4,4"),
    globalRead("in[i + 1]", "1,32,5,4"), // Bytes 4 to 131.
    globalRead("in[2 * i]", "1,32,8,4"),
    globalRead("in[64 * i]", "1,32,32,4"),
    globalRead("in[7]", "1,32,1,1"),
    globalRead("((global char*)in)[i]", "1,32,1,1"),
    ["out[8 * i] = i;", "global-store", "1,32,32,4"],
    // One pattern, which starts at a sector in one turn of eight.
    summed("for (int j = 0; j < 16; ++j) sum += in[i + j];", "16,32,4.875,4"),
  ],
  "a vector or a struct in global memory is one request": [
    globalRead("vload4(i, in).x", "1,32,16,16"),
    globalRead("vload4(2 * i, in).x", "1,32,32,16"),
    globalRead("vload4(i, in + 1).x", "1,32,17,16"),
    globalRead("((global int4*)in)[i].y", "1,32,16,4"), // Only 4 bytes in 16 are wanted.
    ["((global int4*)out)[i] = (int4)(i, 1, 2, i);", "global-store", "1,32,16,16"],
    ["vstore2((int2)(i), i, out);", "global-store", "1,32,8,8"],
    ["((global int4*)out)[i].y = i;", "global-store", "1,32,16,4"],
    ["((global int4*)out)[i].zx = (int2)(i, 1);", "global-store", "2,32,16,4"],
    ["((global int4*)out)[i].zx = (int2)(i, 1);", "global-load", ""],
    [triples, "global-load", "1,32,12,12"],
    [triples, "global-store", "1,32,12,12"],
  ],
  "a warp is a run of one group's work-items, taken row by row": [
    // A warp holds 4 rows of 8: 4 runs of 32 bytes, or 8 runs of 16.
    globalRead("in[64 * y + i]", "2,32,4,4", { global: [8, 8] }),
    globalRead("in[64 * i + y]", "2,32,8,4", { global: [8, 8] }),
    globalRead("in[i]", "2,20,2.5,2.5", { global: [40] }), // 32 lanes, then 8.
    globalRead("in[i]", "4,8,1,1", { group: [8] }),
    globalRead("in[i]", "1,64,8,8", { global: [64], warp: 64 }),
    globalRead("in[i]", "4,16,2,2", { global: [64], warp: 16 }),
  ],
  "a local access costs the most words that it wants of one bank": [
    localRead("t[i]", "1,32,1,1"),
    localRead("t[2 * i]", "1,32,2,1"),
    localRead("t[32 * i]", "1,32,32,1"),
    localRead("t[33 * i]", "1,32,1,1"),
  ],
  "lanes that want the same word share one pass": [
    localRead("t[5]", "1,32,1,1"),
    localRead("t[i / 8 * 32]", "1,32,4,1"), // Four words, all in bank 0.
    localRead("((local char*)t)[i]", "1,32,1,1"),
  ],
  "local vectors take the passes that were timed on an H200": [
    localRead("vload4(i, t).x", "1,32,4,4"),
    localRead("vload4(i % 8, t).x", "1,32,4,4"),
    localRead("vload4(0, t).x", "1,32,2,2"),
    localRead("vload4(i / 8, t).x", "1,32,2,2"),
    localRead("vload4(i / 8 * 2 + i % 2, t).x", "1,32,2,2"),
    localRead("vload4(i % 4 * 8 + i / 4, t).x", "1,32,16,4"),
  ],
  "each phase of a local access pays for its own conflicts": [
    localRead("vload2(i, t).x", "1,32,2,2"),
    localRead("vload2(i % 16, t).x", "1,32,2,2"),
    localRead("vload2(i / 2, t).x", "1,32,1,1"),
    localRead("vload2(i / 4 * 2 + i % 2, t).x", "1,32,1,1"),
    localRead("vload2(i % 2 * 16 + i / 2, t).x", "1,32,4,2"),
    localRead("vload4(i / 2 % 4, t).x", "1,32,2,2"),
    localRead("vload4(2 * i, t).x", "1,32,8,4"), // Half of the banks get none.
    localRead("vload4(i < 16 ? i / 2 : i / 4 * 2 + i % 2, t).x", "1,32,4,4"), // Two kinds of pair.
    localRead("i < 8 ? vload4(i, t).x : 0", "1,8,1,1"),
    localRead("vload8(i, t).x", "1,32,16,8"),
    localRead("t[0]", "1,64,2,2", { global: [64], warp: 64 }),
    localRead("vload4(i, t).x", "2,16,2,2", { warp: 16 }),
    [`${tile}vstore4((int4)i, i % 4 * 8 + i / 4, t);`, "local-store", "33,32,1,1 1,32,16,4"],
  ],
  "lanes form a request only in the same turn of a loop": [
    // Each lane loads once. Joining their first loads would give 1 request of 8 sectors.
    summed(alternating, "2,16,4,2"),
    summed(`#pragma unroll\n${alternating}`, "2,16,4,2"),
    // 32, 24, 16 and 8 lanes. They meet again for the store.
    summed(uneven, "4,20,4,2.5"),
    summed(uneven, "1,32,4,4", "global-store"),
    // In each outer turn, 32 lanes and then the 16 whose inner loop is longer this time.
    summed(
      "for (int a = 0; a < 2; ++a) for (int b = 0; b <= (i + a) % 2; ++b) sum += in[i];",
      "4,24,4,3",
    ),
    summed("int j = 0; while (j < 4) { if ((++j ^ i) & 1) continue; sum += in[i]; }", "4,16,4,2"),
    summed("int j = i % 4; do { sum += in[i]; } while (j-- > 0);", "4,20,4,2.5"),
    // Odd lanes jump into the middle of the first turn.
    summed(
      "int j = 0; if (i % 2) goto b;\na: sum += in[i];\nb: sum += in[i];\nif (++j < 2) goto a;",
      "2,24,4,3 2,32,4,4",
    ),
    // Eight neighbours leave in each turn.
    [leaving("j < 4", "break"), "global-store", "4,8,1,1 1,32,4,4"],
    [leaving("", "break"), "global-store", "4,8,1,1 1,32,4,4"],
    [leaving("j < 4", "return"), "global-store", "4,8,1,1"],
  ],
  "lanes form a request only in the same call": [
    // 1 sector, then 3.
    ["if (i < 8) out[i] = get(in, i);\nelse out[i] = get(in, i);", "global-load", "2,16,2,2"],
    ["out[i] = get(in, get(in, i));", "global-load", "2,32,4,4"],
  ],
  "a branch costs the ways that a warp takes": [
    ["if (i % 2) out[i] = 1;", "branch", "1,32,2,1"],
    [["if (i < 32) out[i] = 1;", { global: [64] }], "branch", "2,32,1,1"],
    [["if (i < 40) out[i] = 1;", { global: [64] }], "branch", "2,32,1.5,1"],
    ["switch (i % 3) { case 0: out[i] = 1; break; case 1: out[i] = 2; }", "branch", "1,32,3,1"],
    ["switch (i % 3) { case 0: out[i] = 1; break; default: out[i] = 2; }", "branch", "1,32,2,1"],
  ],
  "atomics on one address or bank take turns, and so do constants at different ones": [
    [
      "atomic_inc(in);\natomic_add(in + i % 4, 2);\natomic_max(in + i, 3);",
      "global-atomic",
      "1,32,32,1 1,32,8,1 1,32,1,1",
    ],
    [`${tile}atomic_inc(t + i / 2);`, "local-atomic", "1,32,2,1"],
    [`${tile}atomic_inc(t + 8 * i);`, "local-atomic", "1,32,8,1"],
    ["out[i] = table[i % 4];", "constant-load", "1,32,4,1"],
  ],
  "each warp waits at each barrier": [
    [
      ["for (int j = 0; j < 3; ++j) barrier(CLK_LOCAL_MEM_FENCE);", { global: [128], group: [64] }],
      "barrier",
      "12,32,1,1",
    ],
  ],
  "an asynchronous copy is made by whole warps": [
    [copy, "global-load", "2,32,8,4"],
    [copy, "local-store", "2,32,1,1"],
  ],
};

const cases = Object.values(rules).flat();
const compiled = await probes(
  cases.map(([body]) => body),
  `constant int table[] = {3, 1, 4, 1};
   typedef struct { int a, b, c; } Triple;
   int get(global int* p, int i) { return p[i]; }`,
);

for (const [rule, examples] of Object.entries(rules)) {
  void test(rule, () => {
    for (const example of examples) {
      const { module, launch, warp, body } = compiled[cases.indexOf(example)] as Probe;
      for (const reversed of [false, true]) {
        const { outcome, profile } = inspect(module, launch, { warp, reversed });
        const costs = rowsOf(profile)
          .filter(({ access }) => access === example[1])
          .map(({ totals: { requests, lanes, cost, ideal } }) =>
            [requests, lanes / requests, cost / requests, ideal / requests].join(),
          );
        assert.equal(costs.join(" "), example[2], body);
        assert.deepEqual(outcome.faults, [], body);
      }
    }
  });
}

void test("random accesses cost what counting sets gives", () => {
  let seed = 12;
  const random = () => (seed = (seed * 48271) % 2147483647);
  for (let trial = 0; trial < 24; trial++) {
    const [width, span] = [1 << trial % 3, 4 << trial % 8];
    const lanes = Array.from({ length: 32 }, () => random() % span);
    const touches = lanes.map((first, lane): Touch => [lane, 4 * first, 4 * width]);
    const wordsOf = (firsts: number[]) => [
      ...new Set(firsts.flatMap((first) => Array.from({ length: width }, (_, i) => first + i))),
    ];
    const words = wordsOf(lanes);
    const sectors = new Set(words.map((word) => word >> 3)).size;
    const ideal = Math.ceil(words.length / 8);
    assert.deepEqual(costOf("global-load", touches), { cost: sectors, ideal });

    let passes = 0;
    for (let lane = 0; lane < 32; lane += 32 / width) {
      const phase = wordsOf(lanes.slice(lane, lane + 32 / width));
      passes += Math.max(...phase.map((word) => phase.filter((w) => (w - word) % 32 === 0).length));
    }
    assert.deepEqual(costOf("local-load", touches), { cost: passes, ideal: width });
  }
});
