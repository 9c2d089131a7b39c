// Steps that only choose among the lanes of their operands.
import { picksOf } from "../../ir/indices";
import type { Instruction } from "../../ir/module";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";
import { copyWords } from "../values";

/** Words that were chosen by an unset value are unset too. */
export function markChosen(t: Thread, slot: number, words: number, chooser: number): void {
  if (t.unset[chooser] !== 0) {
    t.unset.fill(t.unset[chooser] as number, slot, slot + words);
  }
}

function shuffle(instruction: Instruction, scope: Scope): Step {
  const { slot, laneWords } = scope.result(instruction);
  const [a, b] = [scope.operand(instruction, 0), scope.operand(instruction, 1)];
  const zero = scope.value({ type: instruction.type, kind: "zero" }).slot;
  const sources = picksOf(instruction.operands[2]).flatMap((pick) => {
    const first = pick < a.lanes ? a.slot + pick * laneWords : b.slot + pick * laneWords - a.words;
    const start = pick < 0 || pick >= 2 * a.lanes ? zero : first;
    return laneWords === 2 ? [start, start + 1] : [start];
  });
  return (t) => {
    for (let i = 0; i < sources.length; ++i) {
      copyWords(t, slot + i, sources[i] as number, 1);
    }
  };
}

/** Clang lets a kernel write `v[i]`, where `i` can be out of range. */
function laneAt(instruction: Instruction, scope: Scope, use: "load" | "store") {
  const { lanes: length } = scope.operand(instruction, 0);
  const { slot } = scope.operand(instruction, instruction.operands.length - 1);
  return (t: Thread): number => {
    const index = t.int(slot);
    if (index >= 0 && index < length) {
      return index;
    }
    const deed = { item: t.item, line: instruction.place.line, use };
    scope.machine.report({ kind: "bad-index", deed, index, length });
    return 0;
  };
}

function extract(instruction: Instruction, scope: Scope): Step {
  const { slot, words } = scope.result(instruction);
  const vector = scope.operand(instruction, 0).slot;
  const lane = laneAt(instruction, scope, "load");
  const index = scope.operand(instruction, 1).slot;
  return (t) => {
    copyWords(t, slot, vector + lane(t) * words, words);
    markChosen(t, slot, words, index);
  };
}

function insert(instruction: Instruction, scope: Scope): Step {
  const { slot, words, laneWords } = scope.result(instruction);
  const [vector, value] = [scope.operand(instruction, 0).slot, scope.operand(instruction, 1).slot];
  const lane = laneAt(instruction, scope, "store");
  const index = scope.operand(instruction, 2).slot;
  return (t) => {
    copyWords(t, slot, vector, words);
    copyWords(t, slot + lane(t) * laneWords, value, laneWords);
    markChosen(t, slot, words, index);
  };
}

function select(instruction: Instruction, scope: Scope): Step {
  const { slot, words } = scope.result(instruction);
  const { slot: condition, lanes } = scope.operand(instruction, 0);
  const [yes, no] = [scope.operand(instruction, 1).slot, scope.operand(instruction, 2).slot];
  const each = words / lanes;
  return (t) => {
    for (let lane = 0; lane < lanes; ++lane) {
      const chosen = t.int(condition + lane) ? yes : no;
      copyWords(t, slot + lane * each, chosen + lane * each, each);
      markChosen(t, slot + lane * each, each, condition + lane);
    }
  };
}

export function laneStep(instruction: Instruction, scope: Scope): Step | undefined {
  switch (instruction.opcode) {
    case "shufflevector":
      return shuffle(instruction, scope);
    case "extractelement":
      return extract(instruction, scope);
    case "insertelement":
      return insert(instruction, scope);
    case "select":
      return select(instruction, scope);
    default:
      return undefined;
  }
}
