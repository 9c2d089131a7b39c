// A pasted kernel under a guessed launch: what it computes, and what the page says about it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fit } from "../../tools/playground/own/fit";
import { reportOfOwn } from "../../tools/playground/page/reports";
import { look } from "../../tools/playground/worker/look";
import { type Typed, programOf } from "./support/own";

const matvec = readFileSync(new URL("guess_matvec.cl", import.meta.url), "utf8");
const { ir, files, module, signatures, setupOf } = await programOf(`${matvec}
int tree(local int* part, int value) {
    const int item = get_local_id(0);
    part[item] = value;
    for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < stride) part[item] += part[item + stride];
    }
    return item == 0 ? part[0] : 0;
}
kernel void guarded_sum(global const int* in, global int* out, local int* part, int n) {
    const int i = get_global_id(0), sum = tree(part, i < n ? in[i] : 0);
    if (get_local_id(0) == 0) out[get_group_id(0)] = sum;
}
kernel void bare_sum(global int* out, global const int* in, local int* part) {
    atomic_add(out, tree(part, in[get_global_id(0)]));
}
kernel void product(global const int* a, global const int* b, global int* c, int n) {
    int col = get_global_id(0), row = get_global_id(1), sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}
kernel void mirror(global const uchar4* in, global uchar4* out, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = in[y * width + width - 1 - x];
}
kernel void flat_mirror(global const uchar4* image, global uchar4* out, int width, int height) {
    const int i = get_global_id(0);
    if (i < width * height) out[i] = image[i / width * width + width - 1 - i % width];
}
kernel void shift(global const int* in, global int* out, int by) {
    out[get_global_id(0)] = in[(int)get_global_id(0) + by];
}
`);

function ran(kernel: string, typed?: Typed) {
  const fitted = fit(module, setupOf(kernel, typed), signatures);
  const seen = look({ ir, files, ...fitted });
  const buffer = (name: string) => seen.buffers.find((each) => each.name === name) ?? assert.fail();
  const words = (name: string) => [...new Int32Array(buffer(name).after.slice().buffer)];
  return { ...fitted, ...seen, buffer, words, report: reportOfOwn(seen, "It ran.", fitted) };
}

void test("a matrix times a vector just runs, and the page says which guess grew", () => {
  const { report, grown } = ran("matvec");
  assert.deepEqual([report.tone, report.isQuiet, [...grown]], ["good", false, [["a", 65536]]]);
  assert.match(report.message, /“a” has 65,536 elements/);
});

void test("a tree sum of the numbers 1 to 10 is 55", () => {
  const entries = { in: { fill: "numbers", text: "1 2 3 4 5 6 7 8 9 10" } } as const;
  const launches: [string, Typed][] = [
    ["guarded_sum", {}],
    ["guarded_sum", { group: "16" }],
    ["guarded_sum", { global: "16" }],
    ["bare_sum", {}],
    ["bare_sum", { global: "10" }],
  ];
  for (const [kernel, typed] of launches) {
    const { faults, words } = ran(kernel, { ...typed, entries });
    assert.deepEqual([faults, words("out")[0]], ["", 55], `${kernel} ${JSON.stringify(typed)}`);
  }
});

void test("a kernel with no guard gets no work-items beyond its data", () => {
  const a = { fill: "numbers", text: "1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1" } as const;
  const ways: Typed["entries"][] = [{ n: { text: "4" } }, { a }];
  for (const entries of ways) {
    const { faults, launch, buffer } = ran("product", { entries });
    assert.deepEqual([faults, launch.global, buffer("c").cols], ["", [4, 4], 4]);
  }
});

void test("a picture is made and shown at the width that the kernel is given", () => {
  const entries = { width: { text: "100" }, height: { text: "60" } };
  const launches: [string, string, Typed][] = [
    ["mirror", "in", { entries }],
    ["mirror", "in", { entries, global: "128x64" }],
    ["mirror", "in", { entries: { ...entries, out: { length: "8192" } }, global: "128x64" }],
    ["flat_mirror", "image", { entries }],
  ];
  for (const [kernel, input, typed] of launches) {
    const { faults, buffer, words } = ran(kernel, typed);
    assert.deepEqual([faults, buffer(input).cols, buffer("out").cols], ["", 100, 100]);
    // The test picture ends in a chequered floor, so its last two rows are alike.
    const pixels = words("out");
    assert.deepEqual(pixels.slice(5800, 5900), pixels.slice(5900, 6000));
  }
});

void test("a fault is the kernel's only when nothing that could cause it was guessed", () => {
  for (const by of ["-1", "2000000000"]) {
    const { report, trace } = ran("shift", { entries: { by: { text: by } } });
    assert.deepEqual([report.tone, report.heading], ["plain", "A guessed launch did not work"]);
    assert.match(report.message, /^The kernel may be right.*Length of in, Contents of in, Length/);
    assert.match(JSON.stringify(trace), /The launch was guessed/);
  }
  const entries = {
    in: { length: "8", fill: "zeros" },
    out: { length: "8" },
    by: { text: "1" },
  } as const;
  const { report } = ran("shift", { global: "8", group: "8", entries });
  assert.deepEqual([report.tone, report.heading], ["bad", "Fault: read out of bounds"]);
});
