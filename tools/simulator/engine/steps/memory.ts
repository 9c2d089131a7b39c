// Variables, loads and stores.
import { picksOf } from "../../ir/indices";
import type { Instruction } from "../../ir/module";
import { Access } from "../access";
import { type PlainVariable, type Scope, valueAt } from "../scope";
import { markOf, type Memory, type Step, type Thread } from "../thread";
import { move, pack, unpack } from "../values";
import { addressStep, indexChecks } from "./addresses";

function setFlag(flag: number, value: 0 | 1): Step {
  return (t) => {
    t.words[flag] = value;
  };
}

/** A variable is unset each time that its function is called. */
function declare({ result }: Instruction, scope: Scope): Step[] {
  const variable = scope.variables.get(result ?? "");
  if (variable && "region" in variable) {
    return [
      (t) => {
        const memory = scope.machine.memory(t, variable.region) as Memory;
        memory.bytes.fill(0);
        memory.set.fill(0);
      },
    ];
  }
  const flag = variable?.flag ?? null;
  return flag === null ? [] : [setFlag(flag, 0)];
}

function loadPlain(load: Instruction, { slot, flag }: PlainVariable, scope: Scope): Step[] {
  const to = scope.result(load);
  const copy = move(to.slot, slot, to.words);
  if (flag === null) {
    return to.slot === slot ? [] : [copy];
  }
  const { machine } = scope;
  const check: Step = (t) => {
    if (t.int(flag) === 0) {
      machine.following = true;
      t.words.fill(0, to.slot, to.slot + to.words);
      t.unset.fill(markOf(load), to.slot, to.slot + to.words);
    } else {
      copy(t);
    }
  };
  return [check];
}

function storePlain(store: Instruction, { slot, flag }: PlainVariable, scope: Scope): Step[] {
  const from = scope.operand(store, 0);
  const copy = move(slot, from.slot, from.words);
  if (flag === null) {
    return from.slot === slot ? [] : [copy];
  }
  return [copy, setFlag(flag, 1)];
}

/**
 * For `v.xy = ...`, Clang loads the whole vector, changes it, and stores it all back. A device
 * writes only those components, so two work-items may each set their own.
 */
function changeStoredBack(load: Instruction | undefined, scope: Scope): Instruction | undefined {
  const { flow } = scope;
  const change = load?.opcode === "load" ? flow.onlyUser(load) : undefined;
  const store = change && flow.onlyUser(change);
  if (!load || !change || store?.opcode !== "store") {
    return undefined;
  }
  const picks = picksOf(change.operands[2]);
  const keepsLanes =
    change.opcode === "insertelement" ||
    (change.opcode === "shufflevector" &&
      picks.length === scope.result(load).lanes &&
      picks.every((pick, lane) => pick === lane || pick >= picks.length));
  const isAtOnce = flow.between(load, store)?.every(({ opcode }) => !/store|call/.test(opcode));
  const isSamePlace = scope.operand(load, 0).slot === scope.operand(store, 1).slot;
  const changesLoaded = flow.definition(change.operands[0]) === load;
  return keepsLanes && isAtOnce && isSamePlace && changesLoaded ? change : undefined;
}

function loadMemory(load: Instruction, scope: Scope): Step[] {
  const to = scope.result(load);
  const isUnused = scope.flow.users(load).length === 0;
  if (to.isVector && (isUnused || changeStoredBack(load, scope))) {
    return [];
  }
  const user = scope.flow.onlyUser(load);
  const lane = user?.opcode === "extractelement" ? user.operands[1] : undefined;
  const isOneLane = lane?.kind === "bits" && lane.bits < to.lanes;
  const access = new Access(scope.machine, load, {
    size: to.bytes,
    align: load.align ?? 1,
    part: isOneLane ? { start: Number(lane.bits) * to.laneBytes, size: to.laneBytes } : undefined,
    loaded: to,
  });
  const pointer = scope.operand(load, 0).slot;
  const inWords: Step = (t) => {
    access.loadWords(t, pointer, to.slot);
  };
  const inBytes: Step = (t) => {
    access.load(t, pointer);
    unpack(to, access.view, t.words, to.slot);
  };
  return [to.laneBytes >= 4 && !isOneLane ? inWords : inBytes, ...indexChecks(load, "load", scope)];
}

function storeLanes(store: Instruction, change: Instruction, scope: Scope): Step {
  const [from, pointer] = [scope.operand(store, 0), scope.operand(store, 1).slot];
  const { lanes, laneBytes, laneWords } = from;
  const shape = valueAt(from.slot, { ...from, words: laneWords });
  const align = Math.min(store.align ?? 1, laneBytes);
  const stored = { slot: from.slot, lanes: 1, laneWords };
  const access = new Access(scope.machine, store, { size: laneBytes, align, stored });
  const storeLane = (t: Thread, lane: number) => {
    stored.slot = from.slot + lane * laneWords;
    pack(shape, t.words, stored.slot, access.view);
    access.store(t, pointer, lane * laneBytes);
  };
  if (change.opcode === "insertelement") {
    const index = scope.operand(change, 2).slot;
    return (t) => {
      if (t.uint(index) < lanes) {
        storeLane(t, t.int(index));
      }
    };
  }
  const changed = picksOf(change.operands[2]).flatMap((pick, lane) => (pick === lane ? [] : lane));
  return (t) => {
    for (const lane of changed) {
      storeLane(t, lane);
    }
  };
}

function storeMemory(store: Instruction, scope: Scope): Step[] {
  const checks = indexChecks(store, "store", scope);
  const change = scope.flow.definition(store.operands[0]);
  if (change && changeStoredBack(scope.flow.definition(change.operands[0]), scope) === change) {
    return [storeLanes(store, change, scope), ...checks];
  }
  const [from, pointer] = [scope.operand(store, 0), scope.operand(store, 1).slot];
  const manner = { size: from.bytes, align: store.align ?? 1, stored: from };
  const access = new Access(scope.machine, store, manner);
  const step: Step = (t) => {
    pack(from, t.words, from.slot, access.view);
    access.store(t, pointer);
  };
  return [step, ...checks];
}

export function memorySteps(instruction: Instruction, scope: Scope): Step[] | undefined {
  const plain = scope.plainVariable(instruction);
  switch (instruction.opcode) {
    case "alloca":
      return declare(instruction, scope);
    case "getelementptr":
      return [addressStep(instruction, scope)];
    case "load":
      return plain ? loadPlain(instruction, plain, scope) : loadMemory(instruction, scope);
    case "store":
      return plain ? storePlain(instruction, plain, scope) : storeMemory(instruction, scope);
    default:
      return undefined;
  }
}
