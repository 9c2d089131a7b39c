// Which bytes of each buffer a launch stores to. A byte may hold the poison's value by right.
import type { Item, Observer, Region, Use } from "../../simulator/engine/events";
import type { Instruction } from "../../simulator/ir/module";

export class Writes implements Observer {
  /** By the buffer's index: 1 for each byte that was stored to. Absent if none was. */
  readonly masks: (Uint8Array | undefined)[] = [];

  access(_: Item, at: Instruction, use: Use, region: Region, offset: number, size: number) {
    this.copy(at, use, region, offset, size);
  }

  copy(_: Instruction, use: Use, region: Region, offset: number, size: number) {
    if (use !== "load" && region.space === "global") {
      const mask = (this.masks[region.id] ??= new Uint8Array(region.bytes.length));
      mask.fill(1, offset, offset + size);
    }
  }
}
