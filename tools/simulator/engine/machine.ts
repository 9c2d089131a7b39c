// What all the work-items of a launch share: memory, observers, and the faults found so far.
// A translated kernel keeps its machine from launch to launch, so a step looks here when it runs.
import type { Instruction, Space } from "../ir/module";
import type { Fault, Id, Observer } from "./events";
import type { Launch } from "./launch";
import { subGroupSize } from "./limits";
import { DeviceQueue } from "./queue";
import { rangeOf } from "./range";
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

export interface Order {
  /** The last group starts first, in each group the last work-item, and then the last child. */
  reversed?: boolean;
  /** Work-items also take turns just before each atomic, so that each of those meets its rivals. */
  interleaved?: boolean;
}

/** In a child, a pointer to its parent's local or private memory has one of these regions. */
export const goneRegions = { local: 2 ** 17, private: 2 ** 17 + 1 };
/** A variable has the same region in every launch, since another variable may point to it. */
export const firstVariable = 2 ** 17 + 2;
/** Regions from this number on are each work-item's own. */
const firstPrivate = 2 ** 18;

export function newMemory(
  id: number,
  name: string,
  space: Space,
  bytes: Uint8Array,
  set: Uint8Array = new Uint8Array(bytes.length),
): Memory {
  return { id, name, space, bytes, set, forbidden: null, image: undefined };
}

const gone = {
  local: newMemory(-1, "the parent's local memory", "local", new Uint8Array()),
  private: newMemory(-1, "the parent's private memory", "private", new Uint8Array()),
};

const noLaunch: Launch = { kernel: "", global: [1], group: [1], arguments: [], buffers: [] };

export function kindOf(fault: Fault): string {
  if (fault.kind === "out-of-bounds") {
    return fault.deed.use === "load" ? "read out of bounds" : "write out of bounds";
  }
  return fault.kind === "unset" ? `unset ${fault.how}` : fault.kind;
}

export class Machine {
  readonly privates: { name: string; size: number }[] = [];
  observers: Observer[] = [];
  /** The observers that want every access. */
  watchers: Observer[] = [];
  interleaved = false;
  subGroupSize = subGroupSize;
  allowsPartialGroups = false;
  queue = new DeviceQueue(0, false);
  /** Of the launch or the child that is running, and the true size of its running group. */
  range = rangeOf(noLaunch);
  groupSize: Id = [1, 1, 1];
  /** The buffers, and then the memory of other arguments. A region's number is its index + 1. */
  shared: Memory[] = [];
  /** Those that the kernel uses, by their regions' numbers from `firstVariable`. */
  variables: (Memory | undefined)[] = [];
  faults = new Map<string, Fault>();
  copies: Copy[] = [];
  printed = "";
  steps = 0;
  /** Until a value that was never set has been read, there is none to follow. */
  following = false;
  /** The lines where a shuffle or a broadcast has had no value to give. */
  readonly emptyShuffles = new Set<number>();

  /** Telling of each line takes steps of its own, which are left out if nobody listens. */
  constructor(readonly tellsLines: boolean) {}

  /** With no launch, it only lets go of the last one's memory. */
  reset(launch = noLaunch, observers: Observer[] = [], order: Order = {}): void {
    this.observers = observers;
    this.watchers = observers.filter((observer) => "access" in observer);
    this.interleaved = order.interleaved ?? false;
    this.subGroupSize = launch.subGroupSize ?? subGroupSize;
    this.queue = new DeviceQueue(launch.deviceQueue ?? 0, order.reversed ?? false);
    this.shared = [];
    this.variables = [];
    this.faults = new Map();
    this.printed = "";
    this.steps = 0;
    this.following = false;
    this.emptyShuffles.clear();
  }

  /** For an argument that is no buffer. Gives the new region's number. */
  addShared(name: string, space: Space, bytes: Uint8Array, set?: Uint8Array): number {
    const id = this.shared.length + this.variables.length;
    return this.shared.push(newMemory(id, name, space, bytes, set));
  }

  addPrivate(name: string, size: number): number {
    return firstPrivate + this.privates.push({ name, size }) - 1;
  }

  privateBytes(): number {
    return this.privates.reduce((sum, { size }) => sum + size, 0);
  }

  /** The private memory for the `index`th of the work-items that exist at once. */
  newPrivates(index: number): Memory[] {
    const firstId = firstPrivate + index * this.privates.length;
    return this.privates.map(({ name, size }, i) =>
      newMemory(firstId + i, name, "private", new Uint8Array(size)),
    );
  }

  /** Gives a new group its own local memory, in place of what is among `memories`. */
  renew(memories: (Memory | undefined)[]): Memory[] {
    const locals: Memory[] = [];
    memories.forEach((old, index) => {
      if (old?.space === "local") {
        const memory = newMemory(old.id, old.name, "local", new Uint8Array(old.bytes.length));
        locals.push((memories[index] = memory));
      }
    });
    return locals;
  }

  memory(thread: Thread, region: number): Memory | undefined {
    if (region < goneRegions.local) {
      return this.shared[region - 1];
    }
    if (region >= firstPrivate) {
      return thread.privates[region - firstPrivate];
    }
    if (region >= firstVariable) {
      return this.variables[region - firstVariable];
    }
    return region === goneRegions.local ? gone.local : gone.private;
  }

  report(found: Fault): void {
    const fault = this.withCause(found);
    for (const observer of this.observers) {
      observer.fault?.(fault);
    }
    const kind = kindOf(fault);
    if (!this.faults.has(kind)) {
      this.faults.set(kind, fault);
    }
  }

  private withCause(fault: Fault): Fault {
    if (fault.kind === "out-of-bounds" && fault.region?.id === gone.local.id) {
      return { kind: "captured-pointer", deed: fault.deed, space: fault.region.space };
    }
    const isEmpty = fault.kind === "unset" && this.emptyShuffles.has(fault.readAt);
    return isEmpty ? { ...fault, fromShuffle: true } : fault;
  }
}
