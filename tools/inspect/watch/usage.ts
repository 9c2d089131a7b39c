// What a kernel seems to do with its range and its pointers. It serves only to suggest a launch
// and to show a buffer's elements, so a wrong guess changes no result.
import type { Instruction, Module, Operand, Routine, Type } from "../../simulator/ir/module";
import { builtinName } from "../../simulator/ir/names";

export interface PointerUsage {
  reads: boolean;
  writes: boolean;
  stride: number;
  /** What indexing the pointer steps over. */
  pointee?: Type;
}

function instructionsOf(routine: Routine): Instruction[] {
  return routine.blocks.flatMap((block) => block.instructions);
}

function nameOf(operand?: Operand): string {
  return operand?.kind === "register" ? operand.name : "";
}

/** Those of the kernel, and of all that it calls. */
function reachedFrom(module: Module, kernel: Routine): Instruction[] {
  const reached = new Set([kernel]);
  for (const routine of reached) {
    for (const { callee = "" } of instructionsOf(routine)) {
      reached.add(module.routines.get(callee) ?? kernel);
    }
  }
  return [...reached].flatMap(instructionsOf);
}

/** The highest dimension that the kernel asks about, from 1 to 3. */
export function dimensionsOf(module: Module, kernel: Routine): number {
  let dimensions = 1;
  for (const { callee = "", operands } of reachedFrom(module, kernel)) {
    const [first] = operands;
    if (/get_(global|local|group)_id/.test(callee) && first?.kind === "bits") {
      dimensions = Math.max(dimensions, Math.min(Number(first.bits) + 1, 3));
    }
  }
  return dimensions;
}

export function hasBarrier(module: Module, kernel: Routine): boolean {
  return reachedFrom(module, kernel).some(({ callee = "" }) => builtinName(callee) === "barrier");
}

/** `sources`, and the registers and variables that are computed from them. */
function derivedFrom(sources: string[], instructions: Instruction[]): Set<string> {
  const derived = new Set(sources);
  for (const { opcode, operands, result } of instructions) {
    const names = operands.map(nameOf);
    const target = opcode === "store" ? names.pop() : result;
    if (target && opcode !== "getelementptr" && names.some((name) => derived.has(name))) {
      derived.add(target);
    }
  }
  return derived;
}

/** Whether it holds its place in the range against an argument, as in `if (i < n)`. */
export function hasGuard(kernel: Routine): boolean {
  const instructions = instructionsOf(kernel);
  const ids = instructions.filter(({ callee = "" }) => /get_(global|group)_id/.test(callee));
  const values = kernel.parameters.filter(({ type }) => type.kind === "int");
  const places = derivedFrom(ids.flatMap(({ result }) => result ?? []), instructions);
  const bounds = derivedFrom(values.map(({ name }) => name), instructions);
  return instructions.some(({ opcode, predicate = "", operands }) => {
    const [a = "", b = ""] = operands.map(nameOf);
    const isBound = (name: string) => bounds.has(name) && !places.has(name);
    const isOrder = opcode === "icmp" && !["eq", "ne"].includes(predicate);
    return isOrder && ((places.has(a) && isBound(b)) || (places.has(b) && isBound(a)));
  });
}

function noteBuiltin(usage: PointerUsage, callee: string, position: number): void {
  const name = builtinName(callee);
  const isCopy = /^(llvm\.mem|async_)/.test(name);
  const onlyWrites = isCopy ? position === 0 : name.startsWith("vstore");
  usage.reads ||= !onlyWrites;
  usage.writes ||= onlyWrites || name.startsWith("atom");
  usage.stride = Math.max(usage.stride, Number(/^v(?:load|store)\D*(\d+)/.exec(name)?.[1] ?? 1));
}

/** Follows one parameter through variables, address arithmetic and calls. */
function follow(module: Module, callers: Routine[], index: number, usage: PointerUsage): void {
  const [routine] = callers;
  const pointers = new Set([routine?.parameters[index]?.name]);
  const variables = new Set<string | undefined>();

  for (const instruction of routine ? instructionsOf(routine) : []) {
    const { opcode, operands, result, callee = "" } = instruction;
    const [first, second] = operands.map(nameOf);
    const position = operands.findIndex((operand) => pointers.has(nameOf(operand)));
    const called = module.routines.get(callee);
    if (opcode === "load" && result !== null && variables.has(first)) {
      pointers.add(result);
    } else if (position < 0) {
      continue;
    } else if (opcode === "load") {
      usage.reads = true;
    } else if (opcode === "store" && position === 0) {
      variables.add(second);
    } else if (opcode === "store") {
      usage.writes = true;
    } else if (called && !callers.includes(called)) {
      follow(module, [called, ...callers], position, usage);
      if (result !== null && instruction.type.kind === "pointer") {
        pointers.add(result);
      }
    } else if (opcode === "call") {
      noteBuiltin(usage, callee, position);
    } else if (result !== null && instruction.type.kind === "pointer") {
      usage.pointee ??= instruction.pointee;
      pointers.add(result);
    }
  }
}

export function usageOf(module: Module, kernel: Routine, parameter: number): PointerUsage {
  const usage = { reads: false, writes: false, stride: 1 };
  follow(module, [kernel], parameter, usage);
  return usage;
}
