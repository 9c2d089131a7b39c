// Which launch the simulated GPU keeps for the inspector's page, and that the page runs it again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pack, unpack } from "../../tools/inspect/viewer/contents";
import { recorderOf } from "../../tools/inspect/viewer/steps";
import { mostKept, type Replay } from "../../tools/simulator/report/replay";
import { compileProgram } from "../../tools/simulator/service/build";
import { SimulatedGpu } from "../../tools/simulator/service/gpu";

const source = `
global int launches;
kernel void count(global int* whole, global int* part) {
    if (get_global_id(0) == 0) {
        whole[32] += ++launches;
        int seen = part[0];
        whole[0] = seen;
    }
}
kernel void fill(global int* whole, global int* part) {
    part[get_global_id(0)] = 1;
}
kernel void parent(global int* whole, global int* part) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(64, 8), ^{
        part[get_global_id(0)] = 1;
    });
}`;

const fields = (...texts: unknown[]) => texts.map((text) => Buffer.from(String(text)));
const { binary } = await compileProgram(fields(4, "-cl-std=CL2.0", source, "."));

type Wish = [kernel: string, range: number, bytes?: number];

/** In each launch, `whole` starts as 7, 7, 7 and so on, and `part` is 32 of its ints from 32 on. */
async function keptOf(launches: Wish[], keepsLaunches = true) {
  const gpu = new SimulatedGpu();
  const client = { isAlive: () => true };
  gpu.settings.keepsLaunches = keepsLaunches;
  const [id] = (await gpu.verbs["gpu-load"]?.(fields(binary), client)) ?? [];
  for (const [kernel, range, bytes = 512] of launches) {
    const views = [
      { block: 0, start: 0, size: bytes, forbidden: null },
      { block: 0, start: 128, size: 128, forbidden: null },
    ];
    const given = [0, 1].map((buffer) => ({ kind: "buffer", buffer }));
    const sent = { global: [range], group: [1], arguments: given, views, deviceQueue: 4096 };
    const arrays = [new Int32Array(bytes / 4).fill(7), Uint32Array.of(0, bytes)];
    const block = arrays.map(({ buffer }) => Buffer.from(buffer));
    const request = [...fields(id, kernel, JSON.stringify(sent)), ...block];
    await gpu.verbs["gpu-launch"]?.(request, client);
  }
  return gpu.take().kernels.map(({ replay }) => replay);
}

const fills = (...ranges: number[]) => ranges.map((range): Wish => ["fill", range]);

void test("the largest launch is kept, and none unless a page is wanted", async () => {
  assert.deepEqual((await keptOf(fills(2, 9, 4)))[0]?.launch.global, [9]);
  assert.deepEqual(await keptOf(fills(2), false), [undefined]);
});

void test("the first faulty launch is kept, with its faulty work-item", async () => {
  const [kept] = await keptOf(fills(2, 33, 40, 3));
  assert.deepEqual([kept?.launch.global, kept?.suspect?.group], [[33], [32, 0, 0]]);
});

void test("a launch past the limit is not kept, and sub-buffers count once", async () => {
  const [kept] = await keptOf([["fill", 2, mostKept.each], ["fill", 40, mostKept.each + 4]]);
  assert.deepEqual([kept?.launch.global, kept?.isFaulty], [[2], false]);
});

void test("a child has no launch, and its fault blames no work-item of the parent", async () => {
  const [parent, ...children] = await keptOf([["parent", 1]]);
  assert.deepEqual([parent?.isFaulty, parent?.suspect, children], [true, undefined, [undefined]]);
});

void test("each replay starts from the same sub-buffers and global variables", async () => {
  const [replay] = await keptOf([["count", 1], ["count", 1], ["count", 2]]);
  const steps = [{ files: [], isFaulty: false, isChild: false, replay }];
  const carried = unpack(pack({ trace: { format: 1, faults: "", kernels: [] }, steps }));
  const record = recorderOf(carried.steps[0]?.replay as Replay);
  for (const turn of ["first", "second"]) {
    const { variables = [] } = record({ group: [0, 0, 0], item: 0 }).steps.at(-1) ?? {};
    assert.equal(variables.find(({ name }) => name === "seen")?.value, String(7 + 3), turn);
  }
});
