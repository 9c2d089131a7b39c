// Every load and store of memory goes through here, and so through the checks.
import type { Instruction } from "../ir/module";
import type { Deed, Use } from "./events";
import type { Machine } from "./machine";
import type { Memory, Thread } from "./thread";

export interface Manner {
  size: number;
  align: number;
  isAtomic?: boolean;
  /** It is a fault if none of the bytes that are loaded was ever set. */
  needsValue?: boolean;
  /** The bytes that matter, if only one component of a vector is taken. */
  part?: { start: number; size: number };
  /** The slot of the scalar that a load sets. */
  scalar?: number;
}

/** One instruction's way to memory. The bytes pass through `data`, of which `view` is a view. */
export class Access {
  readonly data: Uint8Array;
  readonly view: DataView;
  private readonly size: number;
  private readonly align: number;
  private readonly isAtomic: boolean;
  private readonly needsValue: boolean;
  private readonly partStart: number;
  private readonly partSize: number;
  private readonly scalar: number;

  constructor(
    private readonly machine: Machine,
    private readonly instruction: Instruction,
    manner: Manner,
  ) {
    this.data = new Uint8Array(manner.size);
    this.view = new DataView(this.data.buffer);
    this.size = manner.size;
    this.align = manner.align;
    this.isAtomic = manner.isAtomic ?? false;
    this.needsValue = manner.needsValue ?? false;
    this.partStart = manner.part?.start ?? 0;
    this.partSize = manner.part?.size ?? manner.size;
    this.scalar = manner.scalar ?? -1;
  }

  /** Fills `data` from `beyond` bytes past the pointer in slot `pointer`. */
  load(thread: Thread, pointer: number, beyond = 0): void {
    const use = this.isAtomic ? "atomic" : "load";
    const offset = thread.offset(pointer) + beyond;
    const memory = this.find(thread, use, thread.region(pointer), offset);
    if (!memory) {
      this.data.fill(0);
      return;
    }
    const start = offset + this.partStart;
    const end = start + this.partSize;
    if (memory.space !== "private") {
      for (const watcher of this.machine.watchers) {
        watcher.access?.(thread.item, this.instruction, use, memory, start, this.partSize);
      }
    }
    const { bytes, set } = memory;
    let isSet = 0;
    for (let at = start; at < end; ++at) {
      this.data[at - offset] = bytes[at] as number;
      isSet |= set[at] as number;
    }
    if (isSet === 0 || memory.doubtful?.subarray(start, end).includes(1)) {
      this.noteUnset(thread, use, memory, isSet === 0);
    }
  }

  /** Writes `data`. The observers hear of an atomic only once, at its load. */
  store(thread: Thread, pointer: number, beyond = 0): void {
    const use = this.isAtomic ? "atomic" : "store";
    const offset = thread.offset(pointer) + beyond;
    const memory = this.find(thread, use, thread.region(pointer), offset);
    if (!memory) {
      return;
    }
    if (memory.space === "constant") {
      this.machine.report({ kind: "read-only", deed: this.deed(thread, use), region: memory });
      return;
    }
    const { data, size } = this;
    if (memory.space !== "private" && !this.isAtomic) {
      for (const watcher of this.machine.watchers) {
        watcher.access?.(thread.item, this.instruction, use, memory, offset, size, data);
      }
    }
    const { bytes, set } = memory;
    for (let i = 0; i < size; ++i) {
      bytes[offset + i] = data[i] as number;
      set[offset + i] = 1;
    }
    if (this.machine.following) {
      this.followStore(thread, use, memory, offset);
    }
  }

  deed(thread: Thread, use: Use): Deed {
    return { item: thread.item, line: this.instruction.place.line, use };
  }

  private find(thread: Thread, use: Use, number: number, offset: number): Memory | null {
    const region = this.machine.memory(thread, number) ?? null;
    const { size, align } = this;
    if (!region || offset < 0 || offset + size > region.bytes.length) {
      const deed = this.deed(thread, use);
      this.machine.report({ kind: "out-of-bounds", deed, region, offset, size });
      return null;
    }
    if ((offset & (align - 1)) !== 0) {
      const deed = this.deed(thread, use);
      this.machine.report({ kind: "misaligned", deed, region, offset, align });
    }
    return region;
  }

  private noteUnset(thread: Thread, use: Use, { space }: Memory, wasNeverSet: boolean): void {
    if (wasNeverSet && this.needsValue) {
      this.machine.report({ kind: "unset", deed: this.deed(thread, use), space, how: "read" });
    }
    if (this.scalar >= 0) {
      thread.unset[this.scalar] = 1;
      this.machine.following = true;
      this.machine.carriesUnset ||= this.isAtomic && this.needsValue;
    }
  }

  private followStore(thread: Thread, use: Use, memory: Memory, offset: number): void {
    const { space } = memory;
    if (this.machine.carriesUnset) {
      memory.doubtful ??= new Uint8Array(memory.bytes.length);
      if (space !== "private") {
        this.machine.report({ kind: "unset", deed: this.deed(thread, use), space, how: "store" });
      }
    }
    memory.doubtful?.fill(Number(this.machine.carriesUnset), offset, offset + this.size);
  }
}
