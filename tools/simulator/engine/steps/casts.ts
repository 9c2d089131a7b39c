// From one type to another.
import type { Instruction } from "../../ir/module";
import { type Scope, type Value, valueAt } from "../scope";
import type { Step, Thread } from "../thread";
import { eachLane, maskOf, move, pack, unpack, writePlain } from "../values";

/** `to` and `from` are single lanes. */
type Lane = (to: Value, from: Value, isSigned: boolean) => Step;

const resize: Lane = (to, from, isSigned) => {
  const [target, source] = [to.slot, from.slot];
  const up = isSigned ? 32 - from.laneBits : 0;
  if (to.laneWords === 1) {
    const mask = maskOf(to.laneBits);
    return (t) => {
      t.words[target] = ((t.int(source) << up) >> up) & mask;
    };
  }
  if (from.laneWords === 2) {
    return move(target, source, 2);
  }
  return (t) => {
    const low = (t.int(source) << up) >> up;
    t.words[target] = low;
    t.words[target + 1] = isSigned ? low >> 31 : 0;
  };
};

function readFloat(thread: Thread, { slot, laneWords }: Value): number {
  return laneWords === 2 ? thread.double(slot) : thread.float(slot);
}

const betweenFloats: Lane = (to, from) => (t) => {
  writePlain(to, t, to.slot, readFloat(t, from));
};

/** OpenCL leaves open what a value out of range becomes. Here it wraps, and a NaN is 0. */
const toInteger: Lane = (to, from) => (t) => {
  const whole = Math.trunc(readFloat(t, from));
  const finite = Number.isFinite(whole) ? whole : 0;
  writePlain(to, t, to.slot, to.laneWords === 2 ? BigInt(finite) : finite);
};

/** Cuts an integer to what a double holds, but so that it still rounds to the same float. */
function forRoundingToFloat(value: bigint): number {
  const isExact = BigInt.asIntN(54, value) === value || (value & 0x7ffn) === 0n;
  return Number(isExact ? value : (value & ~0x7ffn) | 0x800n);
}

const toFloat: Lane = (to, from, isSigned) => {
  if (from.laneWords === 1) {
    const up = 32 - from.laneBits;
    return (t) => {
      writePlain(to, t, to.slot, isSigned ? (t.int(from.slot) << up) >> up : t.uint(from.slot));
    };
  }
  return (t) => {
    const value = isSigned ? BigInt.asIntN(64, t.long(from.slot)) : t.long(from.slot);
    writePlain(to, t, to.slot, to.laneWords === 2 ? Number(value) : forRoundingToFloat(value));
  };
};

const lanes: Record<string, Lane | undefined> = {
  trunc: resize,
  zext: resize,
  sext: resize,
  ptrtoint: resize,
  inttoptr: resize,
  fptrunc: betweenFloats,
  fpext: betweenFloats,
  fptoui: toInteger,
  fptosi: toInteger,
  uitofp: toFloat,
  sitofp: toFloat,
};

function reinterpret(to: Value, from: Value, scope: Scope): Step {
  if (to.bytes !== from.bytes) {
    scope.refuse("this cast of a vector of truth values");
  }
  if (to.words === from.words) {
    return move(to.slot, from.slot, to.words);
  }
  const view = new DataView(new ArrayBuffer(to.bytes));
  return (t) => {
    pack(from, t.words, from.slot, view);
    unpack(to, view, t.words, to.slot);
  };
}

function laneOf(value: Value, lane: number): Value {
  return valueAt(value.slot + lane * value.laneWords, value);
}

export function castStep(instruction: Instruction, scope: Scope): Step | undefined {
  const { opcode } = instruction;
  const lane = lanes[opcode];
  if (!lane && !["bitcast", "addrspacecast", "freeze"].includes(opcode)) {
    return undefined;
  }
  const [to, from] = [scope.result(instruction), scope.operand(instruction, 0)];
  const isSigned = opcode === "sext" || opcode === "sitofp";
  return lane
    ? eachLane(to.lanes, (i) => lane(laneOf(to, i), laneOf(from, i), isSigned))
    : reinterpret(to, from, scope);
}
