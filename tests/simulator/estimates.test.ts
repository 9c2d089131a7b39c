// The estimate of time, against times that were measured on a GPU. Nothing is timed here.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { canEstimate, estimateOf } from "../../tools/simulator/analysis/estimate";
import { gpus } from "../../tools/simulator/analysis/gpus";
import { inspect } from "../../tools/simulator/analysis/inspect";
import { findings } from "../../tools/simulator/report/findings";
import { summaryOf } from "../../tools/simulator/report/summary";
import { profilesOf } from "../estimates/simulate";
import { type Body, probes } from "./support/probe";

const page = readFileSync(new URL("../../docs/estimates.md", import.meta.url), "utf8");

/** Holds the page's row of each kernel to today's estimate, and gives both times. */
async function comparedWithPage(file: string) {
  const profiles = await profilesOf(new URL(`../estimates/${file}`, import.meta.url));
  return profiles.map((profile) => {
    const { perMillionItems: estimate, bound } = estimateOf(profile, gpus.h200);
    const row = page.split("\n").find((line) => line.startsWith(`| \`${profile.kernel}\` |`));
    const [measured, shown, , shownBound] = row?.split(/ ?\| ?/).slice(2) ?? [];
    assert.deepEqual([shown, shownBound], [estimate.toFixed(1), bound], profile.kernel);
    return { name: profile.kernel, estimate, measured: Number(measured) };
  });
}

void test("the page shows today's estimates of the kernels that were fitted", async () => {
  assert.equal((await comparedWithPage("fitted.cl")).length, 62);
});

void test("four in five of the kernels kept aside are within a factor of 2, in order", async () => {
  const rows = await comparedWithPage("aside.cl");
  const near = rows.filter(({ estimate, measured }) => {
    return Math.abs(Math.log2(estimate / measured)) < 1;
  });
  assert.ok(rows.length >= 20 && near.length >= 0.8 * rows.length, `only ${near.length}`);
  for (const slow of rows) {
    for (const fast of rows.filter(({ measured }) => 3 * measured <= slow.measured)) {
      assert.ok(slow.estimate > fast.estimate, `${slow.name} is slower than ${fast.name}`);
    }
  }
});

const inGroups = (body: string, group: number): Body => [body, { global: [4096], group: [group] }];
const bodies = {
  copy: inGroups("out[i] = in[i];", 256),
  smallGroups: inGroups("out[i] = in[i];", 32),
  longCopy: "for (int k = i; k < 4096; k += 32) out[k] = in[k];",
  crowded: inGroups("local int a[8192]; a[i % 128] = in[i]; out[i] = a[i % 128];", 128),
  arrays: inGroups("int a[96]; a[0] = in[i]; out[i] = a[0];", 256),
  idleAndGather: inGroups(
    "int x = in[i * 97 % 4096];\nif (i % 8 == 0) for (int k = 0; k < 200; ++k) x ^= x >> 3;\n" +
      "out[i] = x;",
    256,
  ),
  counters: inGroups(
    "local int bins[256]; int l = get_local_id(0); bins[l] = 0; barrier(CLK_LOCAL_MEM_FENCE);\n" +
      "atomic_add(&bins[in[i] % 8], 2); barrier(CLK_LOCAL_MEM_FENCE); " +
      "atomic_add(&out[l], bins[l]);",
    256,
  ),
  largeGroups: inGroups("out[i] = in[i];", 1024),
  oneLongGroup: inGroups("if (i < 32) for (int k = i; k < 4096; k += 32) out[k] = in[k];", 32),
  wideWarps: ["out[i] = in[i];", { global: [64], warp: 64 }],
} satisfies Record<string, Body>;
const all = await probes(Object.values(bodies));

function look(name: keyof typeof bodies, gpu = gpus.h200) {
  const probe = all[Object.keys(bodies).indexOf(name)];
  assert.ok(probe);
  const { profile } = inspect(probe.module, probe.launch, { warp: probe.warp });
  const causes = findings(profile, [{ path: "k.cl", text: probe.source }]).map((it) => it.cause);
  return { profile, causes, summary: summaryOf(profile, gpu).join("\n") };
}

void test("a plain copy is bound by memory on a laptop, and gets no advice", () => {
  assert.deepEqual(look("copy").causes, []);
  assert.match(look("copy").summary, /^Occupancy: 64 of 64 warps\.$/m);
  // 8 MB at 256 GB/s.
  const { summary } = look("copy", gpus["rtx4060-laptop"]);
  assert.match(summary, /not measured[^]*A million such work-items: 31 µs, bound by memory\./);
});

void test("small groups, a single warp and a crowded unit are not praised", () => {
  assert.match(look("smallGroups").summary, /19 µs, bound by starting groups/);
  assert.match(look("smallGroups").causes.join(), /^To start a group takes longer/);
  assert.match(look("longCopy").causes.join(), /^A launch has only 32 work-items/);
  assert.match(look("crowded").summary, /too few warps\.\nOccupancy: 24 of 64 .* local memory/);
  assert.match(look("crowded").causes.join(), /each group takes 32,768 bytes of local memory/);
  assert.match(look("largeGroups").summary, /too few warps\.\n.* 64 warps, but in only 2 groups/);
  assert.match(look("arrays").summary, /16 of 64 warps, limited by private arrays/);
});

void test("a launch lasts as long as its slowest group, however many others are idle", () => {
  const alone = estimateOf(look("longCopy").profile, gpus.h200);
  const among = estimateOf(look("oneLongGroup").profile, gpus.h200);
  assert.equal(among.launchBound, "the slowest group");
  assert.ok(Math.abs(among.launch - alone.launch) < 1, `${among.launch} and ${alone.launch}`);
});

void test("idle lanes that cost more time than a gather come before it", () => {
  const [first, second] = look("idleAndGather").causes;
  assert.match(first ?? "", /^This branch splits warps/);
  assert.match(second ?? "", /sectors/);
});

void test("counters that all groups share are blamed, though no lanes collide there", () => {
  assert.match(look("counters").causes[0] ?? "", /^Many groups update .* of `out`/);
});

void test("warps of another width get no estimate", () => {
  assert.equal(canEstimate(look("wideWarps").profile), false);
  assert.doesNotMatch(look("wideWarps").summary, /Estimate/);
});
