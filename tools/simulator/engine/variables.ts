// The program's variables in constant, local and global memory.
import { sizeOf } from "../ir/layout";
import type { Module, Space, Variable } from "../ir/module";
import { variableName } from "../ir/names";
import { checkMemory, unsupported } from "./checks";
import { type Addresses, writeConstant } from "./constants";
import { firstVariable, type Machine, newMemory } from "./machine";
import { pointerBits } from "./thread";

interface Used extends Variable {
  index: number;
  /** What it starts with, and a 1 for each of those bytes. */
  bytes: Uint8Array;
  set: Uint8Array;
}

function isDefined({ space, initial }: Variable): boolean {
  return space === "local" || initial.kind !== "undefined";
}

export class Variables {
  /** A block holds the address of its function, but Clang always calls that by name. */
  readonly addresses: Addresses = (name) =>
    this.module.variables.has(name) || !name.includes("block_invoke")
      ? pointerBits(firstVariable + this.use(name).index)
      : 0n;
  private readonly used = new Map<string, Used>();

  constructor(private readonly module: Module) {}

  bytesIn(space: Space): number {
    const there = [...this.used.values()].filter((variable) => variable.space === space);
    return there.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  /** Another kernel may have left a pointer to any variable in one that this kernel uses. */
  addReachable(): void {
    for (const variable of this.bytesIn("global") > 0 ? this.module.variables.values() : []) {
      if (variable.space !== "local" && isDefined(variable)) {
        this.use(variable.name);
      }
    }
  }

  /** Gives them their memory for a launch. Their ids follow those of its buffers. */
  place(machine: Machine, globals = new Map<string, Uint8Array>()): void {
    for (const { name, space, index, bytes, set } of this.used.values()) {
      if (space === "global" && !globals.has(name)) {
        globals.set(name, bytes.slice());
      }
      const [id, contents] = [machine.shared.length + index, globals.get(name) ?? bytes];
      machine.variables[index] = newMemory(id, variableName(name), space, contents, set);
    }
  }

  /** A variable takes memory only if the kernel uses it. */
  private use(name: string): Used {
    const known = this.used.get(name);
    if (known) {
      return known;
    }
    const variable = this.module.variables.get(name);
    if (!variable || !isDefined(variable)) {
      throw unsupported(`a kernel that uses ${name}, which the program does not define`);
    }
    const size = sizeOf(variable.type);
    checkMemory(variable.space, this.bytesIn(variable.space) + size);
    const index = [...this.module.variables.keys()].indexOf(name);
    const [bytes, set] = [new Uint8Array(size), new Uint8Array(size).fill(1)];
    const used = { ...variable, index, bytes, set };
    this.used.set(name, used);
    if (variable.space !== "local") {
      writeConstant(variable.initial, bytes, this.addresses);
    }
    return used;
  }
}
