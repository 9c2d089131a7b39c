// Follows one work-item through the code, and joins it to its warp's visits and requests.
import type { Block, Instruction } from "../../ir/module";
import type { Stretch } from "./code";
import { absent, type Request } from "./requests";
import type { Access } from "./sites";
import type { Visit } from "./visit";
import type { Warp } from "./warp";

export class Lane {
  steps = 0;
  globalAccesses = 0;
  localAccesses = 0;
  /** The call that it is making. */
  private calling: Instruction | null = null;
  /** Null before it begins and after it ends. */
  private visit: Visit | null = null;
  /** The request of this visit that it joined last. */
  private joined: Request | null = null;

  constructor(
    private readonly warp: Warp,
    private readonly number: number,
    private readonly entryOf: (block: Block) => Stretch,
  ) {}

  enter(block: Block): void {
    const { visit: from, calling } = this;
    const visit =
      from === null || calling !== null
        ? this.warp.startOf(this.entryOf(block), from, calling)
        : this.jump(from, block);
    visit.admit(this.number);
    this.steps += visit.steps;
    this.visit = visit;
    this.calling = this.joined = null;
  }

  call(call: Instruction): void {
    this.calling = call;
  }

  leave(): void {
    this.visit = this.visit?.turn.caller ?? null;
    this.joined = null;
    if (this.visit === null) {
      this.warp.rest(true);
    }
  }

  wait(barrier: Instruction): void {
    this.touch(barrier, "barrier", "", 0, 0);
    this.joined = null;
    this.warp.rest(false);
  }

  /** Adds the lane to a request of its visit. */
  touch(instruction: Instruction, access: Access, array: string, at: number, bytes: number) {
    const visit = this.visit as Visit;
    const expected = this.joined === null ? visit.requests : this.joined.next;
    // Lanes nearly always make the same requests in the same order.
    const request =
      this.find(expected, instruction, access, bytes) ??
      (visit.lanes > 1 ? this.find(visit.requests, instruction, access, bytes) : null) ??
      this.warp.open(visit, instruction, access, array, bytes);
    this.warp.requests.addresses[request.start + this.number] = at;
    this.joined = request;
    this.steps++;
    return request;
  }

  /** One instruction may make several requests, as in `v[i].xy = ...`. */
  private find(first: Request | null, instruction: Instruction, access: Access, bytes: number) {
    for (let request = first; request !== null; request = request.next) {
      if (
        request.instruction === instruction &&
        request.access === access &&
        request.bytes === bytes &&
        this.warp.requests.addressOf(request, this.number) === absent
      ) {
        return request;
      }
    }
    return null;
  }

  private jump(from: Visit, block: Block): Visit {
    if (from.exitBlock !== block) {
      this.warp.findExit(from, block);
    }
    if (from.choice !== null) {
      this.warp.requests.addresses[from.choice.start + this.number] = from.exitWay;
      this.steps++;
    }
    return from.exit as Visit;
  }
}
