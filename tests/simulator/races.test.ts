// Races that must be found, and sound kernels that must raise no alarm.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, type Options } from "../../tools/simulator/analysis/inspect";
import { type Body, type Probe, probes } from "./support/probe";

type Verdict = "sound" | "race" | "wrong fence";

const local = "barrier(CLK_LOCAL_MEM_FENCE);";
const global = "barrier(CLK_GLOBAL_MEM_FENCE);";
const bytes = "((global char*)out)";
const fetch = "event_t e = async_work_group_copy(t, in, 32, 0);";
const send = "event_t e = async_work_group_copy(out, t, 32, 0);";
const wait = "wait_group_events(1, &e);";
const copy = "out[i] = in[i] + 1;";
const total = `if (l == 0) t[0] = 0; ${local} atomic_add(t, i);`;
const share = `if (l == 0) t[0] = i; ${local} out[i] = t[0];`;

const cases: [Verdict, string][] = [
  ["race", "t[l] = i; out[i] = t[31 - l];"],
  ["wrong fence", `t[l] = i; ${global} out[i] = t[31 - l];`],
  ["sound", `t[l] = i; ${local} out[i] = t[31 - l];`],
  ["race", `t[l] = i; ${local} out[i] = t[31 - l]; t[l] = 0;`],
  ["race", "t[l] = i; mem_fence(CLK_LOCAL_MEM_FENCE); out[i] = t[l & 30];"],
  ["wrong fence", `in[i] = 1; ${local} out[i] = in[i ^ 1];`],
  ["sound", `in[i] = 1; ${global} out[i] = in[i ^ 1];`],
  ["sound", copy],
  // A work-item's own use hides none by the others, whether it ran first or last.
  ["wrong fence", `${total} ${global} if (l == 0) out[i] = t[0];`],
  ["wrong fence", `${total} ${global} if (l == 31) out[i] = t[0];`],
  ["sound", `${total} ${local} if (l == 0) out[i] = t[0];`],
  ["wrong fence", `${share} ${global} t[l] = 99;`],
  ["sound", `${share} ${local} t[l] = 99;`],
  ["wrong fence", `t[0] = 1; ${global} if (l == 0) t[0] = 2;`],
  ["wrong fence", `t[0] = 1; ${global} if (l == 0) out[i] = t[0];`],
  // Nothing orders two groups.
  ["race", `in[i] = 1; ${global} out[i] = in[i ^ 32];`],
  ["race", "out[l] = i;"],
  ["race", `out[i] = in[0]; ${global} if (i == 0) in[0] = 9;`],
  ["race", `out[i] = in[0]; ${global} if (i == 63) in[0] = 9;`],
  // Atomics race only with plain accesses.
  ["sound", "atomic_inc(in);"],
  ["race", "in[0] += i;"],
  ["race", "atomic_inc(in); if (i == 0) out[0] = in[0];"],
  ["race", `if (i == 0) in[0] = 0; ${global} atomic_inc(in);`],
  // Stores race only if they give one byte different values.
  ["sound", "out[0] = -7;"],
  ["sound", `${bytes}[i] = i;`],
  ["race", `${bytes}[i / 2] = i;`],
  ["sound", `if (i == 0) out[0] = 0x84030201; if (i == 1) ${bytes}[3] = 0x84;`],
  ["race", `if (i == 0) out[0] = 0x04030201; if (i == 1) ${bytes}[2] = 4;`],
  ["sound", "if (i == 0) ((global int2*)in)->x = 8; if (i == 1) ((global int2*)in)->y = 9;"],
  ["race", "vstore4((int4)(i), 0, out + 3 * i);"],
  // A copy is made by the group as a whole.
  ["sound", `${fetch} ${wait} out[i] = t[31 - l];`],
  ["race", `t[l] = l; ${send} ${wait}`],
  ["sound", `t[l] = l; ${local} ${send} ${wait}`],
  ["race", `t[l] = i; ${local} ${send} ${wait}`],
];

const all = await probes(
  cases.map(([, body]): Body => [
    `local int t[64]; int l = get_local_id(0);\n${body}`,
    { global: [64], group: [32] },
  ]),
);

function racesIn({ module, launch }: Pick<Probe, "module" | "launch">, options: Options = {}) {
  const { faults } = inspect(module, launch, options).outcome;
  return faults.filter((fault) => fault.kind === "race");
}

void test("a race is found, and a wrong fence is told apart, in any order of work-items", () => {
  for (const [n, probe] of all.entries()) {
    for (const options of [{}, { reversed: true }, { interleaved: true }]) {
      const [race] = racesIn(probe, options);
      const verdict = race === undefined ? "sound" : race.wrongFence ? "wrong fence" : "race";
      assert.equal(verdict, cases[n]?.[0], probe.body);
    }
  }
});

void test("a race between sub-buffers of one buffer is found, and only where they overlap", () => {
  const { module, launch } = all[cases.findIndex(([, body]) => body === copy)] as Probe;
  const racesWith = (start: number) => {
    const whole = new Uint8Array(1024);
    const buffers = [whole.subarray(0, 256), whole.subarray(start, start + 256)];
    const set = buffers.map(() => new Uint8Array(256).fill(1));
    const device = { set, forbidden: [null, null], globals: new Map(), goOn: () => true };
    return racesIn({ module, launch: { ...launch, buffers } }, { device }).length;
  };
  assert.deepEqual([0, 128, 256].map(racesWith), [0, 1, 0]);
});

void test("a race names both work-items, both lines and the place", async () => {
  const body = `int y = get_global_id(1);
    if (i == 2 && y == 1) in[7] = 9;
    if (i == 5 && y == 3) out[0] = in[7];`;
  const [probe] = await probes([[body, { global: [8, 4], group: [4, 2] }]]);
  assert.ok(probe);
  const [race] = racesIn(probe);
  assert.deepEqual(
    { ...race, region: race?.region.name },
    {
      kind: "race",
      region: "in",
      offset: 28,
      first: {
        item: { index: 6, local: [2, 1, 0], global: [2, 1, 0], group: [0, 0, 0] },
        line: 5,
        use: "store",
      },
      second: {
        item: { index: 5, local: [1, 1, 0], global: [5, 3, 0], group: [1, 1, 0] },
        line: 6,
        use: "load",
      },
      wrongFence: false,
    },
  );
});
