// One launch of one kernel.

/** How an image's pixels lie in its buffer: row by row and slice by slice, with no padding. */
export interface ImageLayout {
  /** OpenCL's numbers for the channel order and the channel type, such as CL_RGBA's. */
  order: number;
  type: number;
  /** The last is a depth, or the length of an array of images. Each that is not used is 1. */
  size: [width: number, height: number, slices: number];
}

export type Argument =
  | { kind: "value"; bytes: Uint8Array }
  /** An index into the launch's buffers, or null for a null pointer. */
  | { kind: "buffer"; buffer: number | null }
  | { kind: "local"; size: number }
  | { kind: "image"; buffer: number; layout: ImageLayout }
  /** The bits that the same sampler has in OpenCL C, such as CLK_FILTER_LINEAR. */
  | { kind: "sampler"; bits: number }
  /** The launch's device queue. */
  | { kind: "queue" };

export interface Launch {
  kernel: string;
  /** One to three sizes. */
  global: number[];
  /** As many. Each divides its global size, unless the kernel allows partial groups. */
  group: number[];
  offset?: number[];
  arguments: Argument[];
  /** What each holds before the launch. The simulator works on copies. */
  buffers: Uint8Array[];
  /** The buffers that nobody has written to, so that reading one is a fault. */
  unset?: number[];
  /** Work-items in a sub-group. The default is 32. */
  subGroupSize?: number;
  /** The bytes of the default device queue. With none, every `enqueue_kernel` fails. */
  deviceQueue?: number;
}

/** What the simulated GPU keeps from one launch to the next, and how it stops one. */
export interface Device {
  /** For each buffer, 1 at each byte that something has stored to. The launch updates them. */
  set: Uint8Array[];
  /** For each buffer, what its flags forbid a kernel. */
  forbidden: ("load" | "store" | null)[];
  /** The program's variables in global memory, by name. They last from one launch to the next. */
  globals: Map<string, Uint8Array>;
  /** Asked every few million steps, with the groups that have ended. False stops the launch. */
  goOn(endedGroups: number): boolean;
}
