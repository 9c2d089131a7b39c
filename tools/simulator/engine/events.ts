// What the simulator tells those who watch it, and the faults that it and they can find.
//
// Groups run one by one, from the lowest id. In a group, each work-item in turn runs until its next
// barrier or its end. With sub-group functions, the work-items of a sub-group take turns from call
// to call, and the whole sub-group gets to that barrier before the next one starts.
import type { Block, Instruction, Space } from "../ir/module";
import type { ImageLayout } from "./launch";

export type Id = readonly [x: number, y: number, z: number];

export interface Item {
  /** Its number in a group of the enqueued size, row by row. A partial group lacks some. */
  readonly index: number;
  readonly local: Id;
  readonly global: Id;
  readonly group: Id;
}

/** A buffer, a variable in local or constant memory, or a private variable. */
export interface Region {
  /** Differs between the regions of one group. A buffer's is its index in the launch. */
  readonly id: number;
  /** As in the source; "a/b" for one buffer that is passed twice. */
  readonly name: string;
  /** A buffer is global, even when a `__constant` pointer reads it. */
  readonly space: Space;
  readonly bytes: Uint8Array;
  /** 1 for each byte that holds a value which was set. */
  readonly set: Uint8Array;
  /** Only if it holds an image's pixels. */
  readonly image?: ImageLayout;
}

export type Use = "load" | "store" | "atomic";

export interface Fences {
  local: boolean;
  global: boolean;
}

/** A kernel that a work-item has enqueued. */
export interface Child {
  /** The launch that the host made is 0, and children count from 1 as they are enqueued. */
  readonly id: number;
  /** The routine that holds the block. */
  readonly kernel: string;
  readonly global: number[];
  readonly group: number[];
  readonly offset: number[];
  /** The launch that enqueued it. */
  readonly parent: number;
  readonly enqueuer: Item;
  /** Whose stores it is sure to see: by CLK_ENQUEUE_FLAGS_WAIT_KERNEL, _WORK_GROUP or _NO_WAIT. */
  readonly waitsFor: "kernel" | "group" | "nothing";
  /** The children whose events it waits for. Each of those ends after its own children. */
  readonly after: number[];
}

/** An argument of a call that an observer carries out. `buffer` is null unless it is in one. */
export type HostArgument = { bytes: Uint8Array } | { buffer: number | null; offset: number };

export interface Observer {
  /**
   * Carries out a call of `hostPrefix + name`, and gives the bytes of its result. A result that is
   * a pointer points to a new, empty buffer, with the next index.
   */
  hostCall?(name: string, given: HostArgument[], line: number): Uint8Array | undefined;
  /** The queue has just taken it. Who sets a user event joins its `after` only when it begins. */
  enqueue?(child: Child): void;
  /** Children run one by one, after their parent's last group. The groups that follow are its. */
  beginChild?(child: Child): void;
  /** `locals` are new for each group. A partial group's `size` is below the enqueued one. */
  beginGroup?(group: Id, locals: Region[], size: Id): void;
  endGroup?(): void;
  /** Also for the entry block of the kernel, and of each function that is called. */
  enterBlock?(item: Item, block: Block): void;
  /** Before a function with a body is entered. */
  call?(item: Item, call: Instruction): void;
  /** After it, or the kernel, has returned. */
  leave?(item: Item): void;
  /** The work-item goes on to another line. `variables` gives the private ones of its function. */
  line?(item: Item, line: number, variables: () => Variable[]): void;
  /**
   * Just before an access that lies within a region which is not private. `data` is what a store
   * is about to write. A load that only one component of a vector is taken from covers only that.
   * `v[i].xy = ...` is one store for each component, and no load.
   */
  access?(
    item: Item,
    instruction: Instruction,
    use: Use,
    region: Region,
    offset: number,
    size: number,
    data?: Uint8Array,
  ): void;
  /** One element of an asynchronous copy, which the group makes at the call that waits for it. */
  copy?(wait: Instruction, use: Use, region: Region, offset: number, size: number): void;
  /** A work-item has reached a barrier, a wait for a copy, or a function of the whole group. */
  arrive?(item: Item, barrier: Instruction): void;
  /** The whole group has. */
  passBarrier?(barrier: Instruction, fences: Fences): void;
  /**
   * The work-items of one sub-group, from index `first` up to `end`, have met at a call of a
   * sub-group function, and now go on. Only a sub-group barrier has fences.
   */
  passSubGroupCall?(call: Instruction, first: number, end: number, fences: Fences): void;
  /** Each time that the simulator meets one, and not only the first of its kind. */
  fault?(fault: Fault): void;
}

