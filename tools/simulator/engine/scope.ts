// The slots and the variables of one routine, for those who turn its instructions into steps.
import { sizeOf } from "../ir/layout";
import type { Instruction, Operand, Routine, Type } from "../ir/module";
import { checkMemory, unsupported } from "./checks";
import { Flow, pointerOf } from "./flow";
import type { Machine } from "./machine";
import type { Registers } from "./registers";
import { decidesBranch, isStoredAtOnce, widensIndex } from "./shortcuts";
import type { Step, Thread } from "./thread";
import { type Shape, shapeOf } from "./values";

/** An operand or a result, in the registers. */
export interface Value extends Shape {
  slot: number;
  /** For an index that was a uint. Any other index has a sign. */
  isUnsigned: boolean;
}

/** Steps read values while they run, which is quick only if one literal has made them all. */
export function valueAt(slot: number, shape: Shape, isUnsigned = false): Value {
  const { lanes, isVector, isFloat, laneBits, laneBytes, laneWords, bytes, words } = shape;
  return {
    lanes,
    isVector,
    isFloat,
    laneBits,
    laneBytes,
    laneWords,
    bytes,
    words,
    slot,
    isUnsigned,
  };
}

/** A variable in a register. The word at `flag`, if it has one, is 1 once it has been set. */
export interface PlainVariable {
  type: Type;
  slot: number;
  flag: number | null;
}

export interface MemoryVariable {
  type: Type;
  region: number;
}

export class Scope {
  readonly flow: Flow;
  /** By their registers' names. Structs that are passed by value are among them. */
  readonly variables = new Map<string, PlainVariable | MemoryVariable>();
  /** Of the instruction that is being translated. */
  line: number;
  private readonly slots = new Map<string, number>();

  constructor(
    readonly routine: Routine,
    readonly machine: Machine,
    readonly registers: Registers,
  ) {
    this.flow = new Flow(routine);
    this.line = routine.place.line;
    for (const { name, byValue } of routine.parameters) {
      if (byValue) {
        this.addToMemory(name, byValue);
      }
    }
    for (const instruction of routine.blocks.flatMap((block) => block.instructions)) {
      if (instruction.opcode === "alloca") {
        this.addVariable(instruction);
      }
    }
  }

  refuse(what: string): never {
    throw unsupported(what, this.line);
  }

  register(name: string, type: Type): Value {
    const shape = this.shape(type);
    const slot = this.slots.get(name) ?? this.registers.allocate(shape);
    this.slots.set(name, slot);
    return valueAt(slot, shape);
  }

  temporary(type: Type): Value {
    const shape = this.shape(type);
    return valueAt(this.registers.allocate(shape), shape);
  }

  value(operand: Operand | undefined): Value {
    if (!operand) {
      this.refuse("a call with too few arguments");
    }
    const cast = operand.kind === "register" ? this.flow.definition(operand) : undefined;
    if (cast && widensIndex(cast, this.flow)) {
      const int = this.operand(cast, 0);
      return valueAt(int.slot, int, cast.opcode === "zext");
    }
    return operand.kind === "register"
      ? this.register(operand.name, operand.type)
      : this.constant(operand);
  }

  operand(instruction: Instruction, index: number): Value {
    return this.value(instruction.operands[index]);
  }

  result({ result, type }: Instruction): Value {
    return result === null ? this.temporary(type) : this.register(result, type);
  }

  /** Another instruction does its work. */
  isFolded(instruction: Instruction): boolean {
    return widensIndex(instruction, this.flow) || decidesBranch(instruction, this.flow);
  }

  /** The step for a call whose result, if it has one, is a whole number. */
  giving(call: Instruction, answer: (thread: Thread) => number): Step {
    const { slot, words } = this.result(call);
    return (t) => {
      const number = answer(t);
      if (words === 2) {
        t.setWide(slot, number);
      } else if (words === 1) {
        t.words[slot] = number;
      }
    };
  }

  /** The variable in a register that a load or a store uses, if it does. */
  plainVariable(instruction: Instruction): PlainVariable | undefined {
    const pointer = pointerOf(instruction);
    const variable = pointer?.kind === "register" ? this.variables.get(pointer.name) : undefined;
    return variable && "slot" in variable ? variable : undefined;
  }

  private constant(operand: Operand): Value {
    const shape = this.shape(operand.type);
    return valueAt(this.registers.constant(operand), shape);
  }

  private shape(type: Type): Shape {
    if (type.kind === "array" || type.kind === "struct") {
      this.refuse("an operation on a whole struct or array, such as a complex number");
    }
    const shape = shapeOf(type);
    if (shape.isFloat && shape.laneBits === 16) {
      this.refuse("arithmetic on half. Use vload_half and vstore_half, and compute with float");
    }
    return shape;
  }

  private addToMemory(name: string, type: Type): void {
    checkMemory("private", this.machine.privateBytes() + sizeOf(type));
    const region = this.machine.addPrivate(name.replace(/\.addr$/, ""), sizeOf(type));
    this.variables.set(name, { type, region });
    const pointer = this.register(name, { kind: "pointer", space: "private" });
    this.registers.presetPointer(pointer.slot, region);
  }

  /** Half of what Clang writes are loads of plain variables. Most need no step, nor any copy. */
  private addVariable(alloca: Instruction): void {
    const { result: name, pointee: type } = alloca;
    if (name === null || !type) {
      return;
    }
    if (!this.flow.isPlain(alloca)) {
      this.addToMemory(name, type);
      return;
    }
    const { slot } = this.temporary(type);
    const needsFlag = this.machine.tellsLines || this.flow.mayBeReadUnset(alloca);
    const flag = needsFlag ? this.registers.allocate({ words: 1, laneWords: 1 }) : null;
    this.variables.set(name, { type, slot, flag });
    for (const user of needsFlag ? [] : this.flow.users(alloca)) {
      const value = user.opcode === "store" ? this.flow.definition(user.operands[0]) : user;
      const isSame = (it: Instruction) =>
        it === user ? this.flow.staysCurrent(it) : isStoredAtOnce(it, user, this.flow);
      if (value?.result && isSame(value)) {
        this.slots.set(value.result, slot);
      }
    }
  }
}
