// What the simulated GPU has seen. It grows with the number of kernels, and not of launches.
import type { Profile } from "../analysis/profile";
import type { Refusal } from "../base/refusal";
import type { SourceFile } from "../base/source";
import type { Fault } from "../engine/events";

/** All launches of one kernel of one program. Programs of equal text and options are one. */
export interface KernelRecord {
  /** The program's text, then each file that it includes. A line counts through all of them. */
  files: SourceFile[];
  /** The sum over its launches. A block that it enqueues has a record of its own. */
  profile: Profile;
  /** The first of each kind. */
  faults: Fault[];
  /** Of the range of the first launch that had a fault. */
  dimensions: number;
}

export interface Recording {
  /** In the order of their first launches. */
  kernels: KernelRecord[];
  /** Mistakes of the host, such as commands that nothing orders: a paragraph for each kind. */
  hostFaults: string[];
  /** The first thing that the program asked for and the simulator lacks, or finds too large. */
  refusal: Refusal | null;
}