/** A private variable, with its value as text. */
export interface Variable {
  name: string;
  value: string;
}

/** Who did something, and where. */
export interface Deed {
  item: Item;
  line: number;
  use: Use;
}

/** Only `arrived` work-items came together at a call. The others ended, or wait somewhere else. */
export interface Divergence {
  line: number;
  /** Of the function, such as "barrier". */
  name: string;
  arrived: number;
  /** Another waits at this line. */
  otherLine?: number;
  /** Another waits at the same call, but in another turn of a loop. */
  inOtherTurn?: boolean;
  /** Another waits at the same call, but the two came through the calls on these lines. */
  calls?: number[];
}

export type Fault =
  /** `region` is null for a null pointer. A read gives zeros, and a write is dropped. */
  | { kind: "out-of-bounds"; deed: Deed; region: Region | null; offset: number; size: number }
  /** An index lies outside its own dimension, though the address may be within the variable. */
  | { kind: "bad-index"; deed: Deed; index: number; length: number }
  /** A write, or a read whose sampler does not say what lies beyond the edge. */
  | { kind: "outside-image"; deed: Deed; region: Region; pixel: number[]; size: number[] }
  | { kind: "read-only"; deed: Deed; region: Region }
  | { kind: "misaligned"; deed: Deed; region: Region; offset: number; align: number }
  /** A store to a buffer with CL_MEM_READ_ONLY, or a load from one with CL_MEM_WRITE_ONLY. */
  | { kind: "forbidden"; deed: Deed; region: Region }
  /** A value that the line `readAt` found unset went on to a branch, an address or a result. */
  | {
      kind: "unset";
      deed: Deed;
      how: "branch" | "address" | "store";
      readAt: number;
      /** That line has a shuffle or a broadcast whose result was undefined. */
      fromShuffle?: boolean;
    }
  | { kind: "division-by-zero"; item: Item; line: number }
  | ({ kind: "divergent-barrier"; group: Id; groupSize: number } & Divergence)
  /** `item` is one that arrived, and `size` is that of its sub-group. */
  | ({ kind: "divergent-sub-group"; item: Item; size: number } & Divergence)
  /** The group ended without waiting for an asynchronous copy, which was therefore not made. */
  | { kind: "unawaited-copy"; line: number; group: Id }
  /** It is shown that the loop cannot end. */
  | { kind: "endless-loop"; item: Item; line: number }
  /** The launch used up its `steps` in one work-item, which might still have ended. */
  | { kind: "long-loop"; item: Item; line: number; steps: number }
  /** It used them up in a chain of children, of which the last was enqueued at `line`. */
  | { kind: "long-chain"; line: number; depth: number; steps: number }
  /** A child used a pointer to the local or private memory of the launch that enqueued it. */
  | { kind: "captured-pointer"; deed: Deed; space: Space }
  /** What `item` enqueued never ran, because nothing set a user event that it waits for. */
  | { kind: "stuck-child"; item: Item; line: number }
  /** `wrongFence` if a barrier lies between the two, but does not order this memory. */
  | {
      kind: "race";
      region: Region;
      offset: number;
      first: Deed;
      second: Deed;
      wrongFence: boolean;
      /** The two are in different launches: `first` in an ancestor, or each in a child. */
      kin?: "parent" | "child";
    };

export interface Outcome {
  /** What the launch's buffers hold at its end. */
  buffers: Uint8Array[];
  /** The first of each kind. A read and a write out of bounds are two kinds, as is each `how`. */
  faults: Fault[];
  /** False if a fault stopped the launch. */
  finished: boolean;
  /** By `printf`, up to a limit. */
  printed: string;
  /** How much of its budget the launch used. It says nothing about time on a device. */
  steps: number;
}
