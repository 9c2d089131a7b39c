// Hands out the slots of a kernel, and knows what the registers hold before a work-item starts.
import type { Operand } from "../ir/module";
import { type Addresses, writeConstant } from "./constants";
import { pointerBits } from "./thread";
import { type Shape, shapeOf, unpack } from "./values";

export class Registers {
  private readonly words: number[] = [];
  private readonly constants = new Map<string, number>();

  constructor(private readonly addresses: Addresses) {}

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
      const words = new Int32Array(shape.words);
      unpack(shape, new DataView(bytes.buffer), words, 0);
      this.words.splice(slot, words.length, ...words);
      this.constants.set(key, slot);
    }
    return slot;
  }
}
