// What a project's host code launches its kernels on: the simulator, with buffers that last.
import { poisonByte } from "../../inspect/watch/elements";
import { Refusal } from "../../simulator/base/refusal";
import type { Argument } from "../../simulator/engine/launch";
import { run } from "../../simulator/engine/run";
import type { Module } from "../../simulator/ir/module";
import { parse } from "../../simulator/ir/parse";
import { describeFaults } from "../../simulator/report/faults";
import type { Programs } from "./catalogue";

export type Memory = Float32Array | Uint32Array | Uint16Array;

/** A buffer, a 32-bit integer, or a float. */
export type Given = Memory | number | { float: number };

/** Several times what any launch of a project needs, so that an endless loop is stopped soon. */
const maxSteps = 50_000_000;

function bytesOf({ buffer, byteOffset, byteLength }: Memory): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** As an output starts in the course, so that what a kernel fails to write stands out. */
export function poisoned<Made extends Memory>(memory: Made): Made {
  bytesOf(memory).fill(poisonByte);
  return memory;
}

export class Device {
  private readonly modules: Map<string, Module>;

  constructor(private readonly programs: Programs) {
    this.modules = new Map(Object.entries(programs).map(([name, { ir }]) => [name, parse(ir)]));
  }

  has(kernel: string): boolean {
    return this.modules.has(kernel);
  }

  /** Rounds `items` up to whole groups. A fault throws a Refusal that names the kernel. */
  launch(kernel: string, items: number[], group: number[], ...given: Given[]): void {
    const [module, text] = [this.modules.get(kernel), this.programs[kernel]?.source];
    if (!module || text === undefined) {
      throw new Error(`The project has no kernel ${kernel}.`);
    }
    const buffers: Uint8Array[] = [];
    const list = given.map((each): Argument => {
      if (ArrayBuffer.isView(each)) {
        return { kind: "buffer", buffer: buffers.push(bytesOf(each)) - 1 };
      }
      const value = typeof each === "number" ? Uint32Array.of(each) : Float32Array.of(each.float);
      return { kind: "value", bytes: bytesOf(value) };
    });
    const global = group.map((size, i) => Math.ceil((items[i] ?? 1) / size) * size);
    const stopped = (why: string) =>
      new Refusal("invalid", `“${kernel}” stopped the project.\n${why}`);
    let outcome;
    try {
      outcome = run(module, { kernel, global, group, arguments: list, buffers }, [], { maxSteps });
    } catch (error) {
      throw error instanceof Refusal ? stopped(error.message) : error;
    }
    if (outcome.faults.length > 0) {
      const files = [{ path: `${kernel}.cl`, text }];
      throw stopped(describeFaults(outcome.faults, files, global.length));
    }
    outcome.buffers.forEach((bytes, i) => buffers[i]?.set(bytes));
  }
}
