// Hands out the slots of a launch, and knows what the registers hold before a work-item starts.
import { Refusal } from "../base/refusal";
import { sizeOf } from "../ir/layout";
import type { Module, Operand } from "../ir/module";
import { variableName } from "../ir/names";
import { checkMemory } from "./checks";
import { type Addresses, writeConstant } from "./constants";
import type { Machine } from "./machine";
import { pointerBits } from "./thread";
import { type Shape, shapeOf, unpack } from "./values";

export function unsupported(what: string, line = 0): Refusal {
  return new Refusal("unsupported", `The simulator cannot run ${what}.`, line);
}

export class Registers {
  private readonly words: number[] = [];
  private readonly constants = new Map<string, number>();
  private readonly regions = new Map<string, number>();
  private readonly addresses: Addresses = (name) => pointerBits(this.regionOf(name));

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
    writeConstant(operand, bytes, this.addresses);
    const key = `${shape.laneBytes}:${bytes.join()}`;
    let slot = this.constants.get(key);
    if (slot === undefined) {
      slot = this.allocate(shape);
      this.preset(slot, shape, bytes);
      this.constants.set(key, slot);
    }
    return slot;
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
      writeConstant(variable.initial, memory.bytes, this.addresses);
    }
    return region;
  }
}
