// Finds data races, and stores to what another work-item has stored.
import type { Deed, Fault, Region, Use } from "../../engine/events";
import { indexOf } from "../../engine/range";
import type { Repeat } from "../profile";
import type { Order } from "./order";
import { type Rival, Shadow } from "./shadow";

type Race = Extract<Fault, { kind: "race" }>;

/** Where a region lies in a shadow. Sub-buffers of one buffer share theirs. */
interface View {
  region: Region;
  shadow: Shadow;
  start: number;
}

function differs(data: Uint8Array, from: number, bytes: Uint8Array, to: number, size: number) {
  for (let i = 0; i < size; i++) {
    if (data[from + i] !== bytes[to + i]) {
      return true;
    }
  }
  return false;
}

export class RaceFinder {
  /** The first in local memory and the first in global memory. */
  readonly races: Race[] = [];
  /** Of the running launch. */
  firstRepeat: Repeat | null = null;
  /** By a region's id. */
  private readonly views: (View | undefined)[] = [];
  /** Groups take turns with the shadows of local memory, which are found by the region's id. */
  private readonly shadows = new Map<ArrayBufferLike | number, Shadow>();

  constructor(private readonly order: Order) {}

  /**
   * Notes an access by whoever acts. `data` is what a store is about to write. Returns true if it
   * repeats another's store to global memory.
   */
  check(line: number, use: Use, region: Region, offset: number, size: number, data?: Uint8Array) {
    const known = this.views[region.id];
    const { shadow, start } = known?.region === region ? known : this.viewOf(region);
    const isWords = (((start + offset) | size) & 3) === 0;
    let repeats = false;
    for (let done = 0; done < size; ) {
      const at = offset + done;
      const page = shadow.pageAt(start + at, isWords);
      let changes = true;
      if (use === "store") {
        changes = data === undefined || differs(data, done, region.bytes, at, page.grain);
        repeats ||= region.space === "global" && this.isRepeat(page.writerAt(start + at), line);
      }
      const rival = page.visit(start + at, use, changes, this.order, line);
      if (rival !== null) {
        this.report(rival, line, use, region, at);
      }
      done += page.grain;
    }
    return repeats;
  }

  private viewOf(region: Region): View {
    const { id, space, bytes } = region;
    const key = space === "local" ? id : bytes.buffer;
    const shadow = this.shadows.get(key) ?? new Shadow(bytes.buffer.byteLength);
    this.shadows.set(key, shadow);
    return (this.views[id] = { region, shadow, start: bytes.byteOffset });
  }

  private isRepeat(writer: number, line: number): boolean {
    const { stamp, family } = this.order;
    const { running } = family;
    if (writer < running.start || writer === stamp) {
      return false;
    }
    const { global, offset } = running.range;
    const numbered = (item: number) =>
      indexOf(running.itemOf(item).global, global) - indexOf(offset, global);
    this.firstRepeat ??= { line, earlierItem: numbered(writer), laterItem: numbered(stamp) };
    return true;
  }

  private report(rival: Rival, line: number, use: Use, region: Region, offset: number): void {
    if (this.races.some((race) => race.region.space === region.space)) {
      return;
    }
    const { order } = this;
    const [other, own] = [order.family.memberOf(rival.stamp), order.family.running];
    const first: Deed = { item: other.itemOf(rival.stamp), line: rival.line, use: rival.use };
    const second: Deed = { item: own.itemOf(order.stamp), line, use };
    const wrongFence = order.hasBarrierSince(rival.stamp, rival.time);
    const race: Race = { kind: "race", region, offset, first, second, wrongFence };
    if (other !== own) {
      race.kin = own.lineage().includes(other) ? "parent" : "child";
    }
    this.races.push(race);
  }
}
