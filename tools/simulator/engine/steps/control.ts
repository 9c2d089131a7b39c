// How a stretch ends: with a branch, a call or a return.
import { Refusal } from "../../base/refusal";
import { sizeOf } from "../../ir/layout";
import type { Block, Instruction } from "../../ir/module";
import { Access } from "../access";
import type { Scope, Value } from "../scope";
import type { Step, Stretch, Thread } from "../thread";
import { inTurn, move } from "../values";

type End = Stretch["end"];

/** A routine, ready to run. */
export interface Code {
  scope: Scope;
  entry: Stretch;
  /** Where it leaves its result. */
  returned: Value;
}

/** Each block with its first stretch, by name. */
export type Starts = Map<string, { block: Block; stretch: Stretch }>;

/** The way from one block to another, which sets the other's phis, all at once. */
function edge(from: Block, name: string, starts: Starts, scope: Scope): End {
  const { block, stretch } = starts.get(name) ?? scope.refuse(`a jump to ${name}`);
  const phis = block.instructions.filter(({ opcode }) => opcode === "phi");
  if (phis.length === 0) {
    return () => stretch;
  }
  const reads: Step[] = [];
  const writes: Step[] = [];
  for (const phi of phis) {
    const to = scope.result(phi);
    const source = scope.operand(phi, phi.blocks.indexOf(from.name));
    const held = phis.length > 1 ? scope.temporary(phi.type) : source;
    reads.push(...(held === source ? [] : [move(held.slot, source.slot, to.words)]));
    writes.push(move(to.slot, held.slot, to.words));
  }
  const setPhis = inTurn([...reads, ...writes]);
  return (t) => {
    setPhis(t);
    return stretch;
  };
}

function branch(instruction: Instruction, edges: End[], scope: Scope): End {
  const [first, second] = edges as [End, End];
  if (instruction.operands.length === 0) {
    return first;
  }
  const { slot, laneWords } = scope.operand(instruction, 0);
  const reportUnset = (t: Thread) => {
    const deed = { item: t.item, line: instruction.place.line, use: "load" } as const;
    scope.machine.report({ kind: "unset", deed, space: "private", how: "branch" });
  };
  if (instruction.opcode === "br") {
    return (t) => {
      if (t.unset[slot] === 1) {
        reportUnset(t);
      }
      return t.int(slot) ? first(t) : second(t);
    };
  }
  const cases = new Map<number | bigint, End | undefined>();
  for (const [index, label] of instruction.operands.entries()) {
    if (index > 0 && label.kind === "bits") {
      cases.set(laneWords === 2 ? label.bits : Number(label.bits), edges[index]);
    }
  }
  return (t) => {
    if (t.unset[slot] === 1) {
      reportUnset(t);
    }
    return (cases.get(laneWords === 2 ? t.long(slot) : t.uint(slot)) ?? first)(t);
  };
}

function leave(instruction: Instruction, { scope, returned }: Code): End {
  const { observers } = scope.machine;
  const results = instruction.operands.map((operand) => scope.value(operand));
  const give = inTurn(results.map(({ slot, words }) => move(returned.slot, slot, words)));
  return (t) => {
    give(t);
    for (const observer of observers) {
      observer.leave?.(t.item);
    }
    return t.returns.pop() ?? null;
  };
}

export function terminator(instruction: Instruction, from: Block, starts: Starts, code: Code): End {
  const { scope } = code;
  switch (instruction.opcode) {
    case "br":
    case "switch": {
      const edges = instruction.blocks.map((name) => edge(from, name, starts, scope));
      return branch(instruction, edges, scope);
    }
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
      machine.carriesUnset = false;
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
