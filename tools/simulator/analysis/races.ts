// Finds data races, and stores to what another work-item has stored.
import type { Deed, Fault, Fences, Id, Item, Region, Use } from "../engine/events";
import type { Launch } from "../engine/launch";
import type { Bytes } from "./counter/group";
import type { Repeat } from "./profile";
import { idOf, numberOf, type Range, rangeOf, volume } from "./range";
import { type Actor, Shadow } from "./shadow";

export class RaceFinder {
  /** The first in local memory and the first in global memory. */
  readonly races: Extract<Fault, { kind: "race" }>[] = [];
  firstRepeat: Repeat = { line: 0, earlierItem: 0, laterItem: 0 };
  private readonly range: Range;
  private readonly items: number;
  private readonly globals = new Map<number, Shadow>();
  private locals = new Map<number, Shadow>();
  private phases = { local: 0, global: 0 };
  private readonly actor: Actor = {
    stamp: 0,
    groupStart: 0,
    groupEnd: 0,
    phase: 0,
    barriers: 0,
    line: 0,
  };

  constructor(launch: Launch) {
    this.range = rangeOf(launch);
    this.items = volume(this.range.group);
  }

  /** After the stamps of a group's work-items comes one for the group as a whole. */
  beginGroup(group: Id): void {
    this.actor.groupStart = 1 + numberOf(group, this.range.groups) * (this.items + 1);
    this.actor.groupEnd = this.actor.groupStart + this.items + 1;
    this.actor.barriers = 0;
    this.phases = { local: 0, global: 0 };
    this.locals = new Map();
  }

  passBarrier(fences: Fences): void {
    this.actor.barriers++;
    this.phases.local += Number(fences.local);
    this.phases.global += Number(fences.global);
  }

  /**
   * Notes an access by a work-item, or with null by an asynchronous copy. Returns true if it
   * repeats another's store to global memory.
   */
  check(item: Item | null, line: number, use: Use, bytes: Bytes, data?: Uint8Array): boolean {
    const { region, offset, size } = bytes;
    if (region.space === "constant") {
      return false;
    }
    const isLocal = region.space === "local";
    const { actor } = this;
    actor.stamp = actor.groupStart + (item?.index ?? this.items);
    actor.phase = isLocal ? this.phases.local : this.phases.global;
    actor.line = line;
    const { rival, earlierWriter } = this.shadowOf(region).access(use, offset, size, actor, data);

    if (rival !== null && !this.races.some((race) => race.region.space === region.space)) {
      const first: Deed = { item: this.itemOf(rival.stamp), line: rival.line, use: rival.use };
      const second: Deed = { item: this.itemOf(actor.stamp), line, use };
      const { offset, wrongFence } = rival;
      this.races.push({ kind: "race", region, offset, first, second, wrongFence });
    }
    const repeats = !isLocal && earlierWriter !== 0;
    if (repeats && this.firstRepeat.line === 0) {
      const earlierItem = this.numberInRange(earlierWriter);
      this.firstRepeat = { line, earlierItem, laterItem: this.numberInRange(actor.stamp) };
    }
    return repeats;
  }

  private shadowOf({ id, space }: Region): Shadow {
    const shadows = space === "local" ? this.locals : this.globals;
    let shadow = shadows.get(id);
    if (shadow === undefined) {
      shadow = new Shadow();
      shadows.set(id, shadow);
    }
    return shadow;
  }

  /** A group's first work-item stands for its copies. */
  private itemOf(stamp: number): Item {
    const { group: size, groups, offset } = this.range;
    const index = ((stamp - 1) % (this.items + 1)) % this.items;
    const group = idOf(Math.floor((stamp - 1) / (this.items + 1)), groups);
    const local = idOf(index, size);
    const along = (axis: 0 | 1 | 2) => offset[axis] + group[axis] * size[axis] + local[axis];
    return { index, local, group, global: [along(0), along(1), along(2)] };
  }

  private numberInRange(stamp: number): number {
    const { global, offset } = this.range;
    return numberOf(this.itemOf(stamp).global, global) - numberOf(offset, global);
  }
}
