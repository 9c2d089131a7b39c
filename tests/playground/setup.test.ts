// Your own kernel: from a pasted source and a form to a launch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { briefText, exactText, vectorOf } from "../../tools/inspect/watch/elements";
import { type Form, refill } from "../../tools/playground/own/form";
import {
  defaultSetup,
  firstKernel,
  launchOfSetup,
  setupSchema,
  shownPart,
  signaturesOf,
} from "../../tools/playground/own/setup";
import { parseSizes } from "../../tools/playground/own/typed";
import { Refusal } from "../../tools/simulator/base/refusal";
import { run } from "../../tools/simulator/engine/run";
import { contents, moduleOf } from "../simulator/support/simulate";
import { type Typed, programOf } from "./support/own";

const { module, signatures, setupOf } = await programOf(`
__kernel void add(__global float* a, __global float* b, __global float* c, int n) {
    int i = get_global_id(0);
    if (i < n) c[i] = a[i] + b[i];
}
__kernel void multiply(int M, int N, int K, __global int* A, __global int* B, __global int* C) {
    __local int a[4][4], b[4][4];
    int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    int sum = 0;
    for (int t = 0; t < K; t += 4) {
        a[y][x] = A[row * K + t + x];
        b[y][x] = B[(t + y) * N + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 4; ++i) sum += a[y][i] * b[i][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    C[row * N + col] = sum;
}
__global uchar4* at(__global uchar4* pixels, int i) { return pixels + i; }
void put(__global uchar4* to, int i, uchar4 pixel) { *at(to, i) = pixel; }
__kernel void invert(__global const uchar4* in, __global uchar4* out, uint width, uint height) {
    uint x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) put(out, y * width + x, (uchar4)255 - in[y * width + x]);
}
__kernel void histogram(__global const uchar* data, __global uint* bins) {
    atomic_inc(&bins[data[get_global_id(0)] % 16]);
}
__kernel void sum(__global const int* in, __global int* out, __local int* part) {
    part[get_local_id(0)] = in[get_global_id(0)];
    for (int half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) < half_size) part[get_local_id(0)] += part[get_local_id(0) + half_size];
    }
    if (get_local_id(0) == 0) out[get_group_id(0)] = part[0];
}
typedef struct { char tag; float3 place; } Body;
__kernel void values(__global double* out, __global Body* bodies, float3 v, ulong big, char small,
                     Body body) {
    double all[] = {v.x, v.z, big >> 32, small, body.tag, body.place.y, bodies[1].place.z};
    for (int i = 0; i < 7; ++i) out[i] = all[i];
}
__kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed(__global int* out) {
    out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = 1;
}
__kernel void grey(__global const uchar* rgb, __global uchar* out, int width, int height) {
    int i = get_global_id(1) * width + get_global_id(0);
    out[i] = (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3;
}
__kernel void wide(__global const float* in, __global float* out) {
    vstore4(2 * vload4(get_global_id(0), in), get_global_id(0), out);
}
__kernel void row_sums(__global const int* in, __global int* out, int rows, int cols) {
    int row = get_global_id(0), sum = 0;
    for (int col = 0; row < rows && col < cols; ++col) sum += in[row * cols + col];
    out[row] = sum;
}
__kernel void image(__read_only image2d_t photo) {}
`);

function launched(kernel: string, typed?: Typed) {
  const launch = launchOfSetup(setupOf(kernel, typed), signatures);
  const outcome = run(module, launch);
  assert.deepEqual(outcome.faults, []);
  return { launch, outcome };
}

const counting = (length: number) => Array.from({ length }, (_, i) => i);

void test("a vector add runs as it is pasted, and only its output starts unset", () => {
  const { launch, outcome } = launched("add");
  const sums = counting(256).map((i) => 2 * i);
  assert.deepEqual(contents(outcome, 2, Float32Array), sums);
  assert.deepEqual(launch.unset, [2]);
  assert.ok(launch.buffers[2]?.every((byte) => byte === 0xcd));
});

void test("a tiled multiply gets two dimensions, its tile as a group, and square matrices", () => {
  const { launch, outcome } = launched("multiply");
  assert.deepEqual([launch.global.join(), launch.group.join()], ["16,16", "4,4"]);
  const corner = counting(16).reduce((sum, k) => sum + (240 + k) * (16 * k + 15), 0);
  assert.equal(contents(outcome, 2, Int32Array)[255], corner);
});

void test("an image kernel gets an opaque picture, and a write in a function is seen", () => {
  const { launch, outcome } = launched("invert");
  const picture = contents(outcome, 0, Uint8Array);
  assert.deepEqual(launch.unset, [1]);
  assert.ok(new Set(picture).size > 50);
  assert.ok(picture.every((level, i) => i % 4 < 3 || level === 255));
  const inverted = picture.map((level) => 255 - level);
  assert.deepEqual(contents(outcome, 1, Uint8Array), inverted);
});

