// Each kind of waste gets its cause, and a cure that is true of the code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "../../tools/simulator/analysis/inspect";
import { findings } from "../../tools/simulator/report/findings";
import { type Body, probes, type Shape } from "./support/probe";

const barrier = "barrier(CLK_LOCAL_MEM_FENCE);";
const inPlane = (body: string, group: number[]): [string, Shape] => [
  `int y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);\n${body}`,
  { global: [32, 32], group },
];
const turned = (side: number, row: number) =>
  inPlane(
    `local int t[${side}][${row}]; t[ly][lx] = i; ${barrier}\nout[32 * y + i] = t[lx][ly];`,
    [side, side],
  );
const swapped = "out[64 * i + y] = in[64 * i + y];";
const transposed = "out[64 * i + y] = in[64 * y + i];";

/** What some finding must say, cause first. */
const cases: [RegExp, Body][] = [
  [/addresses are scattered/, "out[i] = in[i * i * 37 % 4096];"],
  [/several short runs\. Make each run longer/, "out[i] = in[i / 2 * 64 + i % 2];"],
  [/several short runs\. Make the work-group/, inPlane("out[64 * y + i] = 1;", [2, 32])],
  [/256 bytes apart\. Make the work-group wider/, inPlane("out[64 * y + i] = 1;", [1, 32])],
  [/16 bytes apart.*a run or a struct/, "out[i] = in[4 * i];"],
  [/256 bytes apart.*a row or a run/, "out[64 * i] = 1;"],
  [/256 bytes apart\. Let dimension 0/, inPlane(swapped, [16, 16])],
  [/256 bytes apart\. Let dimension 0/, inPlane(swapped, [32, 1])],
  [/256 bytes apart\. Transpose the data/, inPlane(transposed, [16, 16])],
  [/256 bytes apart\. Transpose the data/, inPlane(transposed, [32, 8])],
  [/from 32 elements to 33/, turned(32, 32)],
  [/from 16 elements to 18/, turned(16, 16)],
  [/read of `t`.*from 17 elements to 18/, turned(16, 17)],
  [/write to `t`.*does not help here/, turned(16, 18)],
  [/from 32 elements to 36/, "local int t[32][32]; vstore4((int4)i, 0, t[i]);"],
  [/128 bytes apart.*4 bytes unused after every 128/, "local int t[1024]; t[32 * i] = i;"],
  [/16 bytes apart\. Let neighbouring/, "local int t[1024]; t[4 * i] = i;"],
  [/of the same banks\./, "local int t[4096]; t[(i * i + 3 * i) / 2 % 128 * 32] = 1;"],
  [/at most 16 bytes/, "local int8 t[32]; t[i] = i;"],
  [/update the same address/, "atomic_inc(in);"],
  [/update the same bank/, `local int t; t = 0; ${barrier} atomic_inc(&t);`],
  [/one address at a time/, "out[i] = table[i % 8];"],
  [/This branch splits warps/, "if (i % 8 == 0) out[i / 8] = i * i * i * i + 1;"],
  [/31 of these 32/, "out[0] = 1;"],
  [/takes up 32 lanes/, ["out[i] = 1;", { global: [64], group: [4] }]],
  [/A few work-items/, "if (i == 0) for (int j = 0; j < 999; ++j) out[j] = j;"],
];

const [padded, ...all] = await probes(
  [turned(32, 33), ...cases.map(([, body]) => body)],
  "constant int table[] = {3, 1, 4, 1, 5, 9, 2, 6};",
).then((found) =>
  found.map(({ module, launch, source, body }) => {
    const said = findings(inspect(module, launch).profile, [{ path: "k.cl", text: source }]);
    return { body, advice: said.map(({ cause, cure }) => `${cause} ${cure}`).join("\n") };
  }),
);

void test("each kind of waste gets its cause, and a cure that helps", () => {
  for (const [n, { body, advice }] of all.entries()) {
    assert.ok(cases[n]?.[0].test(advice), `${body}\n${advice}`);
  }
});

void test("a tile that is padded as the advice says gets no more", () => {
  assert.equal(padded?.advice, "");
});
