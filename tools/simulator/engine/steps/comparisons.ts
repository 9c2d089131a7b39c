// A comparison finds how two lanes stand, and looks that up among the orders that it accepts.
import type { Instruction } from "../../ir/module";
import type { Scope } from "../scope";
import type { Step } from "../thread";
import { eachLane, type Shape } from "../values";

const [less, equal, greater, unordered] = [1, 2, 4, 8];

const relations: Record<string, number | undefined> = {
  eq: equal,
  ne: less | greater,
  lt: less,
  le: less | equal,
  gt: greater,
  ge: greater | equal,
  rd: less | equal | greater, // The end of "ord". That of "uno" accepts nothing more.
};

export function orderOfInts(a: number, b: number): number {
  return a < b ? less : a > b ? greater : equal;
}

function orderOfFloats(a: number, b: number): number {
  return a < b ? less : a > b ? greater : a === b ? equal : unordered;
}

function lane(to: number, a: number, b: number, shape: Shape, predicate: string): Step {
  const acceptsNan = shape.isFloat && predicate.startsWith("u");
  const accepted = (relations[predicate.slice(-2)] ?? 0) | (acceptsNan ? unordered : 0);
  if (shape.isFloat) {
    const isDouble = shape.laneWords === 2;
    return (t) => {
      const order = isDouble
        ? orderOfFloats(t.double(a), t.double(b))
        : orderOfFloats(t.float(a), t.float(b));
      t.words[to] = order & accepted ? 1 : 0;
    };
  }
  // With its top bit flipped, an integer without a sign compares as one with a sign does.
  const top = 1 << 31;
  const flip = predicate.startsWith("s") ? 0 : top;
  if (shape.laneWords === 1) {
    const up = 32 - shape.laneBits;
    return (t) => {
      const order = orderOfInts((t.int(a) << up) ^ flip, (t.int(b) << up) ^ flip);
      t.words[to] = order & accepted ? 1 : 0;
    };
  }
  return (t) => {
    const high = orderOfInts(t.int(a + 1) ^ flip, t.int(b + 1) ^ flip);
    const order = high === equal ? orderOfInts(t.int(a) ^ top, t.int(b) ^ top) : high;
    t.words[to] = order & accepted ? 1 : 0;
  };
}

/** For a branch that compares two ints itself. `flip` is for those without a sign. */
export function intComparison({ predicate = "" }: Instruction) {
  const accepted = relations[predicate.slice(-2)] ?? 0;
  const flip = predicate.startsWith("s") ? 0 : 1 << 31;
  return { accepted, flip };
}

export function comparisonStep(instruction: Instruction, scope: Scope): Step | undefined {
  const { predicate } = instruction;
  if (predicate === undefined || predicate === "true") {
    return undefined;
  }
  const { slot } = scope.result(instruction);
  const [a, b] = [scope.operand(instruction, 0), scope.operand(instruction, 1)];
  return eachLane(a.lanes, (i) => {
    const at = i * a.laneWords;
    return lane(slot + i, a.slot + at, b.slot + at, a, predicate);
  });
}
