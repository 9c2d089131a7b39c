// A function's control flow: the order of its blocks, which lie before which, and its loops.
import type { Block, Instruction, Routine } from "../../ir/module";

/** A block, or one copy of it in an unrolled loop. */
export interface Node {
  block: Block;
  /** In the terminator's order, less the ways that are never taken. */
  ways: Node[];
  /** It begins a loop that has been unrolled in part. */
  isUnrolled: boolean;
}

export interface Loop {
  header: Node;
  nodes: Set<Node>;
  /** The nodes that go back to the header. */
  latches: Node[];
  /** Its span in the source and its pragma. A loop that `goto` makes has none. */
  source: Instruction["loop"];
}

export function terminatorOf({ block }: Node): Instruction {
  return block.instructions.at(-1) as Instruction;
}

/** To LLVM any call may hold a barrier, so it is careful with a loop that has one. */
export function hasCall(nodes: Set<Node>): boolean {
  const instructions = [...nodes].flatMap(({ block }) => block.instructions);
  return instructions.some(({ callee }) => callee !== undefined && !callee.startsWith("llvm."));
}

/** Returns the first node of a new graph. */
export function graphOf(routine: Routine): Node {
  const nodes = new Map<string, Node>(
    routine.blocks.map((block) => [block.name, { block, ways: [], isUnrolled: false }]),
  );
  for (const node of nodes.values()) {
    node.ways = terminatorOf(node).blocks.map((name) => nodes.get(name) as Node);
  }
  return nodes.values().next().value as Node;
}

/** Each node after all that lead to it, apart from jumps back. */
function inOrder(entry: Node): Node[] {
  const finished: Node[] = [];
  const seen = new Set([entry]);
  const path = [entry];
  for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
    const next = node.ways.find((way) => !seen.has(way));
    if (next === undefined) {
      finished.push(node);
      path.pop();
    } else {
      seen.add(next);
      path.push(next);
    }
  }
  return finished.reverse();
}

interface Position {
  node: Node;
  rank: number;
  sources: Node[];
  /** The last node that every path to this one passes. */
  dominator: Position | null;
  /** It dominates the nodes whose `first` is from its own up to `end`. */
  first: number;
  end: number;
}

function commonDominator(a: Position, b: Position): Position {
  while (a !== b) {
    [a, b] = a.rank > b.rank ? [a.dominator ?? b, b] : [a, b.dominator ?? a];
  }
  return a;
}

/** What can be reached from `entry`, as the graph is now. */
export class Flow {
  readonly nodes: Node[];
  /** Outer loops come before those inside them. */
  readonly loops: Loop[];
  private readonly positions = new Map<Node, Position>();

  constructor(readonly entry: Node) {
    this.nodes = inOrder(entry);
    this.nodes.forEach((node, rank) => {
      this.positions.set(node, { node, rank, sources: [], dominator: null, first: 0, end: 1 });
    });
    for (const node of this.nodes) {
      for (const way of node.ways) {
        this.at(way).sources.push(node);
      }
    }
    this.findDominators();
    this.numberDominatorTree();
    this.loops = this.nodes.flatMap((node) => this.loopFrom(node) ?? []);
  }

  /** The nodes that jump to `node`. */
  sourcesOf(node: Node): Node[] {
    return this.at(node).sources;
  }

  /** True if every path to `later` passes `earlier`, or they are the same. */
  dominates(earlier: Node, later: Node): boolean {
    const { first, end } = this.at(earlier);
    return first <= this.at(later).first && this.at(later).first < end;
  }

  private at(node: Node): Position {
    return this.positions.get(node) as Position;
  }

  /** The iteration of Cooper, Harvey and Kennedy. */
  private findDominators(): void {
    const [, ...others] = this.positions.values();
    for (let changed = true; changed; ) {
      changed = false;
      for (const position of others) {
        const dominator = position.sources
          .map((source) => this.at(source))
          .filter((source) => source.rank === 0 || source.dominator !== null)
          .reduce(commonDominator);
        changed ||= dominator !== position.dominator;
        position.dominator = dominator;
      }
    }
  }

  private numberDominatorTree(): void {
    const positions = [...this.positions.values()];
    for (const position of [...positions].reverse()) {
      if (position.dominator !== null) {
        position.first = position.dominator.end; // For now, counted from its dominator's.
        position.dominator.end += position.end;
      }
    }
    for (const position of positions) {
      position.first += position.dominator?.first ?? 0;
      position.end += position.first;
    }
  }

  private loopFrom(header: Node): Loop | null {
    const latches = this.sourcesOf(header).filter((source) => this.dominates(header, source));
    if (latches.length === 0) {
      return null;
    }
    const nodes = new Set([header, ...latches]);
    for (const node of nodes) {
      for (const source of node === header ? [] : this.sourcesOf(node)) {
        nodes.add(source);
      }
    }
    const source = latches.map((latch) => terminatorOf(latch).loop).find(Boolean);
    return { header, nodes, latches, source };
  }
}
