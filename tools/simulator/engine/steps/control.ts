// How a stretch ends: with a branch, a call or a return.
import { Refusal } from "../../base/refusal";
import { sizeOf } from "../../ir/layout";
import type { Block, Instruction } from "../../ir/module";
import { Access } from "../access";
import type { Scope, Value } from "../scope";
import type { Step, Stretch, Thread } from "../thread";
import { inTurn, move } from "../values";
import { intComparison, orderOfInts } from "./comparisons";

type End = Stretch["end"];

/** A routine, ready to run. */
export interface Code {
  scope: Scope;
  entry: Stretch;
  /** Where it leaves its result. */
  returned: Value;
  /** Work-items wait for each other in it, or in a function that it calls. */
  meets: boolean;
}

/** Each block with its first stretch, by name. */
export type Starts = Map<string, { block: Block; stretch: Stretch }>;

/** A way from one block to another, and what must be done on it. */
interface Edge {
  to: Stretch;
  step: Step | null;
}

/** Gives the steps that count the turns of loops, on the way from one block to another. */
export type Counting = (from: string, to: string) => Step[];

/** Sets the phis of a block, all at once. */
function setPhis(from: Block, block: Block, scope: Scope): Step[] {
  const phis = block.instructions.filter(({ opcode }) => opcode === "phi");
  const reads: Step[] = [];
  const writes: Step[] = [];
  for (const phi of phis) {
    const to = scope.result(phi);
    const source = scope.operand(phi, phi.blocks.indexOf(from.name));
    const held = phis.length > 1 ? scope.temporary(phi.type) : source;
    reads.push(...(held === source ? [] : [move(held.slot, source.slot, to.words)]));
    writes.push(move(to.slot, held.slot, to.words));
  }
  return [...reads, ...writes];
}

function take({ to, step }: Edge, t: Thread): Stretch {
  step?.(t);
  return to;
}

function branch(instruction: Instruction, edges: Edge[], scope: Scope): End {
  const [first, second] = edges as [Edge, Edge];
  if (instruction.operands.length === 0) {
    return (t) => take(first, t);
  }
  const reportUnset = (t: Thread, readAt = t.unset[slot] ?? 0) => {
    const deed = { item: t.item, line: instruction.place.line, use: "load" } as const;
    scope.machine.report({ kind: "unset", deed, how: "branch", readAt });
  };
  const { slot, laneWords } = scope.operand(instruction, 0);
  const comparison = scope.flow.definition(instruction.operands[0]);
  if (comparison && scope.isFolded(comparison)) {
    const [a, b] = [scope.operand(comparison, 0).slot, scope.operand(comparison, 1).slot];
    const { accepted, flip } = intComparison(comparison);
    return (t) => {
      const readAt = (t.unset[a] || t.unset[b]) ?? 0;
      if (readAt !== 0) {
        reportUnset(t, readAt);
      }
      return take(orderOfInts(t.int(a) ^ flip, t.int(b) ^ flip) & accepted ? first : second, t);
    };
  }
  if (instruction.opcode === "br") {
    return (t) => {
      if (t.unset[slot] !== 0) {
        reportUnset(t);
      }
      return take(t.int(slot) ? first : second, t);
    };
  }
  if (laneWords > 2) {
    scope.refuse("a switch on an integer of more than 64 bits");
  }
  const cases = new Map<number | bigint, Edge | undefined>();
  for (const [index, label] of instruction.operands.entries()) {
    if (index > 0 && label.kind === "bits") {
      cases.set(laneWords === 2 ? label.bits : Number(label.bits), edges[index]);
    }
  }
  return (t) => {
    if (t.unset[slot] !== 0) {
      reportUnset(t);
    }
    return take(cases.get(laneWords === 2 ? t.long(slot) : t.uint(slot)) ?? first, t);
  };
}

function leave(instruction: Instruction, { scope, returned }: Code): End {
  const results = instruction.operands.map((operand) => scope.value(operand));
  const give = inTurn(results.map(({ slot, words }) => move(returned.slot, slot, words)));
  return (t) => {
    give(t);
    for (const observer of scope.machine.observers) {
      observer.leave?.(t.item);
    }
    return t.returns.pop() ?? null;
  };
}

/** Sets how `last`, the last stretch of the block `from`, ends. */
export function terminate(last: Stretch, from: Block, starts: Starts, count: Counting, code: Code) {
  const instruction = from.instructions.at(-1) as Instruction;
  const edges = instruction.blocks.map((name): Edge => {
    const { block, stretch } = starts.get(name) ?? code.scope.refuse(`a jump to ${name}`);
    const steps = [...setPhis(from, block, code.scope), ...count(from.name, name)];
    return { to: stretch, step: steps.length > 0 ? inTurn(steps) : null };
  });
  const [only] = instruction.operands.length === 0 ? edges : [];
  last.onward = only?.step === null ? only.to : null;
  last.end = endOf(instruction, edges, code);
}

function endOf(instruction: Instruction, edges: Edge[], code: Code): End {
  const { scope } = code;
  switch (instruction.opcode) {
    case "br":
    case "switch":
      return branch(instruction, edges, scope);
    case "ret":
      return leave(instruction, code);
    case "unreachable":
      return () => {
        const message = "A work-item reached code that the program says is never reached.";
        throw new Refusal("invalid", message, instruction.place.line);
      };
    default:
      return scope.refuse(`the instruction "${instruction.opcode}"`);
  }
}

/** Copies the arguments to the callee's slots, and goes there. It will return to `after`. */
export function enter(call: Instruction, scope: Scope, callee: Code, after: Stretch): End {
  const { machine } = scope;
  const passes = callee.scope.routine.parameters.map(({ name, type, byValue }, index): Step => {
    const [to, from] = [callee.scope.register(name, type), scope.operand(call, index)];
    if (to.words !== from.words) {
      scope.refuse(`a call of ${call.callee ?? ""} that does not fit its definition`);
    }
    if (!byValue) {
      return move(to.slot, from.slot, to.words);
    }
    const access = new Access(machine, call, { size: sizeOf(byValue), align: 1 });
    return (t) => {
      machine.steps += access.data.length;
      access.load(t, from.slot);
      access.store(t, to.slot);
    };
  });
  const pass = inTurn(passes);
  return (t) => {
    pass(t);
    for (const observer of machine.observers) {
      observer.call?.(t.item, call);
    }
    t.returns.push(after);
    return callee.entry;
  };
}
