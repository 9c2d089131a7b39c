// What all the work-items of a launch share: memory, observers, and the faults found so far.
import type { Instruction, Space } from "../ir/module";
import type { Fault, Id, Observer } from "./events";
import type { Launch } from "./launch";
import type { Memory, Thread } from "./thread";

/** An asynchronous copy that the group has not yet waited for. Its strides are in bytes. */
export interface Copy {
  call: Instruction;
  event: number;
  count: number;
  elementBytes: number;
  to: { region: number; offset: number; stride: number };
  from: { region: number; offset: number; stride: number };
  /** How many work-items have asked for just this copy. */
  askers: number;
  isMade: boolean;
}

/** Regions from this number on are each work-item's own. */
const firstPrivate = 2 ** 18;

export function newMemory(id: number, name: string, space: Space, size: number): Memory {
  const [bytes, set] = [new Uint8Array(size), new Uint8Array(size)];
  return { id, name, space, bytes, set, doubtful: null };
}

export function idOf(numbers: readonly number[], rest: number): Id {
  return [numbers[0] ?? rest, numbers[1] ?? rest, numbers[2] ?? rest];
}

function kindOf(fault: Fault): string {
  if (fault.kind === "out-of-bounds") {
    return fault.deed.use === "load" ? "read out of bounds" : "write out of bounds";
  }
  return fault.kind === "unset" ? `unset ${fault.how}` : fault.kind;
}

export class Machine {
  /** Buffers, constants and the running group's local memory. A region's number is its id + 1. */
  readonly shared: Memory[] = [];
  readonly privates: { name: string; size: number }[] = [];
  readonly faults = new Map<string, Fault>();
  /** The observers that want every access. */
  readonly watchers: Observer[];
  copies: Copy[] = [];
  printed = "";
  steps = 0;
  /** Until a value that was never set has been read, there is none to follow. */
  following = false;
  /** The running instruction was given such a value. */
  carriesUnset = false;

  constructor(
    readonly launch: Launch,
    readonly observers: Observer[],
  ) {
    this.watchers = observers.filter((observer) => "access" in observer);
  }

  /** Gives the new region's number. */
  addShared(name: string, space: Space, size: number): number {
    return this.shared.push(newMemory(this.shared.length, name, space, size));
  }

  addPrivate(name: string, size: number): number {
    return firstPrivate + this.privates.push({ name, size }) - 1;
  }

  /** The private memory for the `index`th of the work-items that exist at once. */
  newPrivates(index: number): Memory[] {
    const firstId = this.shared.length + index * this.privates.length;
    return this.privates.map(({ name, size }, i) => newMemory(firstId + i, name, "private", size));
  }

  memory(thread: Thread, region: number): Memory | undefined {
    return region < firstPrivate ? this.shared[region - 1] : thread.privates[region - firstPrivate];
  }

  bytesIn(space: Space): number {
    const sizes =
      space === "private"
        ? this.privates.map(({ size }) => size)
        : this.shared.map((memory) => (memory.space === space ? memory.bytes.length : 0));
    return sizes.reduce((sum, size) => sum + size, 0);
  }

  report(fault: Fault): void {
    for (const observer of this.observers) {
      observer.fault?.(fault);
    }
    const kind = kindOf(fault);
    if (!this.faults.has(kind)) {
      this.faults.set(kind, fault);
    }
  }
}
