// Counts one launch, group by group.
import type { Id, Region, Use } from "../../engine/events";
import { idAt, indexOf, product, type Range } from "../../engine/range";
import { sizeOf } from "../../ir/layout";
import type { Block, Instruction, Module, Type } from "../../ir/module";
import { keepLongestGroup } from "../estimate";
import { blankProfile, type Profile, type Spread } from "../profile";
import { arrayBytesOf, entryOf } from "./code";
import { Traffic } from "./demand";
import { Lane } from "./lane";
import { arraySpacing, type Request, Requests } from "./requests";
import { type Access, joinSites, type Site } from "./sites";
import { Tally } from "./tally";
import { Warp } from "./warp";

/** The most requests and visits that warps hold while they wait for their lanes: about 250 MB. */
const mostHeld = 750_000;

function isConstantPointer({ type }: { type: Type }): boolean {
  return type.kind === "pointer" && type.space === "constant";
}

/** The last dimension of an array that has two or more. */
function rowOf(type: Type | undefined): Site["row"] {
  if (type?.kind !== "array" || type.element.kind !== "array") {
    return undefined;
  }
  const { length, element } = type.element;
  return rowOf(type.element) ?? { length, elementBytes: sizeOf(element) };
}

function share(spread: Spread, work: number): void {
  spread.total += work;
  spread.busiest = Math.max(spread.busiest, work);
  spread.workers += work === 0 ? 0 : 1;
}

export class Counter {
  /** By work-item. Empty once the group has run too long to count. */
  private lanes: (Lane | undefined)[] = [];
  private warps: Warp[] = [];
  private barriers = 0;
  /** The requests that a copy's next element joins, and how many each has. */
  private readonly copies = new Map<Access, { request: Request; lanes: number }>();
  private copied = 0;
  /** Some buffer may be read through a `__constant` pointer. */
  private readonly takesConstant: boolean;
  private readonly profile: Profile;
  private readonly requests: Requests;
  private readonly traffic: Traffic;
  private readonly tally: Tally;

  constructor(
    private readonly module: Module,
    kernel: string,
    private readonly range: Range,
    warp: number,
  ) {
    const routines = [...module.routines.values()];
    this.takesConstant = routines.some(({ parameters }) => parameters.some(isConstantPointer));
    const place = module.routines.get(kernel)?.place ?? { line: 0, column: 0 };
    this.profile = blankProfile(kernel, place, warp);
    this.requests = new Requests(warp);
    this.traffic = new Traffic(this.requests);
    this.tally = new Tally(range, this.requests, this.traffic);
    this.profile.demand.arrayBytes = arrayBytesOf(module, kernel);
  }

  /** Work-items are numbered row by row, and each run of them that fills the lanes is a warp. */
  beginGroup(group: Id, size: Id, localBytes: number): void {
    const { requests, tally } = this;
    const entry = (block: Block) => entryOf(block, this.module);
    tally.beginGroup(group);
    this.traffic.beginGroup();
    this.profile.demand.localBytes = localBytes;
    [this.lanes, this.warps, this.barriers] = [[], [], 0];
    for (let first = 0; first < product(size); first += requests.lanes) {
      const lanes = Math.min(requests.lanes, product(size) - first);
      const warp = new Warp(this.warps.length, lanes, requests, tally);
      this.warps.push(warp);
      for (let lane = 0; lane < lanes; lane++) {
        const index = indexOf(idAt(first + lane, size), this.range.group);
        this.lanes[index] = new Lane(warp, lane, entry);
      }
    }
  }

  lane(index: number): Lane | undefined {
    return this.lanes[index];
  }

  enter(index: number, block: Block): void {
    if (this.tally.held > mostHeld) {
      [this.lanes, this.warps, this.tally.held] = [[], [], 0];
      this.requests.clear();
    }
    this.lanes[index]?.enter(block);
  }

  /** Gives the request that the access has joined. An image has no cost. */
  access(index: number, at: Instruction, use: Use, region: Region, offset: number, size: number) {
    const lane = this.lanes[index];
    if (lane === undefined || size === 0 || region.image !== undefined) {
      return null;
    }
    const access = this.accessOf(at, use, region);
    if (region.space === "local") {
      lane.localAccesses++;
    } else if (access !== "constant-load") {
      lane.globalAccesses++;
    }
    return lane.touch(at, access, region.name, region.id * arraySpacing + offset, size);
  }

  /** One element of an asynchronous copy, which the group makes with whole warps. */
  copy(wait: Instruction, use: Use, region: Region, offset: number, size: number): void {
    const { requests } = this;
    const access = this.accessOf(wait, use, region);
    let copy = this.copies.get(access);
    const fits = copy?.request.array === region.name && copy.request.bytes === size;
    if (copy === undefined || !fits || copy.lanes === requests.lanes) {
      this.countCopy(access);
      copy = { request: requests.open(wait, access, region.name, size), lanes: 0 };
      this.copies.set(access, copy);
    }
    requests.addresses[copy.request.start + copy.lanes++] = region.id * arraySpacing + offset;
  }

  passBarrier(): void {
    this.barriers++;
    for (const access of this.copies.keys()) {
      this.countCopy(access);
    }
  }

  endGroup(): void {
    const { profile, warps } = this;
    const { demand } = profile;
    const load = this.tally.loadOnUnit();
    this.tally.endGroup(warps.length > 0);
    if (warps.length === 0) {
      profile.uncountedGroups++;
      return;
    }
    profile.groups++;
    profile.barriers += this.barriers;
    for (const warp of warps) {
      profile.warpSteps += warp.steps;
      profile.floatOperations += warp.floatOperations;
      profile.integerOperations += warp.integerOperations;
      demand.instructions += warp.instructions;
      demand.doubles += warp.doubles;
    }
    const [instructions, trips] = [warps.map((it) => it.instructions), this.traffic.mostTrips()];
    demand.slowestInstructions += Math.max(...instructions);
    demand.slowestTrips += trips;
    keepLongestGroup(demand, { ...load, instructions, trips });
    for (const lane of this.lanes.filter((each) => each !== undefined)) {
      profile.items++;
      share(profile.steps, lane.steps);
      share(profile.globalAccesses, lane.globalAccesses);
      share(profile.localAccesses, lane.localAccesses);
    }
  }

  /** Of the groups that have finished. */
  finish(): Profile {
    const { profile, range } = this;
    const sites = this.tally.sites();
    this.traffic.finish(profile.demand);
    for (const site of sites) {
      site.row = rowOf(this.module.variables.get(`${profile.kernel}.${site.array}`)?.type);
    }
    return {
      ...profile,
      launches: 1,
      largestLaunch: product(range.global),
      groupSize: [...range.group],
      stepsIfAllBusiest: profile.steps.busiest * profile.items,
      sites: joinSites(sites),
    };
  }

  private accessOf(instruction: Instruction, use: Use, { space }: Region): Access {
    if (space === "local") {
      return use === "load" ? "local-load" : use === "store" ? "local-store" : "local-atomic";
    }
    if (use !== "load") {
      return use === "store" ? "global-store" : "global-atomic";
    }
    const isConstant =
      space === "constant" || (this.takesConstant && instruction.operands.some(isConstantPointer));
    return isConstant ? "constant-load" : "global-load";
  }

  private countCopy(access: Access): void {
    const copy = this.copies.get(access);
    if (copy !== undefined) {
      this.tally.add(copy.request, 0, this.copied++);
      this.copies.delete(access);
    }
  }
}
