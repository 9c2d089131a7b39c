// What one work-group did, as plain data that can leave the worker.
import type { Id, Use, Variable } from "../../simulator/engine/events";
import type { Type } from "../../simulator/ir/module";

export interface Choice {
  group: Id;
  /** The work-item to follow line by line: its number in the group, counted row by row. */
  item: number;
  reversed?: boolean;
  interleaved?: boolean;
}

/** A buffer, or a variable in local or constant memory. */
export interface Memory {
  name: string;
  isLocal: boolean;
  /** Of its elements, such as "float4". */
  type: string;
  /** Whether the type was declared. If not, an integer's sign is a guess. */
  isDeclared: boolean;
  /** The layout of its elements, if they are structs. */
  struct?: Type;
  size: number;
  /** For an array of arrays, the length of each side. Otherwise empty. */
  sides: number[];
}

/** The work-item of an asynchronous copy, which the whole group makes. */
export const wholeGroup = -1;

export interface Access {
  item: number;
  line: number;
  use: Use;
  /** An index into the recording's memories. */
  memory: number;
  offset: number;
  size: number;
}

/** An access out of bounds. `memory` is -1 for a private variable or a null pointer. */
export interface Stray extends Pick<Access, "use" | "memory" | "offset"> {
  name: string;
}

/** Some elements of a memory, as they are at the end of a phase. */
export interface Snapshot {
  memory: number;
  /** Which elements, in rising order. Null for all, as in local memory. */
  indices: number[] | null;
  /** Those elements, one after another. */
  bytes: Uint8Array;
  /** 1 for each of the bytes that has a value. */
  set: Uint8Array;
}

/** What the group did from one barrier to the next. */
export interface Phase {
  end: "barrier" | "end" | "fault" | "cut";
  /** Of the barrier, or else 0. */
  line: number;
  accesses: Access[];
  /** There were more accesses than were kept. */
  isCut: boolean;
  snapshots: Snapshot[];
}

/** One visit of the chosen work-item to a line. */
export interface Step {
  line: number;
  /** How many barriers it had passed. */
  phase: number;
  /** Differs for each call of a function. */
  frame: number;
  /** Before the line runs. */
  variables: Variable[];
  /** The first few, with the bytes that each read or wrote. An atomic has those that it found. */
  accesses: (Access & { bytes: Uint8Array; isUnset: boolean })[];
  accessCount: number;
  strays: Stray[];
  /** The simulator met a fault here. It does not look for races. */
  isFaulty: boolean;
}

export interface Recording {
  memories: Memory[];
  /** Empty if a fault stopped the launch before this group. */
  phases: Phase[];
  steps: Step[];
  /** Which of the two went on for longer than was kept. */
  cut: { phases: boolean; steps: boolean };
}