void test("counters start at zero, and a local array has room for the group", () => {
  const bins = contents(launched("histogram").outcome, 1, Uint32Array);
  assert.deepEqual(bins.slice(0, 17), [...Array<number>(16).fill(16), 0]);
  assert.equal(contents(launched("sum", { group: "128" }).outcome, 1, Int32Array)[0], 127 * 64);
  assert.deepEqual(launched("fixed").launch.group, [4, 2]);
});

void test("the first kernel paints every pixel with no fault", async () => {
  const first = await moduleOf(firstKernel);
  const found = signaturesOf(first);
  const outcome = run(first, launchOfSetup(defaultSetup(found), found));
  const pixels = contents(outcome, 0, Uint32Array);
  assert.deepEqual(outcome.faults, []);
  assert.ok(!pixels.includes(0xcdcdcdcd) && new Set(pixels).size > 20);
});

void test("the suggestions follow what was typed", () => {
  const { launch, outcome } = launched("add", { global: "1000" });
  assert.deepEqual(launch.group, [50]);
  assert.equal(contents(outcome, 2, Float32Array)[999], 1998);
  const a = { fill: "numbers", text: "[1.5f, −2,\n 3e2;]" } as const;
  const typed = launched("add", { entries: { a, b: { fill: "constant", text: "10" } } });
  assert.deepEqual(contents(typed.outcome, 2, Float32Array), [11.5, 8, 310]);
});

void test("a typed size brings a range and buffers that are large enough", () => {
  const sum = launched("add", { entries: { n: { text: "1000" } } }).outcome;
  assert.equal(contents(sum, 2, Float32Array)[999], 1998);
  const entries = { M: { text: "32" }, N: { text: "32" }, K: { text: "48" } };
  assert.ok(launched("multiply", { entries }).launch.global.every((size) => size >= 32));
  const rows = launched("row_sums", { entries: { rows: { text: "100" }, cols: { text: "2" } } });
  assert.equal(contents(rows.outcome, 1, Int32Array)[99], 198 + 199);
});

void test("a buffer has room for each channel of a pixel, and each lane of a vload", () => {
  const [colours, greys] = launched("grey").launch.buffers;
  assert.equal(colours?.length, 3 * (greys?.length ?? 0));
  assert.equal(contents(launched("wide").outcome, 1, Float32Array)[1023], 2046);
});

void test("vectors, 64-bit integers and structs reach the kernel", () => {
  const entries = {
    out: { length: "7" },
    bodies: { fill: "numbers", text: "1 2 3 4  200 6 7 8" },
    v: { text: "(float3)(1, 2, 0.5f)" },
    big: { text: "0xFFFFFFFF00000000" },
    small: { text: "-128" },
    body: { text: "{9, {10, 11, 12}}" },
  } as const;
  const { outcome } = launched("values", { global: "1", entries });
  assert.deepEqual(contents(outcome, 0, Float64Array), [1, 0.5, 2 ** 32 - 1, -128, 9, 11, 8]);
});

void test("random numbers depend on the seed alone", () => {
  const random = (text: string) => ({ fill: "random", text }) as const;
  const buffers = (a: string, b: string) =>
    launched("add", { entries: { a: random(a), b: random(b) } }).launch.buffers;
  const [[seven, eight], [, again]] = [buffers("7", "8"), buffers("", "7")];
  assert.deepEqual(seven, again);
  assert.notDeepEqual(seven, eight);
});

void test("sizes are read as people type them", () => {
  for (const text of ["16x8", "16 X 8", "16×8", "16, 8", "16,8", " 16 8 ", "{16, 8}", "16 by 8"]) {
    assert.deepEqual(parseSizes(text, "Size"), [16, 8], text);
  }
  assert.deepEqual(parseSizes("256, 256, 2", "Size"), [256, 256, 2]);
  for (const text of ["0", "-4", "1.5", "1e3", "16x", "x", "0x10", "ten", "1x2x3x4", "16,,16"]) {
    assert.throws(() => parseSizes(text, "Size"), /^Error: Size: /, text);
  }
});

