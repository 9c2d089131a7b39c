// A launch that is kept, so that a page can run it again, and the work-item to follow first.
import type { SourceFile } from "../base/source";
import type { Fault, Item, Observer, Outcome } from "../engine/events";
import type { Device, Launch } from "../engine/launch";
import type { Order } from "../engine/machine";
import { worthTelling } from "./faults";

/** The most bytes of global memory in one kept launch, and in all of them together. */
export const mostKept = { each: 8 << 20, all: 64 << 20 };

/** A launch and its memory, as they were before it ran. */
export interface Start {
  /** The program's sources, each with its IR. */
  units: { files: SourceFile[]; ir: string }[];
  launch: Launch;
  memory?: Pick<Device, "set" | "forbidden"> & { globals: [string, Uint8Array][] };
  order?: Order;
}

export interface Suspect extends Pick<Item, "group" | "local"> {
  line: number;
}

export interface Ending {
  steps: number;
  isFaulty: boolean;
  hasChildren: boolean;
  /** Of the first fault that is the launch's own. */
  suspect?: Suspect;
}

export type Replay = Start & Ending;

/** Of a race, it is the one that reads. A fault of a whole group gives its first work-item. */
function suspectOf(fault: Fault): Suspect[] {
  if (fault.kind === "race") {
    const { item, line } = fault.first.use === "load" ? fault.first : fault.second;
    return [{ ...item, line }];
  }
  if ("group" in fault) {
    return [{ group: fault.group, local: [0, 0, 0], line: fault.line }];
  }
  const deed = "deed" in fault ? fault.deed : fault;
  return "item" in deed ? [{ ...deed.item, line: deed.line }] : [];
}

/** Watches a launch, since the ids in a child's fault are not those of the launch's own range. */
export class Witness implements Observer {
  private readonly own = new Map<string, Fault>();
  private hasChildren = false;

  beginChild(): void {
    this.hasChildren = true;
  }

  fault(fault: Fault): void {
    if (!this.hasChildren && !this.own.has(fault.kind)) {
      this.own.set(fault.kind, fault);
    }
  }

  ending({ faults, steps }: Outcome): Ending {
    const { hasChildren, own } = this;
    const [suspect] = worthTelling(hasChildren ? [...own.values()] : faults).flatMap(suspectOf);
    return { steps, isFaulty: faults.length > 0, hasChildren, suspect };
  }
}
