// One work-group: its warps while it runs, and its costs when it has finished.
import type { Region } from "../../engine/events";
import type { Block, Instruction } from "../../ir/module";
import type { Code, Operation } from "../prepare/code";
import type { Access, Profile, Spread } from "../profile";
import { arraySpacing, type Request, type Tally } from "./tally";
import { type Lane, Warp } from "./warp";

interface Worker {
  lane: Lane;
  /** The call that it is making; null as it begins the kernel; undefined within a function. */
  calling: Operation | null | undefined;
  steps: number;
  globalAccesses: number;
  localAccesses: number;
}

function share(spread: Spread, work: number): void {
  spread.total += work;
  spread.busiest = Math.max(spread.busiest, work);
  spread.workers += work === 0 ? 0 : 1;
}

/** Work-items are numbered row by row, and each run of `lanes` of them is a warp. */
export class Group {
  private readonly warps: Warp[] = [];
  private readonly workers: Worker[] = [];
  private copies: Request[] = [];
  private touches = 0;
  private barriers = 0;
  private floatOperations = 0;
  private integerOperations = 0;

  constructor(
    items: number,
    private readonly lanes: number,
    private readonly code: Code,
    private readonly tally: Tally,
  ) {
    for (let first = 0; first < items; first += lanes) {
      const size = Math.min(lanes, items - first);
      const warp = new Warp(size);
      this.warps.push(warp);
      for (let number = 0; number < size; number++) {
        const lane = warp.lane(number);
        this.workers.push({ lane, calling: null, steps: 0, globalAccesses: 0, localAccesses: 0 });
      }
    }
  }

  /** How many touches and visits it holds, with a visit as large as four touches. */
  size(): number {
    return this.warps.reduce((size, warp) => size + 4 * warp.visitCount(), this.touches);
  }

  enter(item: number, block: Block): void {
    const worker = this.worker(item);
    const { lane, calling } = worker;
    const last = calling === undefined ? lane.stretch() : null;
    const stretch = this.code.stretchOf(block, last);
    if (calling === undefined) {
      lane.jump(stretch);
      this.touches += last?.branch ? 1 : 0;
    } else {
      lane.begin(stretch, calling);
      worker.calling = undefined;
    }
    if (stretch.block !== block) {
      this.enter(item, block); // It has only passed through.
    }
    worker.steps += stretch.steps;
    this.floatOperations += stretch.floatOperations;
    this.integerOperations += stretch.integerOperations;
  }

  /** What `instruction` is to the model, where the work-item is now. */
  operationOf(item: number, instruction: Instruction): Operation | undefined {
    return this.worker(item).lane.stretch()?.operations.get(instruction);
  }

  call(item: number, call: Instruction): void {
    this.worker(item).calling = this.operationOf(item, call) ?? null;
  }

  leave(item: number): void {
    this.worker(item).lane.leave();
  }

  add(item: number, operation: Operation, access: Access, bytes: Bytes): Request {
    const worker = this.worker(item);
    worker.globalAccesses += access.startsWith("global") ? 1 : 0;
    worker.localAccesses += access.startsWith("local") ? 1 : 0;
    this.touches++;
    return worker.lane.touch(operation, access, bytes.region.name, addressOf(bytes), bytes.size);
  }

  /** One element of an asynchronous copy, which the group makes with whole warps. */
  addCopy(operation: Operation, access: Access, bytes: Bytes): void {
    const isAlike = (other: Request) => other.operation === operation && other.access === access;
    let last = this.copies.length - 1;
    while (last >= 0 && !isAlike(this.copies[last] as Request)) {
      last--;
    }
    let request = this.copies[last];
    if (request === undefined || request.touches.length === this.lanes) {
      const visit = (request?.visit ?? -1) + 1;
      request = { visit, operation, access, array: bytes.region.name, touches: [], repeats: 0 };
      this.copies.push(request);
    }
    request.touches.push([request.touches.length, addressOf(bytes), bytes.size]);
  }

  arrive(item: number, barrier: Instruction): void {
    const operation = this.operationOf(item, barrier);
    if (operation !== undefined) {
      this.worker(item).lane.touch(operation, "barrier", "", 0, 0);
    }
  }

  passBarrier(): void {
    this.barriers++;
    this.tallyRequests();
  }

  /** Adds the group's counts to `profile`. */
  finish(profile: Profile): void {
    this.tallyRequests();
    for (const warp of this.warps) {
      warp.blameIdleLanes((branch, steps) => {
        this.tally.addIdle(branch, steps);
      });
      profile.warpSteps += warp.steps();
    }
    for (const worker of this.workers) {
      share(profile.steps, worker.steps);
      share(profile.globalAccesses, worker.globalAccesses);
      share(profile.localAccesses, worker.localAccesses);
    }
    profile.groups++;
    profile.items += this.workers.length;
    profile.barriers += this.barriers;
    profile.floatOperations += this.floatOperations;
    profile.integerOperations += this.integerOperations;
    profile.stepsIfAllBusiest = profile.steps.busiest * profile.items;
    profile.sites = this.tally.endGroup();
  }

  private worker(item: number): Worker {
    return this.workers[item] as Worker;
  }

  /** No request spans a barrier, so none needs to be kept past one. */
  private tallyRequests(): void {
    this.tally.take(this.copies, 0);
    this.copies = [];
    this.warps.forEach((warp, number) => {
      this.tally.take(warp.takeRequests(), number);
    });
    this.touches = 0;
  }
}

/** Some bytes of one array. */
export interface Bytes {
  region: Region;
  offset: number;
  size: number;
}

function addressOf({ region, offset }: Bytes): number {
  return region.id * arraySpacing + offset;
}
