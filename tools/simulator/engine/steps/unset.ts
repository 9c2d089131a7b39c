// Follows a value that was never set, from the load that found it to where it does harm: a branch,
// an address, or a store to global memory. Until then it is no fault, so a kernel may compute with
// it and discard the result. Each word of a register has its own mark, and each byte of memory.
import type { Instruction } from "../../ir/module";
import { builtinName } from "../../ir/names";
import type { Use } from "../events";
import type { Scope, Value } from "../scope";
import type { Step, Thread } from "../thread";
import { nothing } from "../values";

/** Each lane of their result depends on all lanes of their arguments. */
const mixesLanes = /^(cross|(fast_)?normalize|read_image.*)$/;

function useOf({ opcode, callee = "" }: Instruction): Use {
  if (callee.includes("atom")) {
    return "atomic";
  }
  return opcode === "store" || callee.includes("vstore") ? "store" : "load";
}

function wordsOf({ slot, laneWords }: Value, firstLane: number, lanes: number): number[] {
  return Array.from({ length: lanes * laneWords }, (_, i) => slot + firstLane * laneWords + i);
}

/** The words of `from` that a lane of `to` is computed from. A bitcast may join or split lanes. */
function sourcesOf(lane: number, to: Value, from: Value, isMixed: boolean): number[] {
  const ratio = from.lanes / to.lanes;
  return isMixed
    ? wordsOf(from, 0, from.lanes)
    : wordsOf(from, Math.floor(lane * ratio), Math.ceil(ratio));
}

function firstMark(t: Thread, words: number[]): number {
  for (const word of words) {
    if (t.unset[word] !== 0) {
      return t.unset[word] as number;
    }
  }
  return 0;
}

function markResult(instruction: Instruction, to: Value, data: Value[]): Step {
  const isMixed = mixesLanes.test(builtinName(instruction.callee ?? ""));
  const sources = Array.from({ length: to.lanes }, (_, lane) =>
    data.flatMap((from) => sourcesOf(lane, to, from, isMixed)),
  );
  const masks = instruction.opcode === "and" ? data : [];
  const isCleared = (t: Thread, word: number) =>
    masks.some(({ slot }) => t.unset[slot + word] === 0 && t.int(slot + word) === 0);
  return (t) => {
    for (let word = 0; word < to.words; ++word) {
      const mark = firstMark(t, sources[Math.floor(word / to.laneWords)] as number[]);
      t.unset[to.slot + word] = mark !== 0 && isCleared(t, word) ? 0 : mark;
    }
  };
}

/**
 * Runs just before the instruction's own steps. Those may mark the result better: a load does, and
 * so does whatever only copies words.
 */
export function follower(instruction: Instruction, scope: Scope): Step {
  const { opcode, operands, place } = instruction;
  if (opcode === "alloca" || scope.plainVariable(instruction)) {
    return nothing;
  }
  const accesses = ["load", "store", "call"].includes(opcode);
  const hasOffset = /^v(load|store)/.test(builtinName(instruction.callee ?? ""));
  const addresses: number[] = [];
  const data: Value[] = [];
  for (const [index, operand] of operands.entries()) {
    const isStored = opcode === "store" && index === 0;
    const value = scope.value(operand);
    const isOffset = hasOffset && index === operands.length - 2;
    if (accesses && (operand.type.kind === "pointer" || isOffset) && !isStored) {
      addresses.push(value.slot);
    } else {
      data.push(value);
    }
  }
  const use = useOf(instruction);
  const to = instruction.result === null ? null : scope.result(instruction);
  let follow: Step | undefined; // Made late, since few launches ever meet such a value.
  return (t) => {
    follow ??= to ? markResult(instruction, to, data) : nothing;
    follow(t);
    const readAt = firstMark(t, addresses);
    if (readAt !== 0) {
      const deed = { item: t.item, line: place.line, use };
      scope.machine.report({ kind: "unset", deed, how: "address", readAt });
    }
  };
}
