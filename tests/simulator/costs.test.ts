// The playground must say of a launch what the inspector says: every count, sample and sentence.
import assert from "node:assert/strict";
import { test } from "node:test";
import { differences, nativeTrace, ownTrace, withoutInspector } from "./support/inspector";
import { type Body, probes } from "./support/probe";

const skip = withoutInspector();

const tile = `local int t[1056] __attribute__((aligned(16)));
  for (int j = i; j < 1056; j += 32) t[j] = j;
  barrier(CLK_LOCAL_MEM_FENCE);\n`;

/** A kernel that stores each value in turn, each on a line of its own. */
function reads(...values: string[]): string {
  return values.map((value) => `out[i] = ${value};`).join("\n");
}

function sameAsInspector(name: string, bodies: Body[], prelude = ""): void {
  void test(name, { skip }, async () => {
    const found = (await probes(bodies, prelude)).flatMap((probe) => {
      const differing = differences(nativeTrace(probe), ownTrace(probe.module, probe));
      return differing.length === 0 ? [] : [probe.body, ...differing.slice(0, 12)];
    });
    assert.ok(found.length === 0, found.join("\n"));
  });
}

sameAsInspector("scalars and vectors take the inspector's sectors and passes", [
  reads("in[i]", "in[31 - i]", "in[i + 1]", "in[2 * i]", "in[7]", "((global char*)in)[i]"),
  reads("vload4(i, in).x", "vload4(2 * i, in).x", "vload3(i, in + 1).z", "((global int4*)in)[i].y"),
  reads("((global int3*)in)[i].y", "((global int4*)in)[i].xz.y", "((global int4*)in)[i][i % 4]"),
  `((global int4*)out)[i] = (int4)(i, 1, 2, i);
   vstore2((int2)(i), i, out + 512);
   ((global int4*)out)[i].y = i;
   ((global int4*)out)[i].zx = (int2)(i, 1);
   ((global int4*)out)[i].w += 2;
   ((global int3*)out)[i] = (int3)(i);
   vstore_half4(vload_half4(i, (global half*)in), i, (global half*)(out + 1024));`,
  tile + reads("t[i]", "t[2 * i]", "t[32 * i]", "t[33 * i]", "t[5]", "t[i / 8 * 32]"),
  tile + reads("((local char*)t)[i]", "vload2(i, t).x", "vload4(i % 8, t).x", "vload4(2 * i, t).x"),
]);

sameAsInspector(
  "atomics, constants, structs and copies cost what the inspector counts",
  [
    "atomic_inc(in);\natomic_add(in + i % 4, 2);\natomic_max(in + i, 3);\n" +
      "atomic_cmpxchg(in, 1, 2);",
    `${tile}atomic_inc(t + i / 2);\natomic_inc(t + 8 * i);`,
    "const int own[4] = {2, 7, 1, 8};\nout[i] = table[i % 4] + own[i % 4];",
    "Triple t = ((global Triple*)in)[i];\nt.b += t.a + t.a;\n((global Triple*)out)[i] = t;",
    "((global Triple*)out)[i] = ((global Triple*)in)[31 - i];",
    'out[i] = fract(0.5f * i, (global float*)in + i);\nif (i == 40) printf("%d", i);',
    [
      `local int t[72];
       event_t done = async_work_group_strided_copy(t, in, 72, 2, 0);
       wait_group_events(1, &done);
       done = async_work_group_copy(out + 72 * get_group_id(0), t, 72, 0);
       wait_group_events(1, &done);`,
      { global: [128], group: [64] },
    ],
  ],
  "constant int table[] = {3, 1, 4, 1};\ntypedef struct { int a, b, c; } Triple;",
);

const grid = "int y = get_global_id(1) + 4 * get_global_id(2);\nout[64 * y + i] = in[64 * i + y];";
const split = "if (i % 40 < 3) out[i] = in[i] * i + i / 3;";

sameAsInspector("warps are cut from groups of any shape as the inspector cuts them", [
  [grid, { global: [16, 16], group: [8, 8] }],
  [grid, { global: [6, 4, 4], group: [3, 4, 2] }],
  [split, { global: [120], group: [40] }],
  [split, { global: [128], warp: 64 }],
  [split, { global: [64], warp: 7 }],
  ["for (int j = 0; j < 3; ++j) barrier(CLK_LOCAL_MEM_FENCE);", { global: [128], group: [64] }],
]);

sameAsInspector(
  "lanes form a request only in the same turn of every loop and in the same call",
  [
    "for (int j = 0; j < 2; ++j) if ((i + j) % 2 == 0) out[i] += in[32 * j + i];",
    "for (int j = 0; j <= i % 4; ++j) out[i] += in[32 * j + i];\nin[i + 999] = 0;",
    "for (int a = 0; a < 2; ++a) for (int b = 0; b <= (i + a) % 2; ++b) out[i] += in[i];",
    "for (int j = 0; j < 4; ++j) { if (j == i / 8) { out[i] = j; break; } }",
    "for (int j = 0;; ++j) { if (j == i / 8) { out[i] = j; break; } }\nin[i] = 0;",
    "for (int j = 0; j < 4; ++j) { if (j == i / 8) { out[i] = j; return; } }\nin[i] = 0;",
    "int j = 0;\nwhile (j < 6) { if (++j % 3 == i % 3) continue;\nout[i] += j; }",
    "int j = 0, n = 0;\nwhile (j < 9) { if (++j % 3 == i % 3) continue;\nout[i] += ++n; }",
    "int j = i % 5;\ndo { out[i] += j; } while (--j > 0 && in[i + j] % 7);",
    "int j = 0; if (i % 2) goto b;\na: out[i] += 1;\nb: out[i] += 2;\nif (++j < i % 5) goto a;",
    "if (i < 8) out[i] = get(in, i);\nelse out[i] = get(in, i) + get(in, get(in, i));",
    "switch (i % 5) { case 0: out[i] = 1; break;\ncase 1: case 4: out[i] = 2;\n" +
      "default: in[i] = 3; }",
    "out[i] = i % 2 ? 1 : 2;\nout[i] = i % 3 ? in[i] : 0;\nout[i] = i < 3 || i > 9 && in[i];",
  ],
  "int get(global int* p, int i) { return p[i]; }",
);

