// The trace format: everything that the viewer shows. docs/inspect.md defines each count.
import type { Access, Touch } from "../analysis/profile";

export type { Access, Touch };

/** One request of one warp. Its addresses count bytes from the start of the array. */
export interface Sample {
  group: number;
  warp: number;
  cost: number;
  ideal: number;
  touches: Touch[];
}

export interface Line {
  file: string;
  number: number;
  text: string;
}

/** All accesses of one kind, to one array, on one line. */
export interface Site {
  /** An index into the kernel's lines. */
  line: number;
  access: Access;
  /** Empty if it has no name. */
  array: string;
  requests: number;
  /** This and the next two are means for one request. */
  lanes: number;
  cost: number;
  ideal: number;
  /** A few of the requests, and at least one. */
  samples: Sample[];
}

export interface Finding {
  line: number;
  /** An index into the kernel's sites; null if the finding is about the whole kernel. */
  site: number | null;
  cause: string;
  cure: string;
}

export interface Kernel {
  title: string;
  /** Lanes in a warp. */
  warp: number;
  summary: string[];
  lines: Line[];
  sites: Site[];
  /** The costliest first. */
  findings: Finding[];
}

export interface Trace {
  format: 1;
  /** Races, overruns and unset values, as plain text; empty if there are none. */
  faults: string;
  kernels: Kernel[];
}
