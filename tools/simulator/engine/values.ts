// How a value lies in registers, and how it gets from there to bytes or to a JavaScript value.
import type { Plain } from "../builtins/pure";
import { sizeOf } from "../ir/layout";
import type { Type } from "../ir/module";
import type { Step, Thread } from "./thread";

/** A scalar is one lane, and a vector has one for each component. */
export interface Shape {
  lanes: number;
  isVector: boolean;
  isFloat: boolean;
  laneBits: number;
  laneBytes: number;
  laneWords: number;
  /** Of all the lanes, without the padding after three. */
  bytes: number;
  words: number;
}

export function shapeOf(type: Type): Shape {
  const isVector = type.kind === "vector";
  const [lanes, lane] = isVector ? [type.length, type.element] : [1, type];
  const laneBytes = sizeOf(lane);
  const laneWords = Math.ceil(laneBytes / 4);
  return {
    lanes,
    isVector,
    isFloat: lane.kind === "float",
    laneBits: "bits" in lane ? lane.bits : 8 * laneBytes,
    laneBytes,
    laneWords,
    bytes: lanes * laneBytes,
    words: lanes * laneWords,
  };
}

/** The bits that an integer of up to 32 may have in its word. */
export function maskOf(bits: number): number {
  return -1 >>> (32 - bits) | 0;
}

/** From registers to bytes. */
export function pack(shape: Shape, words: Int32Array, slot: number, view: DataView): void {
  for (let i = 0; i < shape.words; ++i) {
    const word = words[slot + i] as number;
    if (shape.laneBytes >= 4) {
      view.setInt32(4 * i, word, true);
    } else if (shape.laneBytes === 2) {
      view.setUint16(2 * i, word, true);
    } else {
      view.setUint8(i, word);
    }
  }
}

/** From bytes to registers. */
export function unpack(shape: Shape, view: DataView, words: Int32Array, slot: number): void {
  for (let i = 0; i < shape.words; ++i) {
    if (shape.laneBytes >= 4) {
      words[slot + i] = view.getInt32(4 * i, true);
    } else {
      words[slot + i] = shape.laneBytes === 2 ? view.getUint16(2 * i, true) : view.getUint8(i);
    }
  }
}

function readLane(shape: Shape, thread: Thread, slot: number): number | bigint {
  if (shape.laneWords === 1) {
    return shape.isFloat ? thread.float(slot) : thread.uint(slot);
  }
  return shape.isFloat ? thread.double(slot) : thread.long(slot);
}

function writeLane(shape: Shape, thread: Thread, slot: number, value: number | bigint): void {
  if (typeof value === "bigint") {
    thread.longs[slot >> 1] = value;
  } else if (!shape.isFloat) {
    thread.words[slot] = value & maskOf(shape.laneBits);
  } else if (shape.laneWords === 1) {
    thread.floats[slot] = value;
  } else {
    thread.doubles[slot >> 1] = value;
  }
}

export function readPlain(shape: Shape, thread: Thread, slot: number): Plain {
  if (!shape.isVector) {
    return readLane(shape, thread, slot);
  }
  const lanes = [];
  for (let lane = 0; lane < shape.lanes; ++lane) {
    lanes.push(readLane(shape, thread, slot + lane * shape.laneWords));
  }
  return lanes;
}

export function writePlain(shape: Shape, thread: Thread, slot: number, value: Plain): void {
  if (!Array.isArray(value)) {
    writeLane(shape, thread, slot, value);
    return;
  }
  for (let lane = 0; lane < shape.lanes; ++lane) {
    writeLane(shape, thread, slot + lane * shape.laneWords, value[lane] as number | bigint);
  }
}

/** Copies words, and whether they were ever set. `giver` is the work-item that they come from. */
export function copyWords(t: Thread, to: number, from: number, count: number, giver = t): void {
  for (let i = 0; i < count; ++i) {
    t.words[to + i] = giver.int(from + i);
    t.unset[to + i] = giver.unset[from + i] as number;
  }
}

export function move(to: number, from: number, words: number): Step {
  return (thread) => {
    copyWords(thread, to, from, words);
  };
}

export const nothing: Step = () => undefined;

export function inTurn(steps: Step[]): Step {
  if (steps.length <= 1) {
    return steps[0] ?? nothing;
  }
  return (thread) => {
    for (let i = 0; i < steps.length; ++i) {
      (steps[i] as Step)(thread);
    }
  };
}

export function eachLane(lanes: number, step: (lane: number) => Step): Step {
  return inTurn(Array.from({ length: lanes }, (_, lane) => step(lane)));
}
