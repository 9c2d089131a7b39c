// What the page is told about one launch, and a lesson's launch as the reader's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { recordedLaunches } from "../../tools/playground/builder/content";
import type { Example } from "../../tools/playground/content/formats";
import { setupOfLaunch } from "../../tools/playground/own/arguments";
import { defaultSetup, launchOfSetup, setupSchema } from "../../tools/playground/own/setup";
import { signatureOf, signaturesOf } from "../../tools/playground/own/signature";
import { reportOfRepair } from "../../tools/playground/page/reports";
import { compareWithRuntime } from "../../tools/playground/worker/example";
import { look } from "../../tools/playground/worker/look";
import { joined } from "../../tools/simulator/base/source";
import { keyOf } from "../../tools/simulator/compiler/key";
import { compile } from "../../tools/simulator/compiler/node";
import { run } from "../../tools/simulator/engine/run";
import { parse } from "../../tools/simulator/ir/parse";
import { doesNotCompile } from "../../tools/simulator/judge/advice";

const examples = await recordedLaunches();

function irOf({ compiled, files, options }: Example): string {
  return compiled[keyOf(joined(files), options)] ?? "";
}

function lookAtExample(name: string) {
  const example = examples.find((each) => each.name === name);
  assert.ok(example);
  return look({ ir: irOf(example), files: example.files, launch: example.launch, example });
}

async function lookAtText(text: string) {
  const ir = (await compile(text)).ir ?? "";
  const signatures = signaturesOf(parse(ir));
  const launch = launchOfSetup(defaultSetup(signatures), signatures);
  return look({ ir, files: [{ path: "kernel.cl", text }], launch });
}

void test("a lesson's values are stated, and give its matrices their widths", () => {
  const { values, buffers } = lookAtExample("04-tiled");
  assert.equal(values.replaceAll("\u00A0", " "), "m = 17, n = 31, k = 19");
  assert.deepEqual(buffers.map(({ cols }) => cols), [19, 31, 31]);
});

void test("a kernel that is wrong on purpose is held against the mended one", () => {
  assert.match(lookAtExample("07-wrong_id").difference, /Wrong values in output: 69 of 101/);
});

void test("a faulty kernel is called repaired only if it gives the right values", async () => {
  const kernels = `
    #define NEXT(name, by) kernel void name(global const float* input, global float* output, \\
                                            local float* shared, uint count) { \\
      const size_t i = get_global_id(0), item = get_local_id(0); \\
      shared[item] = i < count ? input[i] : 0; \\
      barrier(CLK_LOCAL_MEM_FENCE); \\
      if (i < count) output[i] = shared[(item + by) % get_local_size(0)]; }
    NEXT(take_next_diverging, RIGHT)
    NEXT(take_next_racing, RIGHT)
    #define SCALE(name) kernel void name(global const float* input, global float* output, \\
                                         float factor, uint count) { \\
      const size_t i = get_global_id(0); \\
      if (i < count - 1 + RIGHT) output[i] = factor * input[i]; }
    SCALE(scale_past_the_end)
    SCALE(scale_with_wrong_id)
    kernel void sum_racy(global const float* values, global float* total) {
      const size_t count = RIGHT ? get_global_size(0) : 1;
      for (size_t i = 0; get_global_id(0) == 0 && i < count; ++i) *total += values[i];
    }`;
  const headings = ["Wrong values", "Repaired: no fault, and the right values"];
  for (const [right, heading] of headings.entries()) {
    const files = [{ path: "k.cl", text: `#define RIGHT ${right}\n${kernels}` }];
    const ir = (await compile(joined(files))).ir ?? "";
    for (const example of examples.filter(({ faulty }) => faulty)) {
      const seen = look({ ir, files, launch: example.launch, example });
      assert.equal(reportOfRepair(seen, "").heading, heading, example.name);
    }
  }
});

void test("an overrun names its buffer, its index and its work-item", async () => {
  const { faults, overruns, suspect } = await lookAtText(`
    kernel void shift(global const int* in, global int* out) {
      int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
      out[i] = in[i == 9 ? 300 : i];
    }`);
  assert.match(faults, /work-item \(9, 0\) reads/);
  assert.deepEqual(overruns, ["in has 256 elements, and the kernel used index 300."]);
  assert.deepEqual([suspect?.group, suspect?.local], [[1, 0, 0], [1, 0, 0]]);
});

void test("a struct is shown by its members, and a stored byte counts as written", async () => {
  const { buffers } = await lookAtText(`
    typedef struct { float x; int id; } Body;
    kernel void start(global Body* bodies, global uchar* tags) {
      bodies[get_global_id(0)].x = 1;
      tags[get_global_id(0)] = 0xcd;
    }`);
  assert.deepEqual(buffers[0]?.element?.slots.map(({ scalar }) => scalar), ["float", "int"]);
  assert.ok(buffers[1]?.written?.every((isStored) => isStored === 1));
});

void test("a function of a later OpenCL C is not taken for a typo", async () => {
  for (const name of ["work_group_reduce_add", "get_sub_group_size", "wrok_group"]) {
    const text = `kernel void k(global int* out) { *out = ${name}(1); }`;
    const message = doesNotCompile([{ path: "k.cl", text }], (await compile(text)).log);
    assert.equal(message.includes(`${name} is not in OpenCL C 1.2`), name !== "wrok_group");
  }
});

void test("each lesson's launch gives the same result as the reader's own", () => {
  for (const example of examples.filter(({ faulty }) => !faulty)) {
    const { name, launch } = example;
    const module = parse(irOf(example));
    const source = joined(example.files);
    const setup = setupOfLaunch(launch, signatureOf(module, launch.kernel, source));
    const own = launchOfSetup(setupSchema.parse(setup), signaturesOf(module, source));
    const outcome = run(module, own);
    assert.deepEqual(outcome.faults, [], name);
    if (own.buffers.length === launch.buffers.length) {
      const buffers = outcome.buffers.map((bytes, i) => bytes.slice(0, launch.buffers[i]?.length));
      assert.equal(compareWithRuntime(example, module, { ...outcome, buffers }), "", name);
    }
  }
});
