// Small kernels that all have the same arguments.
import type { Launch } from "../../../tools/simulator/engine/launch";
import type { Module } from "../../../tools/simulator/ir/module";
import { launchFor, moduleOf } from "./simulate";

export interface Shape {
  global?: number[];
  group?: number[];
  warp?: number;
}

/** A kernel's body. It has `in`, which holds 0, 1, 2 and so on, `out`, and its global id `i`. */
export type Body = string | [string, Shape];

export interface Probe {
  body: string;
  /** Of the whole program. */
  source: string;
  module: Module;
  launch: Launch;
  warp?: number;
}

/** One kernel for each body, all in one program, since Clang is slow to start. */
export async function probes(bodies: Body[], prelude = "", options: string[] = []) {
  const cases = bodies.map((body): [string, Shape] => (Array.isArray(body) ? body : [body, {}]));
  const kernels = cases.map(
    ([body], n) =>
      `kernel void k${n}(global int* in, global int* out) {\n` +
      `int i = get_global_id(0);\n${body}\n}\n`,
  );
  const source = `${prelude}\n${kernels.join("")}`;
  const module = await moduleOf(source, options);
  const args = [Int32Array.from({ length: 4096 }, (_, i) => i), new Int32Array(4096)];
  return cases.map(([body, { global = [32], group, warp }], n): Probe => {
    const launch = launchFor(module, { kernel: `k${n}`, global, group, args });
    return { body, source, module, launch: { ...launch, deviceQueue: 1 << 16 }, warp };
  });
}
