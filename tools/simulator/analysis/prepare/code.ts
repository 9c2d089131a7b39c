// What can be known about a kernel before it runs: its loops, its choices and its arithmetic.
//
// The inspector counts after its prepare.cpp has put variables in registers, unrolled the loops
// that have a pragma, and dropped what is constant or repeated. The simulator runs the code as
// Clang wrote it. So this works out what those passes would leave, and lanes follow that.
import type { Block, Instruction, Module, Place, Routine } from "../../ir/module";
import { componentAccessesOf } from "./components";
import { Flow, graphOf, type Loop, type Node, terminatorOf } from "./flow";
import { splitOneLoop } from "./nest";
import { plansFor, unroll } from "./unroll";
import { Values } from "./values";
import { plainVariablesOf } from "./variables";
import { isModelled, noWork, readsConstant, type Work, workOf } from "./work";

/** An instruction that may make a request or a call. Each unrolled copy of it has its own. */
export interface Operation {
  /** They count up through a stretch. */
  id: number;
  place: Place;
  readsConstant: boolean;
  /** In a store to some components of a vector: the store of the next one. */
  next: Operation | null;
}

/** A run of instructions with no branch but at its end. */
export interface Stretch extends Work {
  block: Block;
  /** The first stretches of the loops around it, from the outside in. */
  loops: Stretch[];
  ways: Stretch[];
  /** If it ends in a choice. */
  branch: Operation | null;
  operations: Map<Instruction, Operation>;
}

/** The block that a work-item reports on going this way. */
function destinationOf({ block, ways: [next] }: Stretch): Block {
  return block.name === "" && next ? destinationOf(next) : block;
}

function comesBefore(a: Place, b: Place): boolean {
  return a.line > 0 && (a.line - b.line || a.column - b.column) < 0;
}

/** The code before a `break` never comes round again, but to the reader it is inside the loop. */
function isInside(node: Node, { header, nodes, source }: Loop, flow: Flow): boolean {
  const { place } = terminatorOf(node);
  const isWrittenInside =
    source !== undefined && comesBefore(source.start, place) && comesBefore(place, source.end);
  return nodes.has(node) || (isWrittenInside && flow.dominates(header, node));
}

/** Leaves one way out of each node whose condition is a constant. */
function makeChoices({ conditions }: Values): void {
  for (const [node, { known }] of conditions) {
    if (known !== undefined) {
      const { opcode, operands } = terminatorOf(node);
      const matches = operands.map((label) => (label.kind === "bits" ? label.bits : 0n) === known);
      const way = opcode === "br" ? Number(known === 0n) : Math.max(matches.indexOf(true, 1), 0);
      node.ways = node.ways.slice(way, way + 1);
    }
  }
}

export class Code {
  private readonly routines = new Map<Block, Routine>();
  private readonly entries = new Map<Block, Stretch>();
  private readonly asWritten = new Map<Block, Stretch>();
  private readonly components = new Map<Instruction, number>();
  private operations = 0;

  constructor(private readonly module: Module) {
    for (const routine of module.routines.values()) {
      for (const block of routine.blocks) {
        this.routines.set(block, routine);
        componentAccessesOf(block).forEach((count, access) => this.components.set(access, count));
      }
    }
  }

  /** Where a lane goes from `last` on its way to `block`. With null, it begins a function. */
  stretchOf(block: Block, last: Stretch | null): Stretch {
    for (const way of last?.ways ?? []) {
      if (destinationOf(way) === block) {
        return way;
      }
    }
    // After a fault, such as a store that was dropped, a lane can take a way that was ruled out.
    const known = last === null ? this.entries : this.asWritten;
    if (!known.has(block)) {
      const stretches = this.prepare(this.routines.get(block) as Routine, last === null);
      for (const stretch of last === null ? stretches.slice(0, 1) : stretches) {
        known.set(stretch.block, stretch);
      }
    }
    return known.get(block) as Stretch;
  }

  private prepare(routine: Routine, simplifies: boolean): Stretch[] {
    const entry = graphOf(routine);
    const variables = plainVariablesOf(routine);
    const analyse = (): [Flow, Values] => {
      const flow = new Flow(entry);
      return [flow, new Values(this.module, flow, variables)];
    };
    let analysis = analyse();
    if (simplifies) {
      while (splitOneLoop(...analysis)) {
        analysis = analyse();
      }
      for (let plans = plansFor(...analysis); plans.length > 0; plans = plansFor(...analysis)) {
        plans.forEach(unroll);
        analysis = analyse();
      }
      makeChoices(analysis[1]);
      analysis = analyse();
    }
    return this.stretchesOf(...analysis);
  }

  private operationOf(instruction: Instruction, parts = 1): Operation {
    const id = this.operations++;
    const next = parts > 1 ? this.operationOf(instruction, parts - 1) : null;
    return { id, place: instruction.place, readsConstant: readsConstant(instruction), next };
  }

  private blankStretch(node: Node): Stretch {
    const { block } = node;
    const operations = new Map(
      block.instructions
        .filter((step) => /^(load|store|call)$/.test(step.opcode) && isModelled(step, this.module))
        .map((step) => [step, this.operationOf(step, this.components.get(step))]),
    );
    const branch = node.ways.length > 1 ? this.operationOf(terminatorOf(node)) : null;
    return { ...noWork(), block, loops: [], ways: [], branch, operations };
  }

  private stretchesOf(flow: Flow, values: Values): Stretch[] {
    const stretches = new Map(flow.nodes.map((node) => [node, this.blankStretch(node)]));
    const stretchOf = (node: Node) => stretches.get(node) as Stretch;
    for (const [node, stretch] of stretches) {
      const loops = flow.loops.filter((loop) => isInside(node, loop, flow));
      stretch.loops = loops.map(({ header }) => stretchOf(header));
      stretch.ways = node.ways.map(stretchOf);
    }
    for (const { node, instruction } of values.needed()) {
      if (node !== null && instruction !== null) {
        const stretch = stretchOf(node);
        const work = workOf(instruction, this.module);
        stretch.steps += this.components.get(instruction) ?? work.steps;
        stretch.floatOperations += work.floatOperations;
        stretch.integerOperations += work.integerOperations;
      }
    }
    return [...stretches.values()];
  }
}