const faults: [kernel: string, Typed, RegExp, Refusal["reason"]?][] = [
  ["add", { global: "1,024" }, /^Global size: "1,024" could be .* Write 1024 or 1x24\.$/],
  ["add", { global: "1 024" }, /^Global size: "1 024" could be/],
  ["add", { global: "100", group: "64" }, /^Global size: .* Round it up to 128\.$/],
  ["add", { global: "64", group: "8x8" }, /^Group size: It has 2 dimensions/],
  ["fixed", { group: "8x8" }, /^Group size: The kernel requires 4x2x1/],
  ["add", { group: "2048" }, /^Group size: .* allows 1,024/, "too-large"],
  ["add", { global: "65536x65536" }, /^Global size: .* allows/, "too-large"],
  ["add", { global: "9".repeat(400) }, /^Global size: .* far too large/, "too-large"],
  ["add", { entries: { b: { length: "99999999999" } } }, /^Length of b: /, "too-large"],
  ["add", { entries: { a: { length: "99999999999" } } }, /^Length of a: /, "too-large"],
  ["sum", { entries: { part: { length: "20000" } } }, /^Length of part: Local/, "too-large"],
  ["add", { entries: { n: { text: "1,024" } } }, /^Value of n: int takes one number/],
  ["add", { entries: { n: { text: "1.5" } } }, /^Value of n: "1.5" is not a whole number/],
  ["add", { entries: { n: { text: "2147483648" } } }, /^Value of n: .* does not fit/],
  ["invert", { entries: { width: { text: "-1" } } }, /^Value of width: .* holds 0 to/],
  ["values", { entries: { v: { text: "1 2" } } }, /^Value of v: float3 takes 1 number or 3/],
  ["values", { entries: { v: { text: "1e39" } } }, /^Value of v: .* too large for a float/],
  ["add", { entries: { a: { fill: "numbers" } } }, /^Contents of a: Type or paste/],
  ["add", { entries: { a: { fill: "numbers", text: "1,024 2" } } }, /^Contents of a: "024"/],
  ["add", { entries: { a: { fill: "numbers", text: "1 b" } } }, /^Contents of a: "b" is not/],
  ["add", { entries: { a: { fill: "numbers", text: "1 2", length: "3" } } }, /would take 3/],
  ["add", { entries: { a: { fill: "random", text: "x" } } }, /^Contents of a: "x"/],
  ["image", {}, /^Argument photo: The simulator cannot pass/, "unsupported"],
];

void test("each fault is refused in a message that names its field", () => {
  for (const [kernel, typed, message, reason = "invalid"] of faults) {
    assert.throws(() => launchOfSetup(setupOf(kernel, typed), signatures), { message, reason });
  }
  assert.throws(() => launchOfSetup(defaultSetup([]), []), Refusal);
});

void test("what was typed survives saving, a renamed kernel and a new parameter", () => {
  const typed = setupOf("add", { global: "32", entries: { n: { text: "5" } } });
  const saved = setupSchema.parse(JSON.parse(JSON.stringify(typed)));
  const [add] = structuredClone(signatures);
  assert.ok(add?.parameters[0]);
  const extra = { ...add.parameters[0], name: "d", element: vectorOf("float") };
  for (const edited of [{ kernel: "plus" }, { parameters: [extra, ...add.parameters] }]) {
    const form: Form | undefined = defaultSetup([{ ...add, ...edited }], saved).forms[0];
    assert.deepEqual([form?.global, form?.entries.at(-1)?.text], ["32", "5"]);
  }
  assert.equal(setupSchema.safeParse(setupOf("add", { global: "1".repeat(2000) })).success, false);
});

const pasted = { fill: "numbers", text: "3 1 4 1 5" } as const;

void test("pasted numbers outlast a trip through the menu, and a new type or name", () => {
  const setup = setupOf("add", { entries: { a: pasted } });
  const entry = setup.forms[0]?.entries[0] ?? assert.fail();
  refill(entry, "constant");
  assert.equal(entry.text, "");
  const saved = setupSchema.parse(JSON.parse(JSON.stringify(setup))).forms[0]?.entries[0];
  refill(Object.assign(entry, saved), "numbers");
  assert.equal(entry.text, pasted.text);

  for (const change of [{ type: "__constant int*" }, { name: "input" }]) {
    const [add = assert.fail()] = structuredClone(signatures);
    Object.assign(add.parameters[0] ?? {}, change);
    assert.equal(defaultSetup([add], setup).forms[0]?.entries[0]?.text, pasted.text);
  }
});

void test("what a link takes of a launch is what its form shows", () => {
  const setup = setupOf("add", { entries: { a: pasted } });
  const holds = (kernel: string, found = signatures) =>
    JSON.stringify(shownPart({ ...setup, kernel }, found)).includes(pasted.text);
  assert.deepEqual([holds("add"), holds("sum")], [true, false]);
  assert.equal(holds("add", signatures.slice(1)), false);
  refill(setup.forms[0]?.entries[0] ?? assert.fail(), "zeros");
  assert.equal(holds("add"), false);
});

void test("a float is shown with the digits that it needs", () => {
  const floats = [0.1, 1 / 3, 16777216, -0, NaN, -Infinity, 1.2345678e-9].map(Math.fround);
  const texts = (text: typeof exactText) => floats.map((value) => text(value, "float")).join(" ");
  assert.equal(texts(exactText), "0.1 0.33333334 16777216 -0 NaN -Infinity 1.2345678e-9");
  assert.equal(texts(briefText), "0.1 0.3333 1.68e+7 -0 NaN -Infinity 1.23e-9");
});
