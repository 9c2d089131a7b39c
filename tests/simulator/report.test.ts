// What the inspector's report leads with, and which files and lines it names.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "../../tools/simulator/analysis/inspect";
import type { SourceFile } from "../../tools/simulator/base/source";
import type { KernelRecord } from "../../tools/simulator/report/kernel";
import { reportOn } from "../../tools/simulator/report/report";
import { linesOf } from "../../tools/simulator/report/rows";
import { isFound, placed } from "../../tools/simulator/report/source-map";
import { type Body, probes } from "./support/probe";

const bodies = {
  strided: "int x = in[4 * i];\nout[64 * i] = x;",
  pairs: "out[2 * i] = 1;\nout[2 * i + 1] = 2;",
  banks: "local int t[1024]; t[32 * i] = i;",
  atomic: "atomic_inc(in);",
  branch: "if (i % 8 == 0) out[i / 8] = i * i * i * i + 1;",
  repeats: "out[0] = 1;",
  narrow: ["out[i] = 1;", { global: [64], group: [4] }],
  lonely: "if (i == 0) for (int j = 0; j < 999; ++j) out[j] = j;",
  sound: ["if (i < 250) out[i] = in[i + 1];", { global: [256], group: [64] }],
  escape: "out[i - 1] = i; // \x1b[2J",
} satisfies Record<string, Body>;

type Name = keyof typeof bodies;

const all = await probes(Object.values(bodies));

function recordOf(name: Name, path = "k.cl"): KernelRecord {
  const probe = all[Object.keys(bodies).indexOf(name)];
  assert.ok(probe);
  const { outcome, profile } = inspect(probe.module, probe.launch);
  const files = [{ path, text: probe.source }];
  return { files, profile: { ...profile, kernel: "k" }, faults: outcome.faults, dimensions: 1 };
}

/** On one line, wherever the report breaks its own. */
function textOn(name: Name): string {
  return reportOn({ kernels: [recordOf(name)] }).text.replace(/\s+/g, " ");
}

void test("the report leads with the costliest line, its cause and its cure", () => {
  const text = textOn("strided");
  assert.match(text, /1\. In k k\.cl:5: out\[64 \* i\] = x; A warp's write to `out` takes 32 /);
  assert.match(text, /256 bytes apart\. \w+ .* 2\. In k k\.cl:4: .* takes 16 .* Kernel k, at k/);
  assert.match(text, / ! k\.cl:5 global-store out 1 32 32 4 sectors /);
});

void test("lines with the same cause are explained once, and all are in the totals", () => {
  assert.match(textOn("pairs"), /Likewise at k\.cl:10\. Kernel k.*In all: 16 sectors \(ideal 8\)/);
});

void test("each kind of waste has its sentence, and a sound kernel gets no advice", () => {
  assert.match(textOn("banks"), /takes 32 passes where 1 would do/);
  assert.match(textOn("atomic"), /32 lanes of a warp update the same address/);
  assert.match(textOn("branch"), /This branch splits warps/);
  assert.match(textOn("repeats"), /Work-items repeat each other's writes: 31 of these 32/);
  assert.match(textOn("narrow"), /A group of 4 work-items takes up 32 lanes/);
  assert.match(textOn("lonely"), /A few work-items do most of the work/);
  assert.match(textOn("sound"), /^No line wastes much[^!]*A ! marks/);
});

void test("kernels of one name are told apart by their file, or else by a number", () => {
  const kernels = ["a/x.cl", "y.cl", "y.cl"].map((path) => recordOf("sound", path));
  const titles = reportOn({ kernels }).trace.kernels.map(({ title }) => title);
  assert.deepEqual(titles, ["k (x.cl)", "k (y.cl) #1", "k (y.cl) #2"]);
});

void test("a file's name stays one cell of text in the CSV", () => {
  const { csv } = reportOn({ kernels: [recordOf("strided", '=a,"b".cl')] });
  assert.equal(csv.split("\n")[1], `k,"'=a,""b"".cl",4,global-load,1,32,16,4`);
});

void test("the host's faults come first, and no source line can steer the terminal", () => {
  const { faults } = reportOn({ kernels: [recordOf("escape")], hostFaults: ["No order."] });
  assert.match(faults, /^No order\.\n\nKernel k is faulty\.\nWrite out of .*\n.* \/\/ {2}\[2J\n/);
});

const helper = "// A helper.\nint get(int i) {\n  return i;\n}\n";
const caller = "kernel void k(global int* a) {\n  a[0] = get(1);\n}\n";

/** Where each line of `text` is said to be. */
function placesOf(text: string, known: SourceFile[]): string {
  const lines = linesOf(placed([{ path: "?", text }], known));
  return lines.map(({ file, number }) => `${file}${number}`).join(" ");
}

void test("a program joined from files gets each file's own lines", () => {
  const asOnWindows = `\uFEFF${helper.replaceAll("\n", "\r\n")}`;
  for (const text of [helper, asOnWindows]) {
    const known = [
      { path: "b", text: `\n\n${caller}` },
      { path: "a", text },
    ];
    assert.equal(placesOf(`#define X\n${text}\n${caller}`, known), "?1 a1 a2 a3 a4 a5 b3 b4 b5");
    assert.ok(isFound({ path: "?", text: `${text}\n${caller}` }, known));
    assert.ok(!isFound({ path: "?", text: `#define X\n${text}` }, known));
  }
});

void test("a kernel is found in a raw string, or in one string for each line", () => {
  const raw = `// Mine.\nauto source = R"(\n${caller})";\n`;
  assert.equal(placesOf(caller, [{ path: "h", text: raw }]), "h3 h4 h5");
  const pieces = `const char* source =\n${caller.replace(/.+/g, '    "$&\\n"')};\n`;
  assert.equal(placesOf(caller, [{ path: "h", text: pieces }]), "h2 h3 h4");
  assert.equal(placesOf(caller, [{ path: "h", text: helper }]), "?1 ?2 ?3");
});

void test("a line that is in no file follows #line, also in a message", () => {
  assert.equal(placesOf(`#line 20 "m"\n${caller}#line 7\n;`, []), "?1 m20 m21 m22 m23 m7");
  const record = recordOf("strided");
  record.files = record.files.map(({ path, text }) => ({ path, text: `#line 20 "m.cl"${text}` }));
  assert.match(reportOn({ kernels: [record] }).text, /m\.cl:23: out\[64 \* i\] = x;/);
});
