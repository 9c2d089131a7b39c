// select, bitselect and the shuffles, which must keep every bit of a float.
import type { Instruction } from "../../ir/module";
import type { Scope, Value } from "../scope";
import { isZero } from "../steps/integers";
import { markChosen } from "../steps/lanes";
import type { Step } from "../thread";
import { copyWords } from "../values";

/** A scalar goes by whether the condition is zero, and a vector by each lane's top bit. */
function select(to: Value, no: Value, yes: Value, condition: Value): Step {
  const { laneWords } = to;
  const topBit = 1 << ((condition.laneBits - 1) % 32);
  return (t) => {
    for (let at = 0; at < to.words; at += laneWords) {
      const holds = to.isVector
        ? t.int(condition.slot + at + laneWords - 1) & topBit
        : !isZero(t, condition.slot, condition.words);
      const chosen = holds ? yes.slot : no.slot;
      copyWords(t, to.slot + at, chosen + at, laneWords);
      markChosen(t, to.slot + at, laneWords, condition.slot + at);
    }
  };
}

function bitselect(to: Value, no: Value, yes: Value, mask: Value): Step {
  return (t) => {
    for (let i = 0; i < to.words; ++i) {
      const bits = t.int(mask.slot + i);
      t.words[to.slot + i] = (t.int(no.slot + i) & ~bits) | (t.int(yes.slot + i) & bits);
    }
  };
}

function shuffle(to: Value, first: Value, second: Value, mask: Value): Step {
  const { laneWords } = to;
  return (t) => {
    for (let at = 0; at < to.words; at += laneWords) {
      const pick = t.int(mask.slot + at);
      const { slot, lanes } = pick & first.lanes ? second : first;
      copyWords(t, to.slot + at, slot + (pick & (lanes - 1)) * laneWords, laneWords);
      markChosen(t, to.slot + at, laneWords, mask.slot + at);
    }
  };
}

const choices = new Map([
  ["select", select],
  ["bitselect", bitselect],
  ["shuffle", shuffle],
  ["shuffle2", shuffle],
]);

export function choiceStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const last = call.operands.length - 1;
  const given = (index: number) => scope.operand(call, index);
  return choices.get(name)?.(scope.result(call), given(0), given(last - 1), given(last));
}
