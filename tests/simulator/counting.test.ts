// Counts that are worked out by hand, and so need no inspector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "../../tools/simulator/analysis/inspect";
import { activeLanes, total } from "../../tools/simulator/analysis/profile";
import { Refusal } from "../../tools/simulator/base/refusal";
import { brief, fixed } from "../../tools/simulator/base/words";
import { summaryOf } from "../../tools/simulator/report/summary";
import { traceOf } from "../../tools/simulator/report/trace";
import { type Probe, probes } from "./support/probe";

const [guarded, repeating, strayed, long, endless] = (await probes([
  "if (i < 8) out[64 * i] = in[i];",
  ["if (i % 32 == 5) out[0] = 1;", { global: [96], group: [32] }],
  "int own[2]; int at = in[900]; own[at] = 1;\nif (own[at]) out[i] = 1; else in[i] = 0;",
  ["for (int j = 0; j < 12000 * (i < 256); ++j) {}\nout[i] = 1;", { global: [512], group: [256] }],
  ["while (i == 40) {}\nout[i] = 1;", { global: [64], group: [32] }],
])) as [Probe, Probe, Probe, Probe, Probe];

const run = ({ module, launch }: Probe, warp?: number) => inspect(module, launch, { warp });

void test("steps, idle lanes and spreads are those of the docs", () => {
  const { profile } = run(guarded);
  // All compare and branch; 8 multiply, load and store.
  assert.deepEqual(profile.steps, { total: 2 * 32 + 3 * 8, busiest: 5, workers: 32 });
  assert.equal(activeLanes(profile), 88 / 5);
  assert.equal(total(profile, "branch").idle, 3 * 24);
  assert.deepEqual(profile.globalAccesses, { total: 16, busiest: 2, workers: 8 });
  assert.deepEqual(total(profile, "global-store"), {
    ...{ requests: 1, lanes: 8, cost: 8, ideal: 1 },
    ...{ bytes: 32, idle: 0, repeats: 0 },
  });
});

void test("a repeated store names its line and the first two work-items", () => {
  const { profile, outcome } = run(repeating);
  assert.deepEqual(outcome.faults, []);
  assert.equal(total(profile, "global-store").repeats, 2);
  assert.deepEqual(profile.firstRepeat, { line: 8, earlierItem: 5, laterItem: 37 });
});

void test("a lane that a fault sends an impossible way is still counted", () => {
  const { profile, outcome } = run(strayed);
  assert.notDeepEqual(outcome.faults, []);
  const stores = profile.sites.filter(({ access }) => access === "global-store");
  assert.deepEqual(
    stores.map(({ array, totals }) => [array, totals.requests, totals.lanes]),
    [["in", 1, 32]],
  );
});

void test("a group that runs too long is left out, and the summary says so", () => {
  const { profile, outcome } = run(long);
  assert.ok(outcome.finished);
  assert.equal(total(profile, "global-store").lanes, 256);
  assert.match(summaryOf(profile).join(), /256 work-items.*Not counted: 1 work-group that/);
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
    const [kernel] = traceOf(profile, files, "").kernels;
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
