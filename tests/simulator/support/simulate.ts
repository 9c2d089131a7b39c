// Compiles a source and runs one of its kernels.
import assert from "node:assert/strict";
import { compile } from "../../../tools/simulator/compiler/node";
import type { Observer, Outcome } from "../../../tools/simulator/engine/events";
import type { Argument, Launch } from "../../../tools/simulator/engine/launch";
import { type Options, run } from "../../../tools/simulator/engine/run";
import type { Module } from "../../../tools/simulator/ir/module";
import { parse } from "../../../tools/simulator/ir/parse";

/** A typed array is a buffer, and null is a null pointer. */
export type Given = ArrayBufferView | Argument | null;

export interface Call {
  /** The source's first, unless given. */
  kernel?: string;
  /** One work-item, unless given. */
  global?: number[];
  /** One group, unless given. */
  group?: number[];
  offset?: number[];
  args: Given[];
  unset?: number[];
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function value(array: ArrayBufferView): Argument {
  return { kind: "value", bytes: bytesOf(array) };
}

export function local(size: number): Argument {
  return { kind: "local", size };
}

export async function moduleOf(source: string, options: string[] = []): Promise<Module> {
  const { ir, log } = await compile(source, options);
  assert.ok(ir !== null, log);
  return parse(ir);
}

/** An array that is given twice is one buffer. */
export function launchFor(module: Module, call: Call): Launch {
  const { args, global = [1], group = global, offset, unset } = call;
  const first = [...module.routines.values()].find((routine) => routine.isKernel);
  const arrays = [...new Set(args.filter((given) => ArrayBuffer.isView(given)))];
  return {
    kernel: call.kernel ?? first?.name ?? "",
    global,
    group,
    offset,
    unset,
    buffers: arrays.map(bytesOf),
    arguments: args.map((given) =>
      given === null || ArrayBuffer.isView(given)
        ? { kind: "buffer", buffer: given && arrays.indexOf(given) }
        : given,
    ),
  };
}

export async function simulate(
  source: string,
  call: Call,
  observers: Observer[] = [],
  options: Options = {},
): Promise<Outcome> {
  const module = await moduleOf(source);
  return run(module, launchFor(module, call), observers, options);
}

/** What a buffer holds after a launch, as in `contents(outcome, 0, Float32Array)`. */
export function contents<Element>(
  outcome: Outcome,
  buffer: number,
  View: new (bytes: ArrayBuffer) => Iterable<Element>,
): Element[] {
  const bytes = outcome.buffers[buffer];
  assert.ok(bytes, `There is no buffer ${buffer}.`);
  return [...new View(bytes.slice().buffer)];
}
