// LLVM makes two loops of a `while` whose `continue` skips the change of a variable. The inner one
// holds the turns that skip it, so lanes wait for each other until all have made the change.
import { type Flow, hasCall, type Loop, type Node, terminatorOf } from "./flow";
import type { Value } from "./simplify";
import type { Values } from "./values";

/** With more, LLVM leaves the loop alone. */
const mostLatches = 7;

/** It only jumps to `header`. Its block has no name, since it is none of the function's. */
function outerHeader(header: Node): Node {
  const jump = { ...terminatorOf(header), opcode: "br", operands: [], blocks: [], loop: undefined };
  return { block: { name: "", instructions: [jump] }, ways: [header], isUnrolled: false };
}

function split({ header, nodes, latches }: Loop, flow: Flow, needed: Value[]): boolean {
  if (latches.length < 2 || latches.length > mostLatches || hasCall(nodes)) {
    return false;
  }
  const sources = flow.sourcesOf(header);
  const variables = needed.filter(({ node, instruction }) => node === header && !instruction);
  for (const variable of variables) {
    const changing = sources.filter((_, i) => variable.operands[i] !== variable);
    if (changing.length < sources.length && changing.some((source) => nodes.has(source))) {
      const outer = outerHeader(header);
      for (const source of changing) {
        source.ways = source.ways.map((way) => (way === header ? outer : way));
      }
      return true;
    }
  }
  return false;
}

/** Returns true if it has split a loop. */
export function splitOneLoop(flow: Flow, values: Values): boolean {
  const needed = [...values.needed()].sort((a, b) => b.id - a.id);
  return flow.loops.some((loop) => split(loop, flow, needed));
}
