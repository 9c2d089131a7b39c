// Unrolls the loops that have a pragma, by the rules of the inspector's compiler, LLVM 14.
import { type Flow, hasCall, type Loop, type Node, terminatorOf } from "./flow";
import { fold, type Known } from "./fold";
import type { Value } from "./simplify";
import type { Values } from "./values";

/** The most instructions that LLVM makes of one loop. */
const largestUnrolled = 16 * 1024;

/** `node` leaves the loop the `turns`th time that it runs. */
interface Exit {
  node: Node;
  turns: number;
}

export interface Plan {
  loop: Loop;
  copies: number;
  exit: Exit | null;
}

type Numbers = Map<Value, Known | undefined>;

function isIn({ node }: Value, nodes: Set<Node>): boolean {
  return node !== null && nodes.has(node);
}

function evaluate(value: Value, known: Numbers, loop: Loop): Known | undefined {
  const { instruction, operands } = value;
  if (instruction === null || !isIn(value, loop.nodes) || known.has(value)) {
    return value.known ?? known.get(value);
  }
  const parts = operands.map((operand) => evaluate(operand, known, loop));
  known.set(value, fold(instruction, parts));
  return known.get(value);
}

/** The variables that change from turn to turn, and that `condition` depends on. */
function countersOf(condition: Value, loop: Loop): Value[] {
  const reached = new Set([condition]);
  for (const value of reached) {
    for (const operand of isIn(value, loop.nodes) ? value.operands : []) {
      reached.add(operand);
    }
  }
  return [...reached].filter(({ node, instruction }) => node === loop.header && !instruction);
}

/** Runs the loop's test with the numbers that are known. Null if they do not decide it. */
function exitAt(node: Node, condition: Value, loop: Loop, flow: Flow): Exit | null {
  const counters = countersOf(condition, loop);
  const sources = flow.sourcesOf(loop.header);
  let known: Numbers = new Map();
  for (let turns = 1; turns <= largestUnrolled; turns++) {
    const isWayIn = sources.map((source) => loop.nodes.has(source) === turns > 1);
    const next = counters.map((counter): [Value, Known | undefined] => {
      const [value, ...others] = counter.operands.filter((_, i) => isWayIn[i]);
      const agree = value !== undefined && others.every((other) => other === value);
      return [counter, agree ? evaluate(value, known, loop) : undefined];
    });
    known = new Map(next);
    const holds = evaluate(condition, known, loop);
    const way = holds === undefined ? undefined : node.ways[holds === 0n ? 1 : 0];
    if (way === undefined || !loop.nodes.has(way)) {
      return way ? { node, turns } : null;
    }
  }
  return null;
}

function firstExit(loop: Loop, flow: Flow, values: Values): Exit | null {
  const exits = [...loop.nodes].flatMap((node) => {
    const condition = values.conditions.get(node);
    const canLeave =
      terminatorOf(node).opcode === "br" &&
      node.ways.some((way) => !loop.nodes.has(way)) &&
      loop.latches.every((latch) => flow.dominates(node, latch));
    return (condition && canLeave ? exitAt(node, condition, loop, flow) : null) ?? [];
  });
  return exits.sort((a, b) => a.turns - b.turns)[0] ?? null;
}

function planFor(loop: Loop, flow: Flow, values: Values, needed: Value[]): Plan | null {
  const { count = 0, unroll = false } = loop.source ?? {};
  if (loop.header.isUnrolled || (!unroll && count < 2)) {
    return null;
  }
  const size = needed.filter((each) => each.instruction && isIn(each, loop.nodes)).length;
  const exit = firstExit(loop, flow, values);
  const turns = exit?.turns ?? Infinity;
  const takesCount = count > 1 && (turns % count === 0 || !hasCall(loop.nodes));
  const copies = takesCount ? Math.min(count, turns) : turns;
  return copies * size < largestUnrolled ? { loop, copies, exit } : null;
}

/** The innermost loops that can be unrolled now. Unrolling them may let others follow. */
export function plansFor(flow: Flow, values: Values): Plan[] {
  const needed = [...values.needed()];
  const plans = flow.loops.flatMap((loop) => planFor(loop, flow, values, needed) ?? []);
  return plans.filter(
    (plan) => !plans.some((other) => other !== plan && plan.loop.nodes.has(other.loop.header)),
  );
}

export function unroll({ loop, copies, exit }: Plan): void {
  const originals = new Map([...loop.nodes].map((node) => [node, node.ways]));
  const turns = Array.from(
    { length: copies },
    (_, turn) => new Map([...loop.nodes].map((node) => [node, turn === 0 ? node : { ...node }])),
  );
  const isWhole = copies === exit?.turns;
  turns.forEach((copyOf, turn) => {
    const nextHeader = turns[turn + 1]?.get(loop.header) ?? (isWhole ? [] : loop.header);
    const mayLeave = turn === ((exit?.turns ?? 0) - 1) % copies;
    const isTaken = (way: Node) => (loop.nodes.has(way) ? !(mayLeave && isWhole) : mayLeave);
    for (const [node, copy] of copyOf) {
      copy.ways = (originals.get(node) ?? [])
        .filter((way) => node !== exit?.node || isTaken(way))
        .flatMap((way) => (way === loop.header ? nextHeader : (copyOf.get(way) ?? way)));
    }
  });
  loop.header.isUnrolled = true;
}
