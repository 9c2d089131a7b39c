// Arithmetic on floats. A double is wide enough that rounding twice gives a float's exact result.
import { fmaFloat } from "../../builtins/exact";
import type { Instruction } from "../../ir/module";
import type { Scope } from "../scope";
import type { Step } from "../thread";
import { copyWords, eachLane } from "../values";

type Lane = (to: number, a: number, b: number) => Step;

const floatLanes: Record<string, Lane | undefined> = {
  fadd: (to, a, b) => (t) => {
    t.floats[to] = t.float(a) + t.float(b);
  },
  fsub: (to, a, b) => (t) => {
    t.floats[to] = t.float(a) - t.float(b);
  },
  fmul: (to, a, b) => (t) => {
    t.floats[to] = t.float(a) * t.float(b);
  },
  fdiv: (to, a, b) => (t) => {
    t.floats[to] = t.float(a) / t.float(b);
  },
};

function double(operation: (a: number, b: number) => number): Lane {
  return (to, a, b) => (t) => {
    t.doubles[to >> 1] = operation(t.double(a), t.double(b));
  };
}

const doubleLanes: Record<string, Lane | undefined> = {
  fadd: double((a, b) => a + b),
  fsub: double((a, b) => a - b),
  fmul: double((a, b) => a * b),
  fdiv: double((a, b) => a / b),
};

/** It changes only the sign's bit, even of a NaN. */
function negation(instruction: Instruction, scope: Scope): Step {
  const { slot, words, laneWords } = scope.result(instruction);
  const from = scope.operand(instruction, 0).slot;
  return (t) => {
    copyWords(t, slot, from, words);
    for (let top = slot + laneWords - 1; top < slot + words; top += laneWords) {
      t.words[top] = t.int(top) ^ (1 << 31);
    }
  };
}

/** Clang makes a call of each `a * b + c`, which is too common to go the way of other calls. */
function multiplyAdd(call: Instruction, scope: Scope): Step {
  const { slot, lanes } = scope.result(call);
  const [a = 0, b = 0, c = 0] = call.operands.map((operand) => scope.value(operand).slot);
  return (t) => {
    for (let i = 0; i < lanes; ++i) {
      t.floats[slot + i] = fmaFloat(t.float(a + i), t.float(b + i), t.float(c + i));
    }
  };
}

export function floatStep(instruction: Instruction, scope: Scope): Step | undefined {
  const { opcode, callee = "" } = instruction;
  if (/^llvm\.fmuladd\..*f32$/.test(callee)) {
    return multiplyAdd(instruction, scope);
  }
  if (!floatLanes[opcode]) {
    return opcode === "fneg" ? negation(instruction, scope) : undefined;
  }
  const { slot, lanes, laneWords } = scope.result(instruction);
  const [a, b] = [scope.operand(instruction, 0).slot, scope.operand(instruction, 1).slot];
  const laneStep = (laneWords === 2 ? doubleLanes : floatLanes)[opcode] as Lane;
  return eachLane(lanes, (lane) => {
    const at = lane * laneWords;
    return laneStep(slot + at, a + at, b + at);
  });
}
