// Runs a launch on the simulator, counts what it would cost on a GPU, and looks for races.
import { Refusal } from "../base/refusal";
import type { Child, Fences, Id, Item, Observer, Outcome, Region, Use } from "../engine/events";
import type { Launch } from "../engine/launch";
import { subGroupSize } from "../engine/limits";
import { rangeOf } from "../engine/range";
import { type Options as RunOptions, run } from "../engine/run";
import type { Block, Instruction, Module } from "../ir/module";
import { builtinName } from "../ir/names";
import { Counter } from "./counter/counter";
import { addProfile, type Profile } from "./profile";
import { RaceFinder } from "./races/finder";
import { orderingIn } from "./races/handovers";
import { Order } from "./races/order";
import { type Used, Uses } from "./uses";

export const defaultWarp = 32;
export const widestWarp = 64;

export interface Options
  extends Pick<RunOptions, "reversed" | "interleaved" | "device" | "maxSteps"> {
  /** Lanes in a warp. */
  warp?: number;
  /** More that are to watch the same run. */
  observers?: Observer[];
}

export interface Inspection {
  /** Races are among its faults. */
  outcome: Outcome;
  profile: Profile;
  /** One for each block that was enqueued, summed over its launches. */
  children: Profile[];
  /** For each buffer, by the launch and its children. */
  uses: Used[];
}

/** Hears of each block and each access, and passes them to the counter and the race finder. */
class Inspector implements Observer {
  private readonly order: Order;
  private readonly finder: RaceFinder;
  private readonly uses: Uses;
  private counter: Counter;
  /** By routine, with the host's launch first. */
  private readonly profiles = new Map<string, Profile>();
  private copied: Uint8Array | undefined;

  constructor(
    private readonly module: Module,
    launch: Launch,
    private readonly warp: number,
  ) {
    this.order = new Order(rangeOf(launch), launch.subGroupSize ?? subGroupSize);
    this.finder = new RaceFinder(this.order);
    this.uses = new Uses(launch);
    this.counter = new Counter(module, launch.kernel, rangeOf(launch), warp);
  }

  enqueue(child: Child): void {
    this.order.enqueue(child);
  }

  beginChild(child: Child): void {
    this.endLaunch();
    this.order.beginChild(child);
    this.counter = new Counter(this.module, child.kernel, rangeOf(child), this.warp);
  }

  beginGroup(group: Id, locals: Region[], size: Id): void {
    this.order.beginGroup(group);
    const localBytes = locals.reduce((sum, { bytes }) => sum + bytes.length, 0);
    this.counter.beginGroup(group, size, localBytes);
  }

  endGroup(): void {
    this.counter.endGroup();
  }

  enterBlock(item: Item, block: Block): void {
    this.counter.enter(item.index, block);
  }

  call(item: Item, call: Instruction): void {
    this.counter.lane(item.index)?.call(call);
  }

  leave(item: Item): void {
    this.counter.lane(item.index)?.leave();
  }

  access(
    item: Item,
    instruction: Instruction,
    use: Use,
    region: Region,
    offset: number,
    size: number,
    data?: Uint8Array,
  ): void {
    const request = this.counter.access(item.index, instruction, use, region, offset, size);
    const line = request === null ? instruction.place.line : request.line;
    if (this.watch(item.index, line, use, region, offset, size, data) && request !== null) {
      request.repeats++;
    }
    const ordering = use === "atomic" ? orderingIn(this.module, instruction) : undefined;
    if (ordering !== undefined) {
      this.order.handOver(ordering);
    }
  }

  /** Each element is loaded, and then stored. */
  copy(wait: Instruction, use: Use, region: Region, offset: number, size: number): void {
    this.watch(null, wait.place.line, use, region, offset, size, this.copied);
    this.copied = region.bytes.subarray(offset, offset + size);
    this.counter.copy(wait, use, region, offset, size);
  }

  arrive(item: Item, barrier: Instruction): void {
    this.counter.lane(item.index)?.wait(barrier);
  }

  passBarrier(_barrier: Instruction, fences: Fences): void {
    this.order.passBarrier(fences);
    this.counter.passBarrier();
  }

  passSubGroupCall(call: Instruction, first: number, end: number, fences: Fences): void {
    if (builtinName(call.callee ?? "") === "sub_group_barrier") {
      this.order.passSubGroupBarrier(first, end, fences);
    }
  }

  finish(outcome: Outcome): Inspection {
    this.endLaunch();
    const [profile, ...children] = [...this.profiles.values()] as [Profile, ...Profile[]];
    const faults = [...outcome.faults, ...this.finder.races];
    return { outcome: { ...outcome, faults }, profile, children, uses: this.uses.ranges() };
  }

  /** Returns true for a store that repeats another work-item's. */
  private watch(
    index: number | null,
    line: number,
    use: Use,
    region: Region,
    offset: number,
    size: number,
    data?: Uint8Array,
  ): boolean {
    const { space } = region;
    if (space === "global") {
      this.uses.add(use, region, offset, size);
    }
    this.order.act(index, space === "local");
    return space !== "constant" && this.finder.check(line, use, region, offset, size, data);
  }

  private endLaunch(): void {
    const profile = this.counter.finish();
    profile.firstRepeat = this.finder.firstRepeat ?? profile.firstRepeat;
    this.finder.firstRepeat = null;
    const sum = this.profiles.get(profile.kernel);
    if (sum === undefined) {
      this.profiles.set(profile.kernel, profile);
    } else {
      addProfile(sum, profile);
    }
  }
}

/** Throws a Refusal if the simulator does. */
export function inspect(
  module: Module,
  launch: Launch,
  { warp = defaultWarp, observers = [], ...options }: Options = {},
): Inspection {
  if (!Number.isInteger(warp) || warp < 1 || warp > widestWarp) {
    throw new Refusal("invalid", `A warp has from 1 to ${widestWarp} lanes.`);
  }
  const inspector = new Inspector(module, launch, warp);
  return inspector.finish(run(module, launch, [inspector, ...observers], options));
}
