// Images and samplers. The expected values are worked out from the specification's formulas.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Argument, ImageLayout } from "../../tools/simulator/engine/launch";
import { run } from "../../tools/simulator/engine/run";
import { describeFaults } from "../../tools/simulator/report/faults";
import { bytesOf, contents, moduleOf, value } from "./support/simulate";

const source = `
kernel void sample(read_only image2d_t in, global float4* out, sampler_t sampler, float2 at) {
  *out = read_imagef(in, sampler, at);
}
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void whole(read_only image3d_t in, global int4* out, int4 at) {
  out[0] = read_imagei(in, edge, at);
  out[1] = get_image_dim(in);
}
kernel void slice(read_only image1d_array_t in, global uint4* out, float2 at) {
  out[0] = read_imageui(in, edge, at);
  out[1] = (uint4)(get_image_width(in), get_image_array_size(in), get_image_channel_order(in), 0);
}
kernel void paint(write_only image2d_t out, global float4* colour, int2 at) {
  write_imagef(out, at, *colour);
}`;
const module = await moduleOf(source);

const [r, rgba, bgra] = [0x10b0, 0x10b5, 0x10b6];
const [unorm8, int8, uint8, float] = [0x10d2, 0x10d7, 0x10da, 0x10de];
const [normalised, toEdge, clamp, repeat, mirror, nearest, linear] = [1, 2, 4, 6, 8, 0x10, 0x20];

function launch(kernel: string, layout: ImageLayout, arrays: ArrayBufferView[], rest: Argument[]) {
  return run(module, {
    kernel,
    global: [1],
    group: [1],
    buffers: arrays.map(bytesOf),
    arguments: [{ kind: "image", buffer: 0, layout }, { kind: "buffer", buffer: 1 }, ...rest],
  });
}

function sample(bits: number, x: number, y: number) {
  const pixels = Float32Array.of(10, 20, 30, 40, 50, 60, 70, 80);
  const layout: ImageLayout = { order: r, type: float, size: [4, 2, 1] };
  const rest: Argument[] = [{ kind: "sampler", bits }, value(Float32Array.of(x, y))];
  return launch("sample", layout, [pixels, new Float32Array(4)], rest);
}

void test("a sampler picks and mixes pixels by its addressing and its filter", () => {
  for (const [bits, x, y, red] of [
    [nearest, 2.9, 1.1, 70],
    [nearest | toEdge, -5, 9, 50],
    [nearest | clamp, 4, 0, 0],
    [nearest | normalised | toEdge, 0.5, 0.5, 70],
    [nearest | normalised | repeat, 1.25, -0.25, 60],
    [nearest | normalised | mirror, 1.125, -0.25, 40],
    [linear, 3.5, 1.5, 80],
    [linear | toEdge, 1, 1, 35],
    [linear | toEdge, 0, 0.5, 10],
    [linear | clamp, 0, 0.5, 5],
    [linear | normalised | repeat, 0, 0.25, 25],
  ] as const) {
    const outcome = sample(bits, x, y);
    assert.deepEqual(outcome.faults, []);
    assert.deepEqual(contents(outcome, 1, Float32Array), [red, 0, 0, 1], `${bits} at ${x}, ${y}`);
  }
});

void test("images of three dimensions and arrays of images have their own coordinates", () => {
  const cube = Int8Array.from({ length: 12 }, (_, i) => -i);
  const inCube = launch(
    "whole",
    { order: r, type: int8, size: [3, 2, 2] },
    [cube, new Int32Array(8)],
    [value(Int32Array.of(1, 0, 7, 0))],
  );
  assert.deepEqual(contents(inCube, 1, Int32Array), [-7, 0, 0, 1, 3, 2, 2, 0]);
  const inArray = launch(
    "slice",
    { order: r, type: uint8, size: [2, 1, 3] },
    [Uint8Array.of(1, 2, 3, 4, 5, 250), new Uint32Array(8)],
    [value(Float32Array.of(1.5, 1.5))],
  );
  assert.deepEqual(contents(inArray, 1, Uint32Array), [250, 0, 0, 1, 2, 3, r, 0]);
});

function paint(order: number, x: number) {
  const arrays = [new Uint8Array(8), Float32Array.of(0.5, 2, -1, NaN)];
  const at = value(Int32Array.of(x, 0));
  return launch("paint", { order, type: unorm8, size: [1, 2, 1] }, arrays, [at]);
}

void test("a write rounds, saturates and orders the channels", () => {
  assert.deepEqual(contents(paint(rgba, 0), 0, Uint8Array), [128, 255, 0, 0, 0, 0, 0, 0]);
  assert.deepEqual(contents(paint(bgra, 0), 0, Uint8Array), [0, 255, 128, 0, 0, 0, 0, 0]);
});

void test("past an image's edge a write is a fault, and so is a read with no addressing", () => {
  const outcome = paint(rgba, 1);
  assert.deepEqual(contents(outcome, 0, Uint8Array), Array(8).fill(0));
  assert.match(
    describeFaults(outcome.faults, [{ path: "a.cl", text: source }]),
    /writes pixel \(1, 0\) of out, an image of 1 x 2 pixels\.\n +a\.cl:15: write_imagef/,
  );
  assert.deepEqual(sample(nearest, 4, 0).faults.map(({ kind }) => kind), ["outside-image"]);
});
