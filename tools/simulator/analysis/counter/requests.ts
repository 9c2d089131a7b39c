// Requests while their lanes are still arriving.
import type { Instruction } from "../../ir/module";
import type { Access, Touch } from "./sites";

/** Arrays lie this far apart, so that an address says which one it is in. */
export const arraySpacing = 2 ** 32;

/** The address of a lane that takes no part. */
export const absent = -1;

/** One access or branch that a warp makes. */
export interface Request {
  readonly instruction: Instruction;
  /** The instruction's. It is far quicker to read here, since instructions have many shapes. */
  readonly line: number;
  readonly access: Access;
  /** That of its first lane. */
  readonly array: string;
  /** That each lane asks for. */
  readonly bytes: number;
  /** Where its lanes' addresses start in `Requests.addresses`. */
  readonly start: number;
  repeats: number;
  /** The next that the same run of a block made. */
  next: Request | null;
}

/** Keeps the addresses of all open requests in one array, so that a lane allocates nothing. */
export class Requests {
  addresses = new Float64Array(1024);
  private end = 0;
  private unclosed = 0;

  constructor(readonly lanes: number) {}

  open(instruction: Instruction, access: Access, array: string, bytes: number): Request {
    const start = this.end;
    this.end += this.lanes;
    if (this.end > this.addresses.length) {
      const larger = new Float64Array(2 * this.addresses.length);
      larger.set(this.addresses);
      this.addresses = larger;
    }
    for (let at = start; at < this.end; at++) {
      this.addresses[at] = absent;
    }
    this.unclosed++;
    const { line } = instruction.place;
    return { instruction, line, access, array, bytes, start, repeats: 0, next: null };
  }

  /** One has been counted. */
  close(): void {
    if (--this.unclosed === 0) {
      this.clear();
    }
  }

  clear(): void {
    this.end = this.unclosed = 0;
  }

  addressOf({ start }: Request, lane: number): number {
    return this.addresses[start + lane] as number;
  }

  firstLaneOf(request: Request): number {
    let lane = 0;
    while (this.addressOf(request, lane) === absent) {
      lane++;
    }
    return lane;
  }

  /** Its addresses count from the start of the first array. Any others lie far above that. */
  touchesOf(request: Request): Touch[] {
    let lowest = Infinity;
    for (let lane = 0; lane < this.lanes; lane++) {
      const address = this.addressOf(request, lane);
      lowest = address === absent ? lowest : Math.min(lowest, address);
    }
    const origin = lowest - (lowest % arraySpacing);
    const touches: Touch[] = [];
    for (let lane = 0; lane < this.lanes; lane++) {
      const address = this.addressOf(request, lane);
      if (address !== absent) {
        touches.push([lane, address - origin, request.bytes]);
      }
    }
    return touches;
  }
}
