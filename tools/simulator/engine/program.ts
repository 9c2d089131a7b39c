// Turns a kernel, and every function that it can reach, into stretches of steps.
import { Refusal } from "../base/refusal";
import { sizeOf } from "../ir/layout";
import type { Block, Instruction, Module, Routine } from "../ir/module";
import { builtinStep, isBarrier } from "./calls/builtins";
import type { Machine } from "./machine";
import type { Registers } from "./registers";
import { Scope } from "./scope";
import { variablesOf } from "./shown";
import { castStep } from "./steps/casts";
import { comparisonStep } from "./steps/comparisons";
import { type Code, enter, type Starts, terminator } from "./steps/control";
import { floatStep } from "./steps/floats";
import { integerStep } from "./steps/integers";
import { laneStep } from "./steps/lanes";
import { memorySteps } from "./steps/memory";
import { follower } from "./steps/unset";
import type { Step, Stretch } from "./thread";
import { move, nothing, shapeOf } from "./values";

function newStretch(line: number, loops: Stretch["loops"] = []): Stretch {
  return { steps: [], followers: [], end: () => null, cost: 1, ranAt: 0, loops, line };
}

function append(stretch: Stretch, step: Step, follow = nothing): void {
  stretch.steps.push(step);
  stretch.followers.push(follow);
}

function stepsFor(instruction: Instruction, scope: Scope): Step[] {
  const { opcode } = instruction;
  const step =
    integerStep(instruction, scope) ??
    floatStep(instruction, scope) ??
    comparisonStep(instruction, scope) ??
    castStep(instruction, scope) ??
    laneStep(instruction, scope) ??
    (opcode === "call" ? builtinStep(instruction, scope) : undefined);
  const what = opcode === "asm" ? "inline assembly" : `the instruction "${opcode}"`;
  return step ? [step] : (memorySteps(instruction, scope) ?? scope.refuse(what));
}

/** Roughly in proportion to the simulator's time, so that any endless loop is stopped as soon. */
function costOf(instruction: Instruction, scope: Scope): number {
  const { opcode, operands, type, pointee } = instruction;
  const lanes = Math.max(shapeOf(type).lanes, ...operands.map((it) => shapeOf(it.type).lanes));
  if (opcode === "alloca") {
    return 1 + Math.floor((pointee ? sizeOf(pointee) : 0) / 64);
  }
  if (opcode === "load" || opcode === "store") {
    return scope.plainVariable(instruction) ? 1 : 3 + lanes;
  }
  return opcode === "call" ? 4 + 6 * lanes : lanes;
}

export class Program {
  hasBarrier = false;
  /** Null while a routine is being translated. */
  private readonly codes = new Map<Routine, Code | null>();

  constructor(
    private readonly module: Module,
    private readonly machine: Machine,
    private readonly registers: Registers,
  ) {}

  codeOf(routine: Routine, line = 0): Code {
    const known = this.codes.get(routine);
    if (known === null) {
      const message = `The function ${routine.name} calls itself. OpenCL C forbids recursion.`;
      throw new Refusal("invalid", message, line);
    }
    if (known) {
      return known;
    }
    this.codes.set(routine, null);
    const code = this.translate(routine);
    this.codes.set(routine, code);
    return code;
  }

  private translate(routine: Routine): Code {
    const scope = new Scope(routine, this.machine, this.registers);
    const starts: Starts = new Map();
    for (const block of routine.blocks) {
      const line = block.instructions.find(({ place }) => place.line > 0)?.place.line;
      starts.set(block.name, { block, stretch: newStretch(line ?? routine.place.line) });
    }
    const inOrder = [...starts.values()];
    const entry = inOrder[0]?.stretch ?? scope.refuse("a function with no body");
    const code = { scope, entry, returned: scope.temporary(routine.returns) };
    const earlier = new Map<string, number>();
    for (const [index, { block, stretch }] of inOrder.entries()) {
      earlier.set(block.name, index);
      const latch = this.fill(stretch, block, starts, code);
      const { blocks = [], loop, place } = block.instructions.at(-1) ?? {};
      // A branch back to an earlier block makes a loop of all the blocks from there to here.
      const head = Math.min(...blocks.map((name) => earlier.get(name) ?? Infinity));
      for (const inside of inOrder.slice(head, index + 1)) {
        inside.stretch.loops.unshift({ line: (loop?.start ?? place)?.line ?? 0, latch });
      }
    }
    return code;
  }

  /** Gives the block's last stretch. */
  private fill(first: Stretch, block: Block, starts: Starts, code: Code): Stretch {
    const { scope } = code;
    let stretch = first;
    this.announceBlock(stretch, block);
    for (const instruction of block.instructions) {
      scope.line = instruction.place.line || scope.line;
      this.announceLine(stretch, instruction.place.line, scope);
      const callee = this.module.routines.get(instruction.callee ?? "");
      if (instruction === block.instructions.at(-1)) {
        stretch.end = terminator(instruction, block, starts, code);
      } else if (callee) {
        stretch = this.call(stretch, instruction, scope, this.codeOf(callee, scope.line));
      } else if (instruction.opcode !== "phi") {
        for (const [index, step] of stepsFor(instruction, scope).entries()) {
          append(stretch, step, index === 0 ? follower(instruction, scope) : nothing);
        }
        stretch.cost += costOf(instruction, scope);
        stretch = isBarrier(instruction) ? this.pause(stretch, scope) : stretch;
      }
    }
    return stretch;
  }

  private call(before: Stretch, call: Instruction, scope: Scope, callee: Code): Stretch {
    const after = newStretch(scope.line, before.loops);
    before.end = enter(call, scope, callee, after);
    before.cost += 2 + call.operands.length;
    if (call.result !== null) {
      const { slot, words } = scope.result(call);
      append(after, move(slot, callee.returned.slot, words));
    }
    return after;
  }

  private pause(before: Stretch, scope: Scope): Stretch {
    const after = newStretch(scope.line, before.loops);
    this.hasBarrier = true;
    before.end = (t) => {
      t.next = after;
      return null;
    };
    return after;
  }

  private announceBlock(stretch: Stretch, block: Block): void {
    for (const observer of this.machine.observers.filter((it) => "enterBlock" in it)) {
      append(stretch, (t) => observer.enterBlock?.(t.item, block));
    }
  }

  private announceLine(stretch: Stretch, line: number, scope: Scope): void {
    const observers = this.machine.observers.filter((observer) => "line" in observer);
    if (observers.length === 0 || line === 0) {
      return;
    }
    append(stretch, (t) => {
      if (t.line !== line) {
        t.line = line;
        for (const observer of observers) {
          observer.line?.(t.item, line, () => variablesOf(t, scope));
        }
      }
    });
  }
}
