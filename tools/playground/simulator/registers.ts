// Hands out the slots of a launch, and knows what the registers hold before a work-item starts.
import { offsetOf, sizeOf } from "../ir/layout";
import type { Instruction, Module, Operand, Type } from "../ir/module";
import { variableName } from "../ir/names";
import { checkMemory } from "./checks";
import { Refusal } from "./launch";
import type { Machine } from "./machine";
import { pointerBits } from "./thread";
import { type Shape, shapeOf, unpack } from "./values";

export function unsupported(what: string, line = 0): Refusal {
  return new Refusal("unsupported", `The simulator cannot run ${what}.`, line);
}

/** A getelementptr's fixed bytes, and each index with its step and the length of its array. */
export function stepsOf({ pointee, operands }: Instruction) {
  const indices: { index: Operand; stride: number; length: number }[] = [];
  let type: Type | undefined = pointee && { kind: "array", length: 0, element: pointee };
  let fixed = 0;
  for (const index of operands.slice(1)) {
    if (type?.kind === "struct") {
      const field = index.kind === "bits" ? Number(index.bits) : 0;
      fixed += offsetOf(type, field);
      type = type.fields[field];
    } else if (type && "element" in type) {
      indices.push({ index, stride: sizeOf(type.element), length: type.length });
      type = type.element;
    }
  }
  return { fixed, indices };
}

export class Registers {
  private readonly words: number[] = [];
  private readonly constants = new Map<string, number>();
  private readonly regions = new Map<string, number>();

  constructor(
    private readonly module: Module,
    private readonly machine: Machine,
  ) {}

  image(): Int32Array {
    return Int32Array.from(this.words.length % 2 === 0 ? this.words : [...this.words, 0]);
  }

  /** Values of 64 bits get even slots, which the wider views of the registers can reach. */
  allocate({ words, laneWords }: Pick<Shape, "words" | "laneWords">): number {
    if (laneWords === 2 && this.words.length % 2 === 1) {
      this.words.push(0);
    }
    return this.words.push(...Array<number>(words).fill(0)) - words;
  }

  /** Makes a slot start with the value that these bytes have in memory. */
  preset(slot: number, shape: Shape, bytes: Uint8Array): void {
    const words = new Int32Array(shape.words);
    unpack(shape, new DataView(bytes.buffer, bytes.byteOffset), words, 0);
    this.words.splice(slot, words.length, ...words);
  }

  presetPointer(slot: number, region: number): void {
    this.words[slot + 1] = Number(pointerBits(region) >> 32n);
  }

  /** Equal constants share a slot. */
  constant(operand: Operand): number {
    const shape = shapeOf(operand.type);
    const bytes = new Uint8Array(shape.bytes);
    this.write(operand, bytes, 0);
    const key = `${shape.laneBytes}:${bytes.join()}`;
    let slot = this.constants.get(key);
    if (slot === undefined) {
      slot = this.allocate(shape);
      this.preset(slot, shape, bytes);
      this.constants.set(key, slot);
    }
    return slot;
  }

  /** The value of a constant scalar, with a sign. */
  signed(operand: Operand): bigint {
    return BigInt.asIntN(shapeOf(operand.type).laneBits, this.bits(operand));
  }

  private bits(operand: Operand): bigint {
    switch (operand.kind) {
      case "bits":
        return operand.bits;
      case "global":
        return pointerBits(this.regionOf(operand.name));
      case "expression":
        return BigInt.asUintN(shapeOf(operand.type).laneBits, this.evaluate(operand.instruction));
      default:
        return 0n;
    }
  }

  private evaluate(expression: Instruction): bigint {
    const [a = 0n, b = 0n] = expression.operands.map((operand) => this.bits(operand));
    switch (expression.opcode) {
      case "getelementptr": {
        const { fixed, indices } = stepsOf(expression);
        const steps = indices.map(({ index, stride }) => this.signed(index) * BigInt(stride));
        return steps.reduce((sum, step) => sum + step, a + BigInt(fixed));
      }
      case "add":
        return a + b;
      case "sub":
        return a - b;
      case "xor":
        return a ^ b;
      default:
        return a; // The others are casts.
    }
  }

  private write(operand: Operand, bytes: Uint8Array, offset: number): void {
    const { type } = operand;
    if (operand.kind === "aggregate") {
      for (const [i, part] of operand.parts.entries()) {
        const start = type.kind === "struct" ? offsetOf(type, i) : i * sizeOf(part.type);
        this.write(part, bytes, offset + start);
      }
      return;
    }
    for (let bits = this.bits(operand), at = offset; bits !== 0n; bits >>= 8n) {
      bytes[at++] = Number(bits & 0xffn);
    }
  }

  /** A variable takes memory only if the kernel uses it. */
  private regionOf(name: string): number {
    const known = this.regions.get(name);
    if (known !== undefined) {
      return known;
    }
    const variable = this.module.variables.get(name);
    if (!variable || (variable.space !== "local" && variable.initial.kind === "undefined")) {
      throw unsupported(`a kernel that uses ${name}, which the program does not define`);
    }
    const space = variable.space === "local" ? "local" : "constant";
    checkMemory(space, this.machine.bytesIn(space) + sizeOf(variable.type));
    const region = this.machine.addShared(variableName(name), space, sizeOf(variable.type));
    this.regions.set(name, region);
    const memory = this.machine.shared[region - 1];
    if (memory && space === "constant") {
      memory.set.fill(1);
      this.write(variable.initial, memory.bytes, 0);
    }
    return region;
  }
}
