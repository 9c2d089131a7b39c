// What is known of a function before it runs: its loops, its choices and its arithmetic.
import { sizeOf } from "../../ir/layout";
import type { Block, Instruction, Module, Routine, Type } from "../../ir/module";
import { type Work, workOf } from "./work";

/** A block: a run of instructions with no branch but at its end. */
export interface Stretch {
  block: Block;
  /** Clang keeps a function's blocks in the order of the source. */
  position: number;
  /** If a loop begins here: the position of its last block. */
  loopEnd: number;
  ways: Stretch[];
  /** If it ends in a choice. */
  branch: Instruction | null;
  work: Work;
}

/**
 * A jump back makes a loop of all the blocks in between. So the code before a `break` is inside
 * its loop, as it is to the reader. Where `goto` makes two loops overlap, the first holds both.
 */
function markLoops(stretches: Stretch[]): void {
  for (const { position, ways } of stretches) {
    for (const head of ways.filter((way) => way.position <= position)) {
      for (const around of stretches.slice(0, head.position + 1)) {
        around.loopEnd = around.loopEnd >= head.position ? position : around.loopEnd;
      }
    }
  }
}

function stretchesOf({ blocks }: Routine, module: Module): Stretch[] {
  const stretches = blocks.map((block, position): Stretch => {
    const work = workOf(block.instructions, module);
    return { block, position, loopEnd: position, ways: [], branch: null, work };
  });
  const byName = new Map(stretches.map((stretch) => [stretch.block.name, stretch]));
  for (const stretch of stretches) {
    const terminator = stretch.block.instructions.at(-1) as Instruction;
    stretch.ways = terminator.blocks.map((name) => byName.get(name) as Stretch);
    stretch.branch = stretch.ways.length > 1 ? terminator : null;
  }
  markLoops(stretches);
  return stretches;
}

const entries = new WeakMap<Block, Stretch>();

/** The start of the function whose first block is `block`. */
export function entryOf(block: Block, module: Module): Stretch {
  let entry = entries.get(block);
  if (entry === undefined) {
    const routine = [...module.routines.values()].find(({ blocks }) => blocks[0] === block);
    [entry] = stretchesOf(routine as Routine, module) as [Stretch];
    entries.set(block, entry);
  }
  return entry;
}

/** Of the private arrays that a work-item holds at once, in its deepest call. */
export function arrayBytesOf(module: Module, name: string, callers: string[] = []): number {
  const code = module.routines.get(name)?.blocks.flatMap((block) => block.instructions) ?? [];
  const own = code.map(({ opcode, pointee }) =>
    opcode === "alloca" && pointee && holdsArray(pointee) ? sizeOf(pointee) : 0,
  );
  const callees = [...new Set(code.flatMap(({ callee }) => callee ?? []))]
    .filter((callee) => !callers.includes(callee))
    .map((callee) => arrayBytesOf(module, callee, [...callers, name]));
  return own.reduce((sum, bytes) => sum + bytes, Math.max(0, ...callees));
}

function holdsArray(type: Type): boolean {
  return type.kind === "array" || (type.kind === "struct" && type.fields.some(holdsArray));
}
