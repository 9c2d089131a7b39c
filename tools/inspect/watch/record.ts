// Runs a launch as far as the end of one group, and records what that group does.
import type {
  Fault,
  Id,
  Item,
  Observer,
  Region,
  Use,
  Variable,
} from "../../simulator/engine/events";
import type { Launch } from "../../simulator/engine/launch";
import { maxSteps } from "../../simulator/engine/limits";
import { type Options, run } from "../../simulator/engine/run";
import type { Instruction, Module } from "../../simulator/ir/module";
import { memoryOf, snapshotOf } from "./memories";
import { type Access, type Choice, type Phase, type Recording, wholeGroup } from "./recording";

/** Past any of these the recording is cut. */
export const most = {
  phases: 500,
  snapshotBytes: 8 << 20,
  /** A wide access counts once for each 16 bytes. */
  accesses: 100_000,
  /** Of all the group's work-items together, so that an endless loop ends. */
  linesRun: 4_000_000,
  steps: 5000,
  variableCharacters: 4 << 20,
  accessesOfStep: 20,
  bytesOfAccess: 128,
};

/** Thrown through the simulator, since the groups that come later are of no interest. */
class Enough extends Error {}

class Recorder implements Observer {
  readonly recording: Recording = {
    memories: [],
    phases: [],
    steps: [],
    cut: { phases: false, steps: false },
  };
  isInGroup = false;
  private readonly regions: Region[] = [];
  private accesses: Access[] = [];
  private barriers = 0;
  private readonly frames = [0];
  private readonly spent = { accesses: 0, snapshotBytes: 0, linesRun: 0, characters: 0, calls: 0 };
  private isPhaseCut = false;
  private hasItemEnded = false;

  constructor(
    private readonly module: Module,
    private readonly launch: Launch,
    private readonly choice: Choice,
  ) {}

  beginGroup(group: Id, locals: Region[]) {
    this.isInGroup = group.every((id, dimension) => id === this.choice.group[dimension]);
    for (const region of this.isInGroup ? locals : []) {
      this.numberOf(region);
    }
  }

  endGroup() {
    if (this.isInGroup) {
      this.endPhase("end");
      throw new Enough();
    }
  }

  passBarrier(barrier: Instruction) {
    if (this.isInGroup) {
      this.endPhase("barrier", barrier.place.line);
      this.barriers++;
    }
  }

  call(item: Item) {
    if (this.isFollowed(item)) {
      this.frames.push(++this.spent.calls);
    }
  }

  leave(item: Item) {
    if (this.isFollowed(item)) {
      this.frames.pop();
      this.hasItemEnded = this.frames.length === 0;
    }
  }

  line(item: Item, line: number, variablesOf: () => Variable[]) {
    const { steps, cut } = this.recording;
    if (this.isInGroup && ++this.spent.linesRun > most.linesRun) {
      this.endPhase("cut");
      cut.phases = true;
      cut.steps ||= !this.hasItemEnded;
      throw new Enough();
    }
    if (!this.isFollowed(item)) {
      return;
    }
    cut.steps = steps.length === most.steps || this.spent.characters > most.variableCharacters;
    if (!cut.steps) {
      const variables = variablesOf();
      const frame = this.frames.at(-1) ?? 0;
      this.spent.characters += JSON.stringify(variables).length;
      steps.push({
        line,
        phase: this.barriers,
        frame,
        variables,
        accesses: [],
        accessCount: 0,
        strays: [],
        isFaulty: false,
      });
    }
  }

  access(
    item: Item,
    { place: { line } }: Instruction,
    use: Use,
    region: Region,
    offset: number,
    size: number,
    data?: Uint8Array,
  ) {
    if (!this.isInGroup) {
      return;
    }
    const access = { item: item.index, line, use, memory: this.numberOf(region), offset, size };
    const step = this.isFollowed(item) ? this.recording.steps.at(-1) : undefined;
    this.keep(access);
    if (step && step.accessCount++ < most.accessesOfStep) {
      const kept = Math.min(size, most.bytesOfAccess);
      const bytes = data?.slice(0, kept) ?? region.bytes.slice(offset, offset + kept);
      const isUnset = !data && !region.set.subarray(offset, offset + size).includes(1);
      step.accesses.push({ ...access, bytes, isUnset });
    }
  }

  copy({ place: { line } }: Instruction, use: Use, region: Region, offset: number, size: number) {
    if (this.isInGroup) {
      this.keep({ item: wholeGroup, line, use, memory: this.numberOf(region), offset, size });
    }
  }

  fault(fault: Fault) {
    const step = this.recording.steps.at(-1);
    const strays = step?.strays ?? [];
    const item = "deed" in fault ? fault.deed.item : "item" in fault && fault.item;
    if (step && item && this.isFollowed(item)) {
      step.isFaulty = true;
    }
    const isStray = fault.kind === "out-of-bounds" && this.isFollowed(fault.deed.item);
    if (isStray && strays.length < most.accessesOfStep) {
      const { deed, region, offset } = fault;
      const memory = region && region.space !== "private" ? this.numberOf(region) : -1;
      strays.push({ use: deed.use, memory, name: region?.name ?? "every buffer", offset });
    }
  }

  endPhase(end: Phase["end"], line = 0) {
    const { phases, memories, cut } = this.recording;
    const { accesses, spent } = this;
    cut.phases ||= phases.length === most.phases || spent.snapshotBytes > most.snapshotBytes;
    if (!cut.phases) {
      const snapshots = this.regions
        .flatMap((region, i) => (memories[i] ? snapshotOf(i, region, memories[i], accesses) : []))
        .filter(({ bytes }) => bytes.length > 0);
      spent.snapshotBytes += snapshots.reduce((sum, { bytes }) => sum + 2 * bytes.length, 0);
      phases.push({ end, line, accesses, isCut: this.isPhaseCut, snapshots });
    }
    this.accesses = [];
    this.isPhaseCut = false;
  }

  private isFollowed(item: Item): boolean {
    return this.isInGroup && item.index === this.choice.item && !this.recording.cut.steps;
  }

  private keep(access: Access) {
    this.spent.accesses += Math.ceil(access.size / 16);
    this.isPhaseCut = this.spent.accesses > most.accesses;
    if (!this.isPhaseCut) {
      this.accesses.push(access);
    }
  }

  private numberOf(region: Region): number {
    if (!this.regions.includes(region)) {
      this.regions.push(region);
      this.recording.memories.push(memoryOf(region, this.module, this.launch));
    }
    return this.regions.indexOf(region);
  }
}

/** Unless `options` has `groups`, those before the chosen one run too: it may read their work. */
export function record(module: Module, launch: Launch, choice: Choice, options?: Options) {
  const { reversed, interleaved } = choice;
  const recorder = new Recorder(module, launch, choice);
  try {
    run(module, launch, [recorder], { ...options, reversed, interleaved, maxSteps });
    if (recorder.isInGroup) {
      recorder.endPhase("fault");
    }
  } catch (error) {
    if (!(error instanceof Enough)) {
      throw error;
    }
  }
  return recorder.recording;
}