const unrolled = (count: string, loop: string) =>
  `int n = in[9];\n#pragma unroll ${count}\n${loop}`;

sameAsInspector("what unrolling and constants remove is not counted", [
  unrolled("", "for (int j = 0; j < 4; ++j) if ((i + j) % 2 == 0) out[i] += in[32 * j + i];"),
  unrolled("", "for (int j = 0; j < 4; ++j) { if (j == 2) continue; out[i] += j ? i * n : i; }"),
  unrolled("", "for (int j = 0; j < 4; ++j) { if (j == i / 8) { out[i] = j; break; } }"),
  unrolled("", "for (int s = 16; s > 0; s >>= 1) if (i < s) out[i] += s;"),
  unrolled("", "for (int j = 0; j < n; ++j) out[i] += i * n;"),
  unrolled(
    "",
    "for (int a = 0; a < 4; ++a)\n#pragma unroll\nfor (int b = 0; b < a; ++b) out[i]++;",
  ),
  unrolled("4", "for (int j = 0; j < n; ++j) out[i] += i * n;"),
  unrolled("4", "for (int j = 0; j < 10; ++j) out[i] += i * n;"),
  unrolled("4", "for (int j = 0; j < 10; ++j) out[i] += min(j, n);"),
  unrolled("4", "for (int j = 0; j < n; ++j) out[i] += min(j, i * n);"),
  `int on = 1; float half_ = 0.5f; bool small = i < 9; uint u = i;
   if (on) out[i] = i * on + 0;
   if (half_ > 1) out[i] = 2;
   if (small) { if (9 > i) out[i] = i / 3 + i / 3; }
   if (u >= 0 && u % 4 < 4) out[i] = 3;
   switch (on + 1) { case 1: out[i] = 4; break; case 2: out[i] = 5; }
   int unused = i * i;`,
]);

const causes: [string, Body][] = [
  ["lanes are 256 bytes apart", "out[64 * i] = in[4 * i];"],
  ["addresses are scattered", "out[i] = in[i * i * 37 % 4096];"],
  ["several short runs", "out[i] = in[i / 2 * 64 + i % 2];"],
  ["being 128 bytes apart", "local int t[1024]; t[32 * i] = i;"],
  ["being 16 bytes apart", "local int t[1024]; t[4 * i] = i;"],
  ["of the same banks.", "local int t[4096]; t[(i * i + 3 * i) / 2 % 128 * 32] = 1;"],
  ["update the same address", "atomic_inc(in);"],
  ["update the same bank", `${tile}for (int j = 0; j < 4; ++j) atomic_inc(t);`],
  ["one address at a time", "out[i] = table[i % 8];"],
  ["This branch splits warps", "if (i % 8 == 0) out[i / 8] = i * i * i * i + 1;"],
  ["31 of these 32", "out[0] = 1;"],
  ["takes up 32 lanes", ["out[i] = 1;", { global: [64], group: [4] }]],
  ["A few work-items", "if (i == 0) for (int j = 0; j < 999; ++j) out[j] = j;"],
];

void test("each kind of waste gets the inspector's cause and cure", { skip }, async () => {
  const bodies = causes.map(([, body]) => body);
  const all = await probes(bodies, "constant int table[] = {3, 1, 4, 1, 5, 9, 2, 6};");
  for (const [n, probe] of all.entries()) {
    const own = ownTrace(probe.module, probe);
    assert.deepEqual(differences(nativeTrace(probe), own), [], probe.body);
    const said = own.kernels[0]?.findings.map(({ cause }) => cause).join() ?? "";
    assert.ok(said.includes(causes[n]?.[0] ?? "?"), `${probe.body}\n${said}`);
  }
});

void test("the comparison sees a changed cost, sample, step and finding", { skip }, async () => {
  const [probe] = await probes(["if (i < 9) out[i] = in[32 * i] + 1;"]);
  assert.ok(probe);
  const own = ownTrace(probe.module, probe);
  const seen = (from: string, to: string) =>
    differences(nativeTrace({ ...probe, source: probe.source.replace(from, to) }), own)
      .map((line) => /^\w+: +(\w+)/.exec(line)?.[1])
      .filter((kind, i, kinds) => kind !== "text" && kinds.indexOf(kind) === i);
  assert.deepEqual(seen("+ 1", "+ 2"), []);
  assert.deepEqual(seen("+ 1", "+ i + 1"), ["summary", "finding"]);
  assert.deepEqual(seen("[32 * i]", "[4 * i]"), ["summary", "site", "sample", "finding"]);
  assert.deepEqual(seen("[32 * i]", "[40 * i]"), ["sample", "finding"]);
});
