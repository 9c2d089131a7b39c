// atomic_* and atom_*, on 32 and 64 bits. They are atomic because one work-item runs at a time.
import type { Instruction } from "../../ir/module";
import { Access } from "../access";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";
import { unpack } from "../values";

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
]);

/** What an atomic costs beyond any other call, in the budget's steps. */
const cost = 20;

export function atomicStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const operation = /^atom(?:ic)?_(.*)/.exec(name)?.[1] ?? "";
  const update = updates.get(operation);
  if (!update) {
    return undefined;
  }
  const { machine } = scope;
  const to = scope.result(call);
  const [pointer = 0, first = to.slot, second = to.slot] = call.operands.map(
    (operand) => scope.value(operand).slot,
  );
  const access = new Access(machine, call, {
    size: to.bytes,
    align: to.bytes,
    isAtomic: true,
    needsValue: operation !== "xchg",
    scalar: to.slot,
  });
  const isSigned = /[il]$/.test(call.callee ?? "");
  const isLong = to.laneWords === 2;
  const read = (t: Thread, slot: number) => {
    if (!isLong) {
      return BigInt(isSigned ? t.int(slot) : t.uint(slot));
    }
    return isSigned ? BigInt.asIntN(64, t.long(slot)) : t.long(slot);
  };
  return (t) => {
    machine.steps += cost;
    access.load(t, pointer);
    unpack(to, access.view, t.words, to.slot);
    const value = update(read(t, to.slot), read(t, first), read(t, second));
    if (isLong) {
      access.view.setBigUint64(0, value, true);
    } else {
      access.view.setUint32(0, Number(value), true);
    }
    access.store(t, pointer);
  };
}
