// The functions through which the work-items of a group or a sub-group share values. Each makes a
// work-item wait, and gives all their results at once when they have met.
import { type Reduction, reduction } from "../../builtins/reductions";
import { signatureOf } from "../../builtins/signature";
import type { Lane } from "../../builtins/types";
import type { Instruction } from "../../ir/module";
import type { Machine } from "../machine";
import { indexOf } from "../range";
import type { Scope, Value } from "../scope";
import { markOf, type Step, type Thread, type Wait } from "../thread";
import { copyWords, readPlain, writePlain } from "../values";

type Exchange = NonNullable<Wait["exchange"]>;

/** Those of the later extensions work among the work-items that reach them, and need not all. */
const needsAll = /^(barrier|all|any|broadcast|(reduce|scan)_.*)$/;

export function amongOf(name: string): Wait["among"] | undefined {
  if (/^(barrier|wait_group_events|work_group_.*)$/.test(name)) {
    return "group";
  }
  const operation = /^sub_group_(?!ballot_|inverse_)(.*)/.exec(name)?.[1];
  return operation === undefined ? undefined : needsAll.test(operation) ? "sub-group" : "active";
}

export function laneOf({ rank }: Thread, machine: Machine): number {
  return rank % machine.subGroupSize;
}

function give(t: Thread, to: Value, value: Lane | Lane[], mark: number): void {
  writePlain(to, t, to.slot, value);
  t.unset.fill(mark, to.slot, to.slot + to.words);
}

function markAmong(threads: Thread[], { slot }: Value): number {
  return threads.find((t) => t.unset[slot] !== 0)?.unset[slot] ?? 0;
}

function fold(kind: string, { identity, combine }: Reduction, to: Value, from: Value): Exchange {
  return (threads) => {
    let [total, mark] = [identity, 0];
    for (const t of threads) {
      const [before, markBefore] = [total, mark];
      total = combine(total, readPlain(from, t, from.slot) as Lane);
      mark ||= t.unset[from.slot] as number;
      if (kind !== "reduce") {
        const isExclusive = kind === "scan_exclusive";
        give(t, to, isExclusive ? before : total, isExclusive ? markBefore : mark);
      }
    }
    for (const t of kind === "reduce" ? threads : []) {
      give(t, to, total, mark);
    }
  };
}

function inClusters(exchange: Exchange, size: number, machine: Machine): Exchange {
  return (threads) => {
    const clusterOf = (t: Thread) => Math.floor(laneOf(t, machine) / (t.uint(size) || 1));
    for (const cluster of new Set(threads.map(clusterOf))) {
      exchange(threads.filter((t) => clusterOf(t) === cluster));
    }
  };
}

function folding(operation: string, call: Instruction, scope: Scope): Exchange | undefined {
  const spelt = { all: "reduce_logical_and", any: "reduce_logical_or" }[operation] ?? operation;
  const [, clustered, kind = "", name = ""] =
    /^(clustered_)?(reduce|scan_inclusive|scan_exclusive)_(.*)/.exec(spelt) ?? [];
  const type = signatureOf(call.callee ?? "")?.parameters[0]?.scalar;
  const how = type && reduction(name, type);
  const exchange = how && fold(kind, how, scope.result(call), scope.operand(call, 0));
  return exchange && clustered
    ? inClusters(exchange, scope.operand(call, 1).slot, scope.machine)
    : exchange;
}

/** From a work-item's own lane and its second argument, the lane that it reads. */
const shuffles = new Map<string, (lane: number, given: number) => number>([
  ["broadcast", (_, given) => given],
  ["shuffle", (_, given) => given],
  ["shuffle_xor", (lane, given) => lane ^ given],
  ["shuffle_up", (lane, given) => lane - given],
  ["shuffle_down", (lane, given) => lane + given],
]);

/** The rank of the work-item that `t` reads from. Only those that have met can be found. */
type Source = (t: Thread, threads: Thread[]) => number;

function sourceOf(name: string, operation: string, call: Instruction, scope: Scope) {
  const { machine } = scope;
  const ids = call.operands.slice(1).map((operand) => scope.value(operand).slot);
  const pick = shuffles.get(operation);
  const inGroup: Source = (t) => {
    const [x = 0, y = 0, z = 0] = ids.map((slot) => t.wide(slot));
    const isInside = [x, y, z].every((id, axis) => id >= 0 && id < (machine.groupSize[axis] ?? 1));
    return isInside ? indexOf([x, y, z], machine.groupSize) : -1;
  };
  if (name === "work_group_broadcast") {
    return inGroup;
  }
  const first: Source = (_, threads) => threads[0]?.rank ?? -1;
  const picked: Source | undefined =
    pick && ((t) => t.rank - laneOf(t, machine) + pick(laneOf(t, machine), t.uint(ids[0] ?? 0)));
  return operation === "broadcast_first" ? first : picked;
}

/** What OpenCL leaves undefined counts as never set, so it is a fault only if it is used. */
function moving(source: Source, isBroadcast: boolean, call: Instruction, scope: Scope): Exchange {
  const { machine } = scope;
  const [to, from] = [scope.result(call), scope.operand(call, 0)];
  const index = call.operands.length > 1 ? scope.operand(call, 1).slot : null;
  return (threads) => {
    const byRank = new Map(threads.map((t) => [t.rank, t]));
    const ranks = threads.map((t) => source(t, threads));
    const isUneven = isBroadcast && ranks.some((rank) => rank !== ranks[0]);
    for (const [i, t] of threads.entries()) {
      const giver = isUneven ? undefined : byRank.get(ranks[i] ?? -1);
      const mark = index === null ? 0 : (t.unset[index] as number);
      copyWords(t, to.slot, from.slot, to.words, giver);
      if (!giver) {
        machine.following = true;
        machine.emptyShuffles.add(markOf(call));
      }
      if (!giver || mark !== 0) {
        t.unset.fill(mark || markOf(call), to.slot, to.slot + to.words);
      }
    }
  };
}

function voting(operation: string, call: Instruction, scope: Scope): Exchange | undefined {
  if (!["elect", "ballot", "all_equal"].includes(operation)) {
    return undefined;
  }
  const to = scope.result(call);
  const from = operation === "elect" ? null : scope.operand(call, 0);
  return (threads) => {
    const values = threads.map((t) => from && readPlain(from, t, from.slot));
    const votes = [0, 0, 0, 0];
    for (const t of threads.filter((_, i) => values[i])) {
      const lane = laneOf(t, scope.machine);
      votes[lane >> 5] = (votes[lane >> 5] ?? 0) | (1 << lane);
    }
    const shared = to.isVector ? votes : Number(values.every((value) => value === values[0]));
    const mark = from ? markAmong(threads, from) : 0;
    for (const t of threads) {
      give(t, to, from ? shared : Number(t === threads[0]), mark);
    }
  };
}

export function collectiveStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const among = amongOf(name);
  if (!among) {
    return undefined;
  }
  const operation = name.replace(/^(work|sub)_group_(non_uniform_)?/, "");
  const source = sourceOf(name, operation, call, scope);
  const exchange = source
    ? moving(source, operation === "broadcast", call, scope)
    : (voting(operation, call, scope) ?? folding(operation, call, scope));
  const fences = { local: false, global: false };
  const wait = { barrier: call, among, fences, events: [], exchange };
  const step: Step = (t) => {
    t.wait = wait;
  };
  return exchange && step;
}
