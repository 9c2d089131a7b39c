// What sub-groups, children and the atomics of OpenCL 2.0 mean for races and for counts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, type Options } from "../../tools/simulator/analysis/inspect";
import { total } from "../../tools/simulator/analysis/profile";
import type { Launch } from "../../tools/simulator/engine/launch";
import { type Body, type Probe, probes } from "./support/probe";
import { bytesOf } from "./support/simulate";

type Verdict = "sound" | "race" | "wrong fence" | "parent" | "child";

const prelude = `#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#define LOCAL CLK_LOCAL_MEM_FENCE
#define GLOBAL CLK_GLOBAL_MEM_FENCE
#define FLAG ((global atomic_int*)out + 99)`;

/** A child of one work-item. `events` are a count, a list to wait for, and one to set. */
function child(flag: string, code: string, events = "0, 0, 0"): string {
  const where = `get_default_queue(), CLK_ENQUEUE_FLAGS_${flag}, ndrange_1D(1)`;
  return `enqueue_kernel(${where}, ${events}, ^{ ${code} });`;
}
const first = (...code: string[]) => `if (i == 0) { clk_event_t a, b; ${code.join(" ")} }`;
const [write, read] = ["in[0] = 7;", "out[0] = in[0];"];
const [setsA, afterA] = ["0, 0, &a", "1, &a, 0"];

/** One work-item passes a value to another, which reads it only if the flag is up. */
function message(from: number, to: number, raise: string, isUp: string, before = ""): string {
  return `${before} if (i == ${from}) { in[1] = 7; ${raise}; }
    barrier(0);
    if (i == ${to} && ${isUp}) out[0] = in[0] + in[1];`;
}
const store = (order: string) => `atomic_store_explicit(FLAG, 1, memory_order_${order})`;
const load = (order: string) => `atomic_load_explicit(FLAG, memory_order_${order})`;
const [release, acquire] = [store("release"), load("acquire")];
const soon = (code: string, events?: string) => child("NO_WAIT", code, events);

// There are two groups, each with two sub-groups of 8.
const cases: [Verdict, string][] = [
  ["sound", "t[l] = i; sub_group_barrier(LOCAL); out[i] = t[l ^ 7];"],
  ["race", "t[l] = i; sub_group_barrier(LOCAL); out[i] = t[l ^ 8];"],
  ["wrong fence", "t[l] = i; sub_group_barrier(GLOBAL); out[i] = t[l ^ 7];"],
  ["race", "t[l] = i; int n = sub_group_reduce_add(1); out[i] = t[l ^ 7] + n;"],
  ["sound", "in[i] = 0; sub_group_barrier(GLOBAL); out[i] = in[i ^ 7];"],
  // The last two uses are of one sub-group, and must not hide that of the other.
  [
    "wrong fence",
    `if (i == 0) ${read} if (i == 8) out[8] = in[0]; barrier(LOCAL);
     if (i == 1) out[1] = in[0]; sub_group_barrier(GLOBAL); if (i == 1) ${write}`,
  ],
  // A release hands over what came before it, to a work-item that acquires.
  ["sound", message(0, 9, release, acquire)],
  ["sound", message(0, 20, "atomic_store(FLAG, 1)", "atomic_fetch_add(FLAG, 0)")],
  ["sound", message(0, 20, release, acquire, `if (i == 3) ${write} barrier(GLOBAL);`)],
  ["race", message(0, 20, release, acquire, `if (i == 3) ${write}`)],
  ["race", message(0, 20, store("relaxed"), acquire)],
  ["race", message(0, 20, release, load("relaxed"))],
  ["race", `if (i == 0) { ${release}; ${write} } if (i == 20 && ${acquire}) ${read}`],
  // A parent and its child.
  ["parent", first(write, soon(read))],
  ["sound", first(read, soon(write))],
  ["parent", first(soon(write), read)],
  ["sound", `if (i == 3) ${read} barrier(GLOBAL); ${first(soon(write))}`],
  ["sound", `if (i == 20) ${write} ${first(child("WAIT_KERNEL", read))}`],
  ["sound", `if (i == 3) ${write} ${first(child("WAIT_WORK_GROUP", read))}`],
  ["parent", `if (i == 20) ${write} ${first(child("WAIT_WORK_GROUP", read))}`],
  ["parent", `out[i + 1] = in[0]; ${first(child("WAIT_WORK_GROUP", write))}`],
  ["sound", first(write, child("WAIT_KERNEL", soon(read)))],
  ["parent", first(write, soon(child("WAIT_KERNEL", read)))],
  // Children.
  ["child", first(child("WAIT_KERNEL", write), child("WAIT_KERNEL", read))],
  ["sound", first(soon("atomic_inc(in);"), soon("atomic_inc(in);"))],
  ["sound", first(soon(write, setsA), soon(read, afterA))],
  ["sound", first(soon(soon(write), setsA), soon(read, afterA))],
  ["sound", first(write, child("WAIT_KERNEL", "", setsA), soon(read, afterA))],
  ["sound", first(soon(write, setsA), soon("", "1, &a, &b"), soon(read, "1, &b, 0"))],
];

