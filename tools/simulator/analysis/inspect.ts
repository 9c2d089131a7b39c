// Runs a launch on the simulator, counts what it would cost on a GPU, and looks for races.
import { Refusal } from "../base/refusal";
import type { Fences, Id, Item, Observer, Outcome, Region, Use } from "../engine/events";
import type { Launch } from "../engine/launch";
import { run, type Options as RunOptions } from "../engine/run";
import type { Block, Instruction, Module } from "../ir/module";
import { Group } from "./counter/group";
import { Tally } from "./counter/tally";
import { Code, type Operation } from "./prepare/code";
import { type Access, blankProfile, type Profile } from "./profile";
import { type Used, Uses } from "./uses";
import { RaceFinder } from "./races";
import { numberOf, type Range, rangeOf, volume } from "./range";

export const defaultWarp = 32;
export const widestWarp = 64;

/** The most accesses and branches that a group holds between two barriers: about 200 MB. */
export const mostHeld = 2_000_000;

export interface Options
  extends Pick<RunOptions, "reversed" | "interleaved" | "device" | "maxSteps"> {
  /** Lanes in a warp. */
  warp?: number;
  /** More that are to watch the same run. */
  observers?: Observer[];
}

function accessOf(use: Use, region: Region, operation: Operation): Access {
  if (use === "load" && operation.readsConstant) {
    return "constant-load";
  }
  return (region.space === "local" ? localAccesses : globalAccesses)[use];
}

type Accesses = Record<Use, Access>;
const localAccesses: Accesses = {
  load: "local-load",
  store: "local-store",
  atomic: "local-atomic",
};
const globalAccesses: Accesses = {
  load: "global-load",
  store: "global-store",
  atomic: "global-atomic",
};

/** Hears of each block and each access, and passes them to the model. */
class Inspector implements Observer {
  readonly profile: Profile;
  readonly finder: RaceFinder;
  private readonly range: Range;
  private readonly code: Code;
  private readonly tally: Tally;
  /** Null once it has run too long to count. */
  private group: Group | null = null;
  private entries = 0;
  private lastArrival = 0;
  private copied: Uint8Array | undefined;

  constructor(module: Module, launch: Launch, warp: number) {
    this.range = rangeOf(launch);
    const place = module.routines.get(launch.kernel)?.place ?? { line: 0, column: 0 };
    this.profile = blankProfile(launch.kernel, place, warp);
    this.profile.launches = 1;
    this.profile.largestLaunch = volume(this.range.global);
    this.profile.groupSize = [...this.range.group];
    this.tally = new Tally(this.profile.largestLaunch);
    this.finder = new RaceFinder(launch);
    this.code = new Code(module);
  }

  beginGroup(group: Id): void {
    this.finder.beginGroup(group);
    this.tally.beginGroup(numberOf(group, this.range.groups));
    this.group = new Group(volume(this.range.group), this.profile.warp, this.code, this.tally);
  }

  endGroup(): void {
    this.profile.uncountedGroups += this.group === null ? 1 : 0;
    this.group?.finish(this.profile);
  }

  enterBlock(item: Item, block: Block): void {
    if (++this.entries % 4096 === 0 && this.group !== null && this.group.size() > mostHeld) {
      this.group = null;
    }
    this.group?.enter(item.index, block);
  }

  call(item: Item, call: Instruction): void {
    this.group?.call(item.index, call);
  }

  leave(item: Item): void {
    this.group?.leave(item.index);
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
    const bytes = { region, offset, size };
    const repeats = this.finder.check(item, instruction.place.line, use, bytes, data);
    const operation = this.group?.operationOf(item.index, instruction);
    if (this.group !== null && operation !== undefined && size > 0) {
      const access = accessOf(use, region, operation);
      this.group.add(item.index, operation, access, bytes).repeats += Number(repeats);
    }
  }

  /** Each element is loaded, and then stored. */
  copy(wait: Instruction, use: Use, region: Region, offset: number, size: number): void {
    const bytes = { region, offset, size };
    this.finder.check(null, wait.place.line, use, bytes, use === "store" ? this.copied : undefined);
    this.copied = region.bytes.subarray(offset, offset + size);
    const operation = this.group?.operationOf(this.lastArrival, wait);
    if (operation !== undefined) {
      this.group?.addCopy(operation, accessOf(use, region, operation), bytes);
    }
  }

  arrive(item: Item, barrier: Instruction): void {
    this.lastArrival = item.index;
    this.group?.arrive(item.index, barrier);
  }

  passBarrier(_barrier: Instruction, fences: Fences): void {
    this.finder.passBarrier(fences);
    this.group?.passBarrier();
  }
}

/** Throws a Refusal if the simulator does. Races are among the outcome's faults. */
export function inspect(
  module: Module,
  launch: Launch,
  { warp = defaultWarp, observers = [], ...options }: Options = {},
): { outcome: Outcome; profile: Profile; children: Profile[]; uses: Used[] } {
  if (!Number.isInteger(warp) || warp < 1 || warp > widestWarp) {
    throw new Refusal("invalid", `A warp has from 1 to ${widestWarp} lanes.`);
  }
  const inspector = new Inspector(module, launch, warp);
  const uses = new Uses(launch);
  const watcher: Observer = {
    access: (_item, _instruction, use, region, offset, size) => uses.add(use, region, offset, size),
    copy: (_wait, use, region, offset, size) => uses.add(use, region, offset, size),
  };
  const outcome = run(module, launch, [inspector, watcher, ...observers], options);
  const { races, firstRepeat } = inspector.finder;
  return {
    outcome: { ...outcome, faults: [...outcome.faults, ...races] },
    profile: { ...inspector.profile, firstRepeat },
    children: [],
    uses: uses.ranges(),
  };
}
