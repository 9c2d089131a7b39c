// The loops of a routine, and which of its variables decide whether one ends.
import { pureBuiltin } from "../builtins/pure";
import type { Block, Instruction, Operand, Routine } from "../ir/module";
import type { Scope } from "./scope";
import type { Counting, Starts } from "./steps/control";
import type { Loop, Step, Stretch } from "./thread";
import { shapeOf } from "./values";

interface Cycle {
  line: number;
  head: string;
  /** The blocks that go back to the head. */
  latches: Set<string>;
  blocks: Map<string, Block>;
}

function successors(block: Block | undefined): string[] {
  return block?.instructions.at(-1)?.blocks ?? [];
}

function reachable(starts: string[], next: (name: string) => string[]): Set<string> {
  const reached = new Set(starts);
  for (const name of reached) {
    next(name).forEach((other) => reached.add(other));
  }
  return reached;
}

/** The blocks on a way from `head` to `latch`. A `goto` that leads back need not make a loop. */
function between(head: string, latch: string, { blocks }: Routine): Block[] {
  const byName = new Map(blocks.map((block) => [block.name, block]));
  const before = (name: string) =>
    blocks.filter((block) => successors(block).includes(name)).map((block) => block.name);
  const fromHead = reachable([head], (name) => successors(byName.get(name)));
  const toLatch = reachable([latch], (name) => (name === head ? [] : before(name)));
  return blocks.filter(({ name }) => fromHead.has(name) && toLatch.has(name));
}

/** From the outermost. Clang keeps the blocks of a `for`, a `while` or a `do` together. */
function cyclesOf(routine: Routine): Cycle[] {
  const cycles = new Map<string, Cycle>();
  const earlier = new Map<string, number>();
  for (const [index, latch] of routine.blocks.entries()) {
    earlier.set(latch.name, index);
    const { loop, place } = latch.instructions.at(-1) ?? {};
    for (const head of successors(latch).filter((name) => earlier.has(name))) {
      const inside = loop
        ? routine.blocks.slice(earlier.get(head), index + 1)
        : between(head, latch.name, routine);
      const key = loop ? head : `${head} ${latch.name}`;
      const latches = new Set(cycles.get(key)?.latches).add(latch.name);
      const blocks = new Map(inside.map((block) => [block.name, block]));
      cycles.set(key, { line: (loop?.start ?? place)?.line ?? 0, head, latches, blocks });
    }
  }
  const loops = [...cycles.values()].filter(({ head, blocks }) => blocks.has(head));
  return loops.sort((a, b) => b.blocks.size - a.blocks.size);
}

/** The blocks whose branches decide whether, or how often, a turn of the loop comes to `target`. */
function controllers(target: string, { head, blocks }: Cycle): Block[] {
  const isEnd = (name: string) => name === head || !blocks.has(name);
  const onward = (name: string) => (isEnd(name) ? [] : successors(blocks.get(name)));
  return [...blocks.values()].filter((block) => {
    const avoiding = reachable(successors(block), (name) => (name === target ? [] : onward(name)));
    return target !== head && avoiding.has(target) && [...avoiding].some(isEnd);
  });
}

/** Such as `i >= 0`, where `i` has no sign. */
function isForegone({ predicate = "", operands }: Instruction): boolean {
  const isZero = (operand?: Operand) => operand?.kind === "bits" && operand.bits === 0n;
  return isZero(operands[{ uge: 1, ult: 1, ule: 0, ugt: 0 }[predicate] ?? -1]);
}

/** A function of the program's own may have any name, but Clang does not mangle that. */
const asksPlace = /^_Z\d+get_(global|local|group|num|work|sub_group)_/;

function dependsOnMore({ opcode, callee }: Instruction): boolean {
  const isUnknown = callee !== undefined && !asksPlace.test(callee) && !pureBuiltin(callee);
  return opcode === "load" || isUnknown;
}

/** The slots of the variables that decide whether a loop ends. Null if memory or a call may too. */
function decidersOf(cycle: Cycle, scope: Scope): number[] | null {
  const inside = [...cycle.blocks.values()];
  const homes = new Map(inside.flatMap((block) => block.instructions.map((it) => [it, block])));
  const branchOf = (block: Block | undefined) => block?.instructions.at(-1);
  const exits = inside.filter((block) => successors(block).some((to) => !cycle.blocks.has(to)));
  const needed = new Set<Instruction | Block | undefined>(exits.map(branchOf));
  const slots = new Set<number>();
  for (const part of needed) {
    if (part && "instructions" in part) {
      controllers(part.name, cycle).forEach((block) => needed.add(branchOf(block)));
    } else if (part && homes.has(part) && !isForegone(part)) {
      const variable = scope.plainVariable(part);
      if (!variable && dependsOnMore(part)) {
        return null;
      }
      needed.add(homes.get(part));
      part.operands.forEach((operand) => needed.add(scope.flow.definition(operand)));
      for (const name of part.opcode === "phi" ? part.blocks : []) {
        needed.add(branchOf(cycle.blocks.get(name)));
      }
      if (variable && part.opcode === "load") {
        slots.add(variable.slot).add(variable.slot + shapeOf(variable.type).words - 1);
        const users = scope.flow.users(scope.flow.definition(part.operands[0]) as Instruction);
        users.filter(({ opcode }) => opcode === "store").forEach((store) => needed.add(store));
      }
    }
  }
  return [...slots];
}

function countTurn(counter: number, isFirst: boolean): Step {
  return (t) => {
    t.turns[counter] = isFirst ? 0 : (t.turns[counter] as number) + 1;
  };
}

/** Tells each block's stretch its loops. Those that hold one of `meetings` get a counter. */
export function addLoops(
  starts: Starts,
  meetings: Set<Block>,
  scope: Scope,
  newCounter: () => number,
): Counting {
  const stretchOf = (name: string) => starts.get(name)?.stretch as Stretch;
  const counted: (Cycle & { counter: number })[] = [];
  for (const cycle of cyclesOf(scope.routine)) {
    const counter = [...cycle.blocks.values()].some((it) => meetings.has(it)) ? newCounter() : -1;
    const deciders = () => decidersOf(cycle, scope);
    const loop: Loop = { line: cycle.line, head: stretchOf(cycle.head), counter, deciders };
    cycle.blocks.forEach(({ name }) => stretchOf(name).loops.push(loop));
    counted.push(...(counter < 0 ? [] : [{ ...cycle, counter }]));
  }
  return (from, to) =>
    counted.flatMap(({ head, latches, blocks, counter }) => {
      const enters = blocks.has(to) && !blocks.has(from);
      return enters || (to === head && latches.has(from)) ? [countTurn(counter, enters)] : [];
    });
}
