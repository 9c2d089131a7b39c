// One launch of one kernel, and the ways in which the simulator can refuse it.

export type Argument =
  | { kind: "value"; bytes: Uint8Array }
  /** An index into the launch's buffers, or null for a null pointer. */
  | { kind: "buffer"; buffer: number | null }
  | { kind: "local"; size: number };

export interface Launch {
  kernel: string;
  /** One to three sizes. */
  global: number[];
  /** As many; each divides its global size. */
  group: number[];
  offset?: number[];
  arguments: Argument[];
  /** What each holds before the launch. The simulator works on copies. */
  buffers: Uint8Array[];
  /** The buffers that nobody has written to, so that reading one is a fault. */
  unset?: number[];
}

/** The launch was not run, or not to its end. The message is whole sentences for the reader. */
export class Refusal extends Error {
  constructor(
    /** A feature that the simulator lacks; a launch past its limits; one that OpenCL forbids. */
    readonly reason: "unsupported" | "too-large" | "invalid",
    message: string,
    /** 0 if no line is to blame. */
    readonly line = 0,
  ) {
    super(message);
  }
}
