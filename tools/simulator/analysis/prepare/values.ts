// Gives each value of a function a number, so that what is constant, repeated or unused shows.
// That is what LLVM's mem2reg and EarlyCSE do for the inspector.
import type { Instruction, Module, Operand, Type } from "../../ir/module";
import { type Flow, type Node, terminatorOf } from "./flow";
import { fold, type Known, knownOf } from "./fold";
import { commutative, simplify, type Value } from "./simplify";
import { pointerOf } from "./variables";
import { onlyComputes, spaceOf } from "./work";

/** What holds at one point of a node. */
interface State {
  variables: Map<string, Value>;
  /** Changes whenever private memory may have. */
  generation: number;
}

/** `a > b` is the same as `b < a`. */
function keyOf(instruction: Instruction, operands: Value[]): string {
  const { opcode, predicate = "", callee, type, pointee, indices } = instruction;
  const ids = operands.map((operand) => operand.id);
  if (commutative.test(opcode) || /eq|ne/.test(predicate)) {
    ids.sort((a, b) => a - b);
  } else if (predicate.includes("g")) {
    ids.reverse();
  }
  return JSON.stringify([opcode, ids, predicate.replace("g", "l"), callee, type, pointee, indices]);
}

export class Values {
  /** For each node that ends in a choice, what decides it. */
  readonly conditions = new Map<Node, Value>();
  /** Those that are there whether or not anything uses them. */
  private readonly effects: Value[] = [];
  private readonly registers = new Map<string, Value>();
  private readonly constants = new Map<string, Value>();
  /** Each entry holds in the nodes that its `from` dominates. */
  private readonly available = new Map<string | Value, { from: Node; value: Value }[]>();
  private readonly ends = new Map<Node, State>();
  private count = 0;

  constructor(
    private readonly module: Module,
    private readonly flow: Flow,
    private readonly plainVariables: Set<string>,
  ) {
    const turning: [Node, string, Value][] = [];
    for (const node of flow.nodes) {
      const state = this.stateAtStart(node, turning);
      for (const instruction of node.block.instructions) {
        const value = this.follow(instruction, node, state);
        if (instruction.result !== null) {
          this.registers.set(instruction.result, value);
        }
      }
      this.ends.set(node, state);
    }
    for (const [node, name, value] of turning) {
      const brought = (source: Node) => this.ends.get(source)?.variables.get(name) ?? value;
      value.operands = flow.sourcesOf(node).map(brought);
    }
  }

  /** The values that a run must compute. */
  needed(): Set<Value> {
    const needed = new Set(this.effects);
    for (const value of needed) {
      value.operands.forEach((operand) => needed.add(operand));
    }
    return needed;
  }

  private make(node: Node | null, instruction: Instruction | null, operands: Value[]): Value {
    return { id: this.count++, node, instruction, operands };
  }

  private constant(key: string, facts: Partial<Value> = {}): Value {
    const value = this.constants.get(key) ?? { ...this.make(null, null, []), ...facts };
    this.constants.set(key, value);
    return value;
  }

  private number(type: Type, known: Known): Value {
    const key = JSON.stringify(type) + (Object.is(known, -0) ? "-0" : String(known));
    const isScalar = type.kind === "int" || type.kind === "float";
    return this.constant(key, isScalar ? { known } : { inEachComponent: known });
  }

  private find(key: string | Value, node: Node): Value | undefined {
    return this.available.get(key)?.find(({ from }) => this.flow.dominates(from, node))?.value;
  }

  private offer(key: string | Value, from: Node, value: Value): Value {
    this.available.set(key, [{ from, value }, ...(this.available.get(key) ?? [])]);
    return value;
  }

  private read(operand: Operand, node: Node): Value {
    if (operand.kind === "register") {
      const value = this.registers.get(operand.name) ?? this.make(this.flow.entry, null, []);
      this.registers.set(operand.name, value); // A parameter is first met here.
      return this.find(value, node) ?? value;
    }
    const known = knownOf(operand);
    const asText = (_: string, part: unknown) => (typeof part === "bigint" ? String(part) : part);
    return known === undefined
      ? this.constant(JSON.stringify(operand, asText))
      : this.number(operand.type, known);
  }

  private meet(node: Node, values: Value[]): Value {
    const [first] = values;
    const agree = first !== undefined && values.every((value) => value === first);
    return agree ? first : this.make(node, null, values);
  }

