// The atomics of OpenCL C 1.2 and those from C11, on 32 and 64 bits. They are atomic because one
// work-item runs at a time, and so every memory order and every scope holds.
import type { Instruction } from "../../ir/module";
import { builtinName } from "../../ir/names";
import { Access } from "../access";
import type { Scope, Value } from "../scope";
import type { Step, Thread } from "../thread";
import { pack, unpack } from "../values";

type Update = (old: bigint, first: bigint, second: bigint) => bigint;

const updates = new Map<string, Update>([
  ["add", (old, value) => old + value],
  ["sub", (old, value) => old - value],
  ["inc", (old) => old + 1n],
  ["dec", (old) => old - 1n],
  ["xchg", (_, value) => value],
  ["cmpxchg", (old, expected, value) => (old === expected ? value : old)],
  ["min", (old, value) => (value < old ? value : old)],
  ["max", (old, value) => (value > old ? value : old)],
  ["and", (old, value) => old & value],
  ["or", (old, value) => old | value],
  ["xor", (old, value) => old ^ value],
  ["load", (old) => old],
]);

const int = { kind: "int", bits: 32 } as const;

/** What an atomic costs beyond any other call, in the budget's steps. */
const cost = 20;

/** "add" for `atomic_add`, `atom_add` and `atomic_fetch_add_explicit`. */
function operationOf({ callee = "" }: Instruction): string | undefined {
  return /^atom(?:ic)?_(?:fetch_)?(.*?)(?:_explicit)?$/.exec(builtinName(callee))?.[1];
}

export function isAtomic(call: Instruction): boolean {
  return ![undefined, "init", "work_item_fence"].includes(operationOf(call));
}

/** Leaves what the memory held in `old`. */
function updateStep(name: string, old: Value, given: Value[], call: Instruction, scope: Scope) {
  const { machine } = scope;
  const update = updates.get(name) as Update;
  const pointer = scope.operand(call, 0).slot;
  const [first = old, second = old] = given;
  const access = new Access(machine, call, {
    size: old.bytes,
    align: old.bytes,
    isAtomic: true,
    loaded: old,
    stored: name === "xchg" ? first : old,
  });
  const isSigned = /PU3AS\dV?(U7_Atomic)?[il]/.test(call.callee ?? "");
  const isLong = old.laneWords === 2;
  const read = (t: Thread, { slot }: Value) => {
    if (!isLong) {
      return BigInt(isSigned ? t.int(slot) : t.uint(slot));
    }
    return isSigned ? BigInt.asIntN(64, t.long(slot)) : t.long(slot);
  };
  return (t: Thread) => {
    machine.steps += cost;
    access.load(t, pointer);
    unpack(old, access.view, t.words, old.slot);
    const value = update(read(t, old), read(t, first), read(t, second));
    if (isLong) {
      access.view.setBigUint64(0, value, true);
    } else {
      access.view.setUint32(0, Number(value), true);
    }
    if (name !== "load") {
      access.store(t, pointer);
    }
  };
}

/** The weak form never fails without a reason here. */
function compareExchange(call: Instruction, scope: Scope): Step {
  const [result, pointer] = [scope.result(call).slot, scope.operand(call, 1).slot];
  const type = call.operands[2]?.type ?? int;
  const [old, expected] = [scope.temporary(type), scope.temporary(type)];
  const swap = updateStep("cmpxchg", old, [expected, scope.operand(call, 2)], call, scope);
  const manner = { size: old.bytes, align: old.bytes, loaded: expected, stored: old };
  const access = new Access(scope.machine, call, manner);
  return (t) => {
    t.unset[expected.slot] = 0;
    access.load(t, pointer);
    unpack(expected, access.view, t.words, expected.slot);
    t.unset[old.slot] = t.unset[result] || (t.unset[expected.slot] as number);
    swap(t);
    const isEqual = (word: number) => t.int(old.slot + word) === t.int(expected.slot + word);
    t.words[result] = Number(isEqual(0) && isEqual(old.words - 1));
    t.unset[result] = t.unset[old.slot] as number;
    if (t.int(result) === 0) {
      pack(old, t.words, old.slot, access.view);
      access.store(t, pointer);
    }
  };
}

/** It is a plain store, so it may race. */
function initialize(call: Instruction, scope: Scope): Step {
  const [pointer, stored] = [scope.operand(call, 0).slot, scope.operand(call, 1)];
  const size = stored.bytes;
  const access = new Access(scope.machine, call, { size, align: size, stored });
  return (t) => {
    pack(stored, t.words, stored.slot, access.view);
    access.store(t, pointer);
  };
}

/** A flag is an int that holds 0 or 1, so the old one is the truth value to give. */
function flagStep(sets: boolean, call: Instruction, scope: Scope): Step {
  const old = call.result === null ? scope.temporary(int) : scope.register(call.result, int);
  const value = scope.value({ type: int, kind: "bits", bits: BigInt(sets) });
  const swap = updateStep("xchg", old, [value], call, scope);
  return (t) => {
    swap(t);
    t.words[old.slot] = Number(t.int(old.slot) !== 0);
  };
}

export function atomicStep(call: Instruction, scope: Scope): Step | undefined {
  const operation = operationOf(call)?.replace(/^exchange$/, "xchg") ?? "";
  const given = () => call.operands.slice(1).map((operand) => scope.value(operand));
  if (operation.startsWith("compare_exchange_")) {
    return compareExchange(call, scope);
  }
  if (operation.startsWith("flag_")) {
    return flagStep(operation !== "flag_clear", call, scope);
  }
  if (operation === "init") {
    return initialize(call, scope);
  }
  if (operation === "store") {
    return updateStep("xchg", scope.temporary(call.operands[1]?.type ?? int), given(), call, scope);
  }
  const isOffered = call.type.kind !== "float" || ["xchg", "load"].includes(operation);
  return updates.has(operation) && isOffered
    ? updateStep(operation, scope.result(call), given(), call, scope)
    : undefined;
}
