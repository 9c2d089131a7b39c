// The figures for a whole launch, and sums over launches.
import assert from "node:assert/strict";
import { test } from "node:test";
import { defaultGpu } from "../../tools/simulator/analysis/gpus";
import { inspect } from "../../tools/simulator/analysis/inspect";
import { activeLanes, addProfile, total } from "../../tools/simulator/analysis/profile";
import { Refusal } from "../../tools/simulator/base/refusal";
import { brief, fixed } from "../../tools/simulator/base/words";
import { summaryOf } from "../../tools/simulator/report/summary";
import { traceOf } from "../../tools/simulator/report/trace";
import { type Body, type Probe, probes } from "./support/probe";

const bodies = {
  guarded: "if (i < 8) out[64 * i] = in[i];",
  repeating: ["if (i % 32 == 5) out[0] = 1;", { global: [96], group: [32] }],
  long: ["for (int j = 0; j < 300000 * !i; ++j) {}\nout[i] = 1;", { global: [64], group: [32] }],
  endless: ["while (i == 40) {}\nout[i] = 1;", { global: [64], group: [32] }],
  copying: "if (i < 8) out[i] = in[i];",
  multiplying: "out[i] = fma((float)in[i + 1], 2.0f, 3.0f);",
  waiting: ["for (int j = 0; j < 3; ++j) barrier(0);", { global: [128], group: [64] }],
  using: `out[i / 8 * 16 + i % 8] = in[i + 1]; atomic_inc(in + 4095);
    ((global char*)out)[999] = 1;`,
  clamping: "vstore4(min(vload4(i, in), 255), i, out);",
  doubling: "vstore4(doubled(vload4(i, in)).v, i, out);",
} satisfies Record<string, Body>;

const compiled = await probes(
  Object.values(bodies),
  "typedef struct { int4 v; } Four; " +
    "__attribute__((always_inline)) Four doubled(int4 v) { Four f = {2 * v}; return f; }",
);
const named = Object.fromEntries(Object.keys(bodies).map((name, n) => [name, compiled[n]]));
const { guarded, repeating, long, endless, ...more } = named as Record<keyof typeof bodies, Probe>;

const run = ({ module, launch }: Probe, warp?: number) => inspect(module, launch, { warp });
const summary = (probe: Probe) => summaryOf(run(probe).profile, defaultGpu).join("\n");

void test("steps, idle lanes and spreads are those of the docs", () => {
  const { profile } = run(guarded);
  // All compare and branch; 8 multiply, load and store.
  assert.deepEqual(profile.steps, { total: 2 * 32 + 3 * 8, busiest: 5, workers: 32 });
  assert.equal(activeLanes(profile), 88 / 5);
  assert.equal(total(profile, "branch").idle, 3 * 24);
  assert.deepEqual(profile.globalAccesses, { total: 16, busiest: 2, workers: 8 });
  assert.deepEqual(total(profile, "global-store"), {
    ...{ requests: 1, lanes: 8, cost: 8, ideal: 1 },
    ...{ bytes: 32, fetched: 8, passes: 8, idle: 0, repeats: 0 },
  });
});

void test("a repeated store names its line and the first two work-items", () => {
  const { profile, outcome } = run(repeating);
  assert.deepEqual(outcome.faults, []);
  assert.equal(total(profile, "global-store").repeats, 2);
  assert.deepEqual(profile.firstRepeat, { line: 8, earlierItem: 5, laterItem: 37 });
});

void test("the summary gives active lanes, the spread of work, operations and barriers", () => {
  // All lanes compare and branch, and 8 load and store: (2 * 32 + 2 * 8) / 4 lanes in a step.
  // The busiest take 4 steps, and the mean is 80 / 32.
  assert.match(summary(more.copying), /lanes: 20 of 32\. The busiest work-item does 1\.6 times/);
  // Each lane moves 8 bytes, with a multiply-add of floats and an integer addition.
  assert.match(summary(more.multiplying), /256 global bytes: 0\.25 floating-point, 0\.12 integer/);
  assert.match(summary(more.waiting), /3 barriers for each group/);
});

void test("a vector takes a step for each component, also with a scalar or in a struct", () => {
  for (const probe of [more.clamping, more.doubling]) {
    const { outcome, profile } = run(probe);
    assert.deepEqual(outcome.faults, []);
    assert.deepEqual([profile.warpSteps, profile.integerOperations], [1 + 4 + 1, 4 * 32]);
  }
});

void test("the bytes that a launch uses are given as ranges, and an atomic is in both", () => {
  assert.deepEqual(run(more.using).uses, [
    { read: [4, 132, 16380, 16384], written: [16380, 16384] },
    { read: [], written: [0, 32, 64, 96, 128, 160, 192, 224, 999, 1000] },
  ]);
});

void test("launches add up, and the samples come from the largest", () => {
  const { module, launch } = more.multiplying;
  const of = (items: number, group: number) =>
    inspect(module, { ...launch, global: [items], group: [group] }).profile;
  const [sum, large] = [of(16, 16), of(2048, 64)];
  addProfile(sum, large);
  addProfile(sum, large);
  assert.deepEqual(large, of(2048, 64));
  assert.deepEqual([sum.launches, sum.groups, sum.items], [3, 65, 4112]);
  assert.deepEqual([sum.largestLaunch, sum.groupSize], [2048, [64, 1, 1]]);
  assert.deepEqual(sum.steps, { total: 4 * 4112, busiest: 4, workers: 4112 });
  assert.equal(total(sum, "global-store").cost, 2 + 2 * 256);
  assert.equal(sum.sites[0]?.samples.length, 16);
  assert.deepEqual(sum.sites[0].samples, large.sites[0]?.samples);
});

void test("a group that runs too long is left out, and the summary says so", () => {
  const { profile, outcome } = run(long);
  assert.ok(outcome.finished);
  assert.equal(total(profile, "global-store").lanes, 32);
  const sentences = summaryOf(profile, defaultGpu).join();
  assert.match(sentences, /32 work-items.*Not counted: 1 work-group that/);
});

void test("the groups before an endless loop are counted", () => {
  const { profile, outcome } = run(endless);
  assert.equal(outcome.finished, false);
  assert.deepEqual([profile.groups, total(profile, "global-store").lanes], [1, 32]);
});

void test("a warp has from 1 to 64 lanes", () => {
  for (const warp of [0, 65, 1.5, NaN]) {
    assert.throws(() => run(guarded, warp), Refusal);
  }
  assert.equal(total(run(guarded, 1).profile, "global-load").requests, 8);
});

void test("a trace names each line by its own file, and keeps a line that is in none", () => {
  const { profile } = run(guarded);
  const placesIn = (...texts: string[]) => {
    const files = texts.map((text, n) => ({ path: `${n}.cl`, text }));
    const [kernel] = traceOf([profile], files, "").kernels;
    return kernel?.sites.map(({ line }) => kernel.lines[line]);
  };
  const three = (line: object) => [line, line, line];
  assert.deepEqual(placesIn("a\r\nb", "c\r\nd\r\n"), three({ file: "1.cl", number: 2, text: "d" }));
  assert.deepEqual(placesIn("a\n"), three({ file: "<source>", number: 4, text: "" }));
});

void test("an exact half is rounded to the even digit, as in C", () => {
  const written = [fixed(0.125, 2), fixed(0.375, 2), fixed(2.5, 0), brief(0.25), brief(3.96)];
  assert.deepEqual(written, ["0.12", "0.38", "2", "0.2", "4"]);
});