  /** Adds to `turning` the variables that a jump back to `node` may change. */
  private stateAtStart(node: Node, turning: [Node, string, Value][]): State {
    const sources = this.flow.sourcesOf(node);
    const before = sources.flatMap((source) => this.ends.get(source) ?? []);
    const [source] = sources;
    if (source !== undefined && sources.length === 1 && before[0] !== undefined) {
      this.learnCondition(source, node);
      return { variables: new Map(before[0].variables), generation: before[0].generation };
    }
    const changed = before.length < sources.length ? this.storedAround(node) : new Set();
    const variables = new Map<string, Value>();
    for (const name of before[0]?.variables.keys() ?? []) {
      const values = before.flatMap((state) => state.variables.get(name) ?? []);
      const value = changed.has(name) ? this.make(node, null, []) : this.meet(node, values);
      if (changed.has(name)) {
        turning.push([node, name, value]);
      }
      if (values.length === before.length) {
        variables.set(name, value);
      }
    }
    return { variables, generation: this.count++ };
  }

  /** A jump back into the middle of a loop may come from anywhere. */
  private storedAround(node: Node): Set<string | undefined> {
    const loop = this.flow.loops.find(({ header }) => header === node);
    const unseen = this.flow.sourcesOf(node).filter((source) => !this.ends.has(source));
    const nodes = loop?.latches.length === unseen.length ? [...loop.nodes] : this.flow.nodes;
    const instructions = nodes.flatMap(({ block }) => block.instructions);
    return new Set(instructions.filter(({ opcode }) => opcode === "store").map(pointerOf));
  }

  /** Behind `if (c)`, `c` is true. */
  private learnCondition(source: Node, node: Node): void {
    const condition = this.conditions.get(source);
    if (condition?.node && terminatorOf(source).opcode === "br") {
      const holds = BigInt(source.ways[0] === node);
      this.offer(condition, node, this.number({ kind: "int", bits: 1 }, holds));
    }
  }

  private follow(instruction: Instruction, node: Node, state: State): Value {
    if (instruction.opcode === "phi") {
      const { operands, blocks } = instruction;
      const brought = (source: Node) =>
        this.read(operands[blocks.indexOf(source.block.name)] as Operand, source);
      return this.meet(node, this.flow.sourcesOf(node).map(brought));
    }
    const operands = instruction.operands.map((operand) => this.read(operand, node));
    if (instruction.opcode === "load" || instruction.opcode === "store") {
      return this.followAccess(instruction, operands, node, state);
    }
    if (onlyComputes(instruction, this.module)) {
      return this.compute(instruction, operands, node);
    }
    const value = this.make(node, instruction, operands);
    if (instruction.blocks.length > 1) {
      if (node.ways.length < 2 || operands[0] === undefined) {
        return value; // The choice has been made.
      }
      this.conditions.set(node, operands[0]);
    }
    state.generation = instruction.opcode === "call" ? value.id : state.generation;
    this.effects.push(value);
    return value;
  }

  private compute(instruction: Instruction, operands: Value[], node: Node): Value {
    const known = operands.map((operand) => operand.known);
    const simpler = fold(instruction, known) ?? simplify(instruction, operands);
    if (simpler !== undefined) {
      return typeof simpler === "object" ? simpler : this.number(instruction.type, simpler);
    }
    const key = keyOf(instruction, operands);
    const isBuiltin = instruction.callee?.startsWith("llvm.") === false;
    if (!isBuiltin && operands.every((operand) => operand.node === null)) {
      return this.constant(key);
    }
    return this.find(key, node) ?? this.offer(key, node, this.make(node, instruction, operands));
  }

  private followAccess(access: Instruction, operands: Value[], node: Node, state: State): Value {
    const value = this.make(node, access, operands);
    const stored = access.opcode === "store" ? operands[0] : undefined;
    const name = pointerOf(access) ?? "";
    if (this.plainVariables.has(name)) {
      const held = stored ?? state.variables.get(name) ?? value;
      state.variables.set(name, held);
      return held;
    }
    // Only a private scalar is remembered. Every other access stays where it was written.
    const type = stored ? access.operands[0]?.type : access.type;
    const isScalar = spaceOf(access) === "private" && type?.kind !== "vector";
    if (stored || !isScalar) {
      state.generation = value.id;
      this.effects.push(value);
    }
    const key = JSON.stringify([state.generation, operands.at(-1)?.id, type]);
    return isScalar ? (this.find(key, node) ?? this.offer(key, node, stored ?? value)) : value;
  }
}
