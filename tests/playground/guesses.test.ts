// A pasted kernel under a guessed launch: what it computes, and what the page says about it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fit } from "../../tools/playground/own/fit";
import { textOfImage } from "../../tools/playground/own/image";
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
kernel void block_of_16(global float* m, local float* block, int dim) {
    const int x = get_local_id(0);
    for (int y = 0; y < 16; ++y) block[y * 16 + x] = m[y * dim + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = 0; y < 16; ++y) m[y * dim + x] = block[x * 16 + y];
}
kernel void racy_total(global const int* in, global int* total, local int* part) {
    const int sum = tree(part, in[get_global_id(0)]);
    if (get_local_id(0) == 0) *total += sum;
}
kernel void no_barrier(global int* data, local int* part) {
    const int item = get_local_id(0);
    part[item] = data[get_global_id(0)];
    data[get_global_id(0)] = part[get_local_size(0) - 1 - item];
}
kernel void eliminate(global float* a, int k, int n) {
    const int j = get_global_id(0) + k + 1;
    if (j < n) a[k * n + j] /= a[k * n + k];
}
kernel void never(global int* out, int mode) {
    if (mode == 77) out[get_global_id(0)] = 1;
}
kernel void negative(global const uchar* in, global uchar* out, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1), i = 3 * (y * width + x);
    for (int c = 0; c < 3 && x < width && y < height; ++c) out[i + c] = 255 - in[i + c];
}
kernel void flat_copy(global const uchar4* in, global uchar4* out) {
    out[get_global_id(0)] = in[get_global_id(0)];
}
kernel void shift(global const int* in, global int* out, int by) {
    out[get_global_id(0)] = in[(int)get_global_id(0) + by];
}
`);

function ran(kernel: string, typed?: Typed) {
  const fitted = fit(module, setupOf(kernel, typed), signatures, files);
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

void test("a kernel for one size of group gets it, and the first guess's fault is shown", () => {
  const { launch, faults, report } = ran("block_of_16");
  assert.deepEqual([launch.global, launch.group, faults], [[16], [16], ""]);
  assert.equal(report.heading, "It ran, but not with the first guess");
  assert.match(report.message, /first guess was .* on 256 work-items[^]*kernel\.cl:\d+: .*block/);
});

void test("no other guess passes a real fault off as a success, or changes a typed field", () => {
  const { report } = ran("racy_total");
  assert.deepEqual([report.tone, report.isQuiet], ["plain", false]);
  assert.match(report.message, /Data race[^]*\*total \+= sum/);
  for (const { faults, rejected } of [ran("no_barrier"), ran("racy_total", { global: "512" })]) {
    assert.deepEqual([/Data race/.test(faults), rejected], [true, undefined]);
  }
  assert.deepEqual(ran("block_of_16", { group: "64" }).launch.group, [64]);
});

void test("a guess that leaves a kernel nothing to do is changed, or else reported", () => {
  const { values, report } = ran("eliminate");
  assert.deepEqual([values.replace(/\s/g, ""), report.tone], ["k=1,n=256", "good"]);
  assert.equal(ran("never").report.heading, "It ran, but wrote nothing");
});

void test("a loaded picture sets the sizes, and fills packed RGB and vectors alike", () => {
  const rgb = Uint8Array.from({ length: 3 * 20 * 7 }, (_, i) => (7 * i) % 251);
  const text = textOfImage({ width: 20, height: 7, rgb });
  const entries = { in: { fill: "picture", text } } as const;
  const packed = ran("negative", { entries });
  const { after, cols, channels } = packed.buffer("out");
  assert.deepEqual([packed.faults, cols, channels], ["", 60, 3]);
  assert.deepEqual([...after], [...rgb.map((byte) => 255 - byte)]);

  const vectors = ran("flat_copy", { entries }).buffer("out");
  assert.deepEqual([vectors.cols, vectors.after.filter((_, i) => i % 4 < 3)], [20, rgb]);

  const cut = { in: { fill: "picture", text: text.slice(0, -4) } } as const;
  assert.deepEqual(ran("negative", { entries: cut }).launch, ran("negative").launch);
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
