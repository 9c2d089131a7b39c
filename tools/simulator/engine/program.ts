// Turns a kernel, and every function that it can reach, into stretches of steps.
import { Refusal } from "../base/refusal";
import { sizeOf } from "../ir/layout";
import type { Block, Instruction, Module, Routine } from "../ir/module";
import { builtinName } from "../ir/names";
import { isAtomic } from "./calls/atomics";
import { builtinStep } from "./calls/builtins";
import { amongOf } from "./calls/collectives";
import { enqueuedBy } from "./calls/enqueue";
import { addLoops } from "./loops";
import type { Machine } from "./machine";
import type { Registers } from "./registers";
import { Scope } from "./scope";
import { variablesOf } from "./shown";
import { castStep } from "./steps/casts";
import { comparisonStep } from "./steps/comparisons";
import { type Code, enter, type Starts, terminate } from "./steps/control";
import { floatStep } from "./steps/floats";
import { integerStep } from "./steps/integers";
import { laneStep } from "./steps/lanes";
import { memorySteps } from "./steps/memory";
import { oddWidthStep } from "./steps/odd-widths";
import { follower } from "./steps/unset";
import type { Loop, Step, Stretch } from "./thread";
import { move, nothing, shapeOf } from "./values";

/** Why a work-item of the kernel, or of a child, may have to pause. */
interface Pauses {
  barrier: boolean;
  subGroup: boolean;
  atomic: boolean;
}

function newStretch(block: Block | null, line: number, loops: Loop[] = []): Stretch {
  const [steps, followers, end] = [[], [], () => null];
  return { block, steps, followers, onward: null, end, cost: 1, ranAt: 0, loops, line, order: 0 };
}

function append(stretch: Stretch, step: Step, follow = nothing): void {
  stretch.steps.push(step);
  stretch.followers.push(follow);
}

function stepsFor(instruction: Instruction, scope: Scope): Step[] {
  const { opcode } = instruction;
  const step =
    oddWidthStep(instruction, scope) ??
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

function announceLine(stretch: Stretch, line: number, scope: Scope): void {
  if (scope.machine.tellsLines && line !== 0) {
    append(stretch, (t) => {
      for (const observer of t.line === line ? [] : scope.machine.observers) {
        observer.line?.(t.item, line, () => variablesOf(t, scope));
      }
      t.line = line;
    });
  }
}

export class Program {
  readonly pauses: Pauses = { barrier: false, subGroup: false, atomic: false };
  /** The functions that hold the blocks which are enqueued. */
  private readonly blocks = new Set<string>();
  private stretches = 0;
  private counters = 0;
  /** Null while a routine is being translated. */
  private readonly codes = new Map<Routine, Code | null>();

  constructor(
    private readonly module: Module,
    private readonly machine: Machine,
    private readonly registers: Registers,
  ) {}

  /** A child may enqueue its own block again, which is no recursion, so each is done apart. */
  familyOf(kernel: Routine): Code {
    const code = this.codeOf(kernel);
    for (const name of this.blocks) {
      this.blockCalled(name);
    }
    return code;
  }

  blockCalled(name: string): Code {
    return this.codeOf(this.module.routines.get(name) as Routine);
  }

  private codeOf(routine: Routine, line = 0): Code {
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
      starts.set(block.name, { block, stretch: newStretch(block, line ?? routine.place.line) });
    }
    const entry = [...starts.values()][0]?.stretch ?? scope.refuse("a function with no body");
    const meetings = new Set(routine.blocks.filter((block) => this.meetIn(block)));
    const returned = scope.temporary(routine.returns);
    const code = { scope, entry, returned, meets: meetings.size > 0 };
    const count = addLoops(starts, meetings, scope, () => this.counters++);
    for (const { block, stretch } of starts.values()) {
      terminate(this.fill(stretch, block, scope), block, starts, count, code);
    }
    return code;
  }

  private meetIn({ instructions }: Block): boolean {
    return instructions.some(({ callee = "", place }) => {
      const routine = this.module.routines.get(callee);
      return routine ? this.codeOf(routine, place.line).meets : amongOf(builtinName(callee));
    });
  }

  /** Gives the block's last stretch. */
  private fill(first: Stretch, block: Block, scope: Scope): Stretch {
    let stretch = Object.assign(first, { order: ++this.stretches });
    for (const instruction of block.instructions) {
      scope.line = instruction.place.line || scope.line;
      announceLine(stretch, instruction.place.line, scope);
      const callee = this.module.routines.get(instruction.callee ?? "");
      if (callee) {
        stretch = this.call(stretch, instruction, scope, this.codeOf(callee, scope.line));
      } else if (instruction.opcode !== "phi" && instruction !== block.instructions.at(-1)) {
        stretch = this.add(stretch, instruction, scope);
      }
    }
    return stretch;
  }

  /** Gives the stretch that the next instruction goes in. */
  private add(before: Stretch, instruction: Instruction, scope: Scope): Stretch {
    const isCall = instruction.opcode === "call";
    const stretch = isCall && isAtomic(instruction) ? this.pause(before, "atomic", scope) : before;
    const steps = scope.isFolded(instruction) ? [] : stepsFor(instruction, scope);
    for (const [index, step] of steps.entries()) {
      append(stretch, step, index === 0 ? follower(instruction, scope) : nothing);
    }
    stretch.cost += costOf(instruction, scope);
    const block = enqueuedBy(instruction);
    if (block) {
      this.blocks.add(block);
    }
    const among = isCall && amongOf(builtinName(instruction.callee ?? ""));
    return among ? this.pause(stretch, among === "group" ? "barrier" : "subGroup", scope) : stretch;
  }

  private after({ loops }: Stretch, scope: Scope): Stretch {
    return Object.assign(newStretch(null, scope.line, loops), { order: ++this.stretches });
  }

  private call(before: Stretch, call: Instruction, scope: Scope, callee: Code): Stretch {
    const after = this.after(before, scope);
    before.end = enter(call, scope, callee, after);
    before.cost += 2 + call.operands.length;
    if (call.result !== null) {
      const { slot, words } = scope.result(call);
      append(after, move(slot, callee.returned.slot, words));
    }
    return after;
  }

  private pause(before: Stretch, reason: keyof Pauses, scope: Scope): Stretch {
    const after = this.after(before, scope);
    this.pauses[reason] = true;
    before.end = (t) => {
      if (reason === "atomic" && !this.machine.interleaved) {
        return after;
      }
      t.next = after;
      return null;
    };
    return after;
  }
}
