// Every load and store of memory goes through here, and so through the checks.
import type { Instruction } from "../ir/module";
import type { Deed, Use } from "./events";
import type { Machine } from "./machine";
import { markOf, type Memory, type Thread } from "./thread";

interface Lanes {
  slot: number;
  lanes: number;
  laneWords: number;
}

export interface Manner {
  size: number;
  align: number;
  isAtomic?: boolean;
  /** The bytes that matter, if only one component of a vector is taken. */
  part?: { start: number; size: number };
  /**
   * The registers that a load sets or a store takes, each lane to an equal part of the bytes.
   * Without them, a store hands on which bytes the last load found set.
   */
  loaded?: Lanes;
  stored?: Lanes;
}

function wordAt(bytes: Uint8Array, at: number): number {
  const low = (bytes[at] as number) | ((bytes[at + 1] as number) << 8);
  return low | ((bytes[at + 2] as number) << 16) | ((bytes[at + 3] as number) << 24);
}

/** One instruction's way to memory. The bytes pass through `data`, of which `view` is a view. */
export class Access {
  readonly data: Uint8Array;
  readonly view: DataView;
  private readonly size: number;
  private readonly align: number;
  private readonly isAtomic: boolean;
  private readonly partStart: number;
  private readonly partSize: number;
  private readonly loaded: Lanes | null;
  private readonly stored: Lanes | null;
  /** For each byte of `data`, 1 if it was ever set. */
  private readonly known: Uint8Array;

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
    this.partStart = manner.part?.start ?? 0;
    this.partSize = manner.part?.size ?? manner.size;
    this.loaded = manner.loaded ?? null;
    this.stored = manner.stored ?? null;
    this.known = new Uint8Array(manner.size).fill(1);
  }

  /** Fills `data` from `beyond` bytes past the pointer in slot `pointer`. */
  load(thread: Thread, pointer: number, beyond = 0): void {
    const use = this.isAtomic ? "atomic" : "load";
    const offset = thread.offset(pointer) + beyond;
    const memory = this.find(thread, "load", thread.region(pointer), offset);
    if (!memory) {
      this.data.fill(0);
      this.known.fill(1);
      return;
    }
    const start = offset + this.partStart;
    const end = start + this.partSize;
    this.tell(thread, use, memory, start, this.partSize);
    const { bytes, set } = memory;
    let isSet = 1;
    for (let at = start; at < end; ++at) {
      this.data[at - offset] = bytes[at] as number;
      isSet &= set[at] as number;
    }
    if (isSet === 0 || this.machine.following) {
      this.followLoad(thread, memory, offset);
    }
  }

  /** Loads whole words straight into the registers from `slot` on, which is much quicker. */
  loadWords(thread: Thread, pointer: number, slot: number): void {
    const offset = thread.offset(pointer);
    const memory = this.find(thread, "load", thread.region(pointer), offset);
    if (!memory) {
      thread.words.fill(0, slot, slot + this.size / 4);
      return;
    }
    this.tell(thread, "load", memory, offset, this.size);
    let isSet = true;
    for (let at = 0; at < this.size; at += 4) {
      thread.words[slot + (at >> 2)] = wordAt(memory.bytes, offset + at);
      isSet &&= wordAt(memory.set, offset + at) === 0x01010101;
    }
    if (!isSet || this.machine.following) {
      this.followLoad(thread, memory, offset);
    }
  }

  /** Writes `data`. The observers hear of an atomic only once, at its load. */
  store(thread: Thread, pointer: number, beyond = 0): void {
    const use = this.isAtomic ? "atomic" : "store";
    const offset = thread.offset(pointer) + beyond;
    const memory = this.find(thread, "store", thread.region(pointer), offset);
    if (!memory) {
      return;
    }
    if (memory.space === "constant") {
      this.machine.report({ kind: "read-only", deed: this.deed(thread, use), region: memory });
      return;
    }
    const { data, size } = this;
    if (!this.isAtomic) {
      this.tell(thread, use, memory, offset, size, data);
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

  private tell(t: Thread, use: Use, memory: Memory, at: number, size: number, data?: Uint8Array) {
    const { watchers } = this.machine;
    for (let i = 0; i < watchers.length && memory.space !== "private"; ++i) {
      watchers[i]?.access?.(t.item, this.instruction, use, memory, at, size, data);
    }
  }

  private find(thread: Thread, way: Use, number: number, offset: number): Memory | null {
    const use = this.isAtomic ? "atomic" : way;
    const region = this.machine.memory(thread, number) ?? null;
    const { size, align } = this;
    if (!region || offset < 0 || offset + size > region.bytes.length) {
      const deed = this.deed(thread, use);
      this.machine.report({ kind: "out-of-bounds", deed, region, offset, size });
      return null;
    }
    if (region.forbidden === way) {
      this.machine.report({ kind: "forbidden", deed: this.deed(thread, use), region });
    }
    if ((offset & (align - 1)) !== 0) {
      const deed = this.deed(thread, use);
      this.machine.report({ kind: "misaligned", deed, region, offset, align });
    }
    return region;
  }

  private followLoad(thread: Thread, { set }: Memory, offset: number): void {
    const { loaded, known, size } = this;
    this.machine.following = true;
    for (let i = this.partStart; i < this.partStart + this.partSize; ++i) {
      known[i] = set[offset + i] as number;
      if (loaded && known[i] === 0) {
        const word = loaded.slot + Math.floor((i * loaded.lanes) / size) * loaded.laneWords;
        thread.unset.fill(markOf(this.instruction), word, word + loaded.laneWords);
      }
    }
  }

  /** A whole struct may go to global memory unset, since its padding always is. */
  private followStore(thread: Thread, use: Use, { space, set }: Memory, offset: number): void {
    const { stored, known, size } = this;
    for (let i = 0; i < size; ++i) {
      const lane = stored ? Math.floor((i * stored.lanes) / size) : 0;
      const readAt = stored ? (thread.unset[stored.slot + lane * stored.laneWords] as number) : 0;
      if (space !== "global") {
        set[offset + i] = stored ? Number(readAt === 0) : (known[i] as number);
      } else if (readAt !== 0) {
        this.machine.report({ kind: "unset", deed: this.deed(thread, use), how: "store", readAt });
        return;
      }
    }
  }
}
