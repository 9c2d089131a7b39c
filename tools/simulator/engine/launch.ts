// One launch of one kernel.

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