const [steps, groups, items] = [6, 2, 4];

/** Each work-item does what `in` says, and then passes the kind of barrier that it names. */
const scripted = `for (int step = 0; step < ${steps}; ++step) {
  int deed = in[step * 16 + i], wait = in[step * 16 + 15];
  if (deed == 1) out[1 + i] = out[0];
  if (deed == 2) out[0] = 1000 + step * 16 + i;
  if (deed == 3) atomic_inc(out);
  if (wait == 1) barrier(GLOBAL);
  if (wait == 2) barrier(LOCAL);
  if (wait == 3) sub_group_barrier(GLOBAL);
  atomic_inc(out + 99);
}`;

const [script, summing, enqueuing, ...all] = (await probes(
  [
    [scripted, { global: [groups * items], group: [items] }],
    ["out[i] = sub_group_reduce_add(in[i]);", { global: [40], group: [32] }],
    `if (i < 3) ${soon("out[i] = in[i];")}`,
    ...cases.map(([, body]): Body => [
      `local int t[16]; int l = get_local_id(0);\n${body}`,
      { global: [32], group: [16] },
    ]),
  ],
  prelude,
  ["-cl-std=CL2.0"],
)) as [Probe, Probe, Probe, ...Probe[]];

function verdictOn({ module }: Probe, launch: Launch, options: Options): Verdict {
  const { faults } = inspect(module, launch, options).outcome;
  const race = faults.find((fault) => fault.kind === "race");
  assert.ok(race ?? faults.length === 0, faults[0]?.kind);
  return race ? (race.kin ?? (race.wrongFence ? "wrong fence" : "race")) : "sound";
}

void test("sub-group barriers, flags, events and releases order only what they should", () => {
  for (const [n, probe] of all.entries()) {
    for (const interleaved of [false, true]) {
      const verdict = verdictOn(probe, { ...probe.launch, subGroupSize: 8 }, { interleaved });
      assert.equal(verdict, cases[n]?.[0], probe.body);
    }
  }
});

/** Compares every two deeds of a script. A sub-group has two work-items. */
function hasRace(table: Int32Array): boolean {
  const deeds = [...table].flatMap((deed, at) =>
    deed > 0 && at % 16 < 15 ? [{ deed, step: at >> 4, item: at % 16 }] : [],
  );
  return deeds.some((a, n) =>
    deeds.slice(n + 1).some((b) => {
      const waits = [...table].filter((_, at) => at % 16 === 15).slice(a.step, b.step);
      const share = (size: number) => Math.floor(a.item / size) === Math.floor(b.item / size);
      const isOrdered = (share(items) && waits.includes(1)) || (share(2) && waits.includes(3));
      return !share(1) && !isOrdered && (a.deed !== b.deed || a.deed === 2);
    }),
  );
}

void test("random scripts race just when some two of their deeds do", () => {
  let seed = 5;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const seen = new Set<boolean>();
  for (let trial = 0; trial < 300; trial++) {
    const table = new Int32Array(steps * 16).map((_, at) => (at % 16 === 15 ? below(4) : 0));
    const [among, usual] = [[2, 3, 4, 5][trial % 4] ?? 0, 1 + 2 * below(2)];
    for (let deeds = 2 + below(4); deeds >= 0; deeds--) {
      table[16 * below(steps) + below(among)] = deeds > 0 ? usual : 1 + below(3);
    }
    const buffers = [bytesOf(table), new Uint8Array(400)];
    const options = { reversed: below(2) === 0, interleaved: below(2) === 0 };
    const verdict = verdictOn(script, { ...script.launch, buffers, subGroupSize: 2 }, options);
    assert.equal(verdict !== "sound", hasRace(table), JSON.stringify([options, [...table]]));
    seen.add(verdict === "sound");
  }
  assert.equal(seen.size, 2);
});

void test("a sub-group function is one step, and a partial group has only its own lanes", () => {
  const { profile } = inspect(summing.module, { ...summing.launch, subGroupSize: 8 });
  assert.deepEqual([profile.groups, profile.items, profile.barriers], [2, 40, 0]);
  assert.deepEqual([profile.warpSteps, profile.steps.total], [2 * 3, 40 * 3]);
  assert.equal(total(profile, "global-store").requests, 2);
});

void test("a block's launches are counted together, apart from their parent", () => {
  const { profile, children, uses } = inspect(enqueuing.module, enqueuing.launch);
  assert.deepEqual([profile.launches, profile.items, profile.globalAccesses.total], [1, 32, 0]);
  const counts = children.map((each) => [each.launches, each.items, each.globalAccesses.total]);
  assert.deepEqual(counts, [[3, 3, 6]]);
  assert.deepEqual(uses[1], { read: [], written: [0, 12] });
});
