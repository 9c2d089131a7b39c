// The `plan` of an answer to a design exercise: the function that stands for its host code. Running
// it gives a list of launches. compiler/options.ts defines the words that it uses.
import { Refusal } from "../base/refusal";
import type { SourceFile } from "../base/source";
import { quote } from "../base/text";
import { grouped } from "../base/words";
import { hostPrefix } from "../engine/calls/host";
import type { Fault, HostArgument, Observer } from "../engine/events";
import type { Argument, Launch } from "../engine/launch";
import { maxGroupSize, maxWorkItems } from "../engine/limits";
import { run } from "../engine/run";
import { memoryOf } from "../engine/translation";
import type { Instruction, Module, Parameter, Routine } from "../ir/module";
import { builtinName } from "../ir/names";
import { describeFaults, faultLines } from "../report/faults";
import { launchOf, product } from "./launch";
import type { Trial } from "./trial";
import type { Mistake } from "./verdict";

export interface PlannedLaunch extends Pick<Launch, "kernel" | "global" | "group" | "arguments"> {
  line: number;
}

/** Its launches count the trial's buffers first, and then those that the plan has created. */
export interface Plan {
  launches: PlannedLaunch[];
  /** The bytes of each buffer that it has created. */
  created: number[];
  printed: string;
}

const most = {
  launches: 1000,
  buffers: 64,
  createdBytes: 16 << 20,
  /** Each launch costs the simulator time for every byte of its buffers, used or not. */
  passedBytes: 256 << 20,
  steps: 2_000_000,
  /** All that OpenCL promises of a device. */
  localBytes: 32 << 10,
};

const planWords = ["__range", "__launch", "__create_buffer"];

function invalid(message: string, line: number): Refusal {
  return new Refusal("invalid", message, line);
}

function longsOf(given: HostArgument | undefined): number[] {
  return given && "bytes" in given ? Array.from(new BigInt64Array(given.bytes.buffer), Number) : [];
}

/** A range is a long4. Its last number is minus its dimensions, which no plain size can be. */
function rangeFrom(given: HostArgument[]): Uint8Array {
  const range = new BigInt64Array([0n, 0n, 0n, BigInt(-given.length)]);
  const bytes = new Uint8Array(range.buffer);
  given.forEach((size, i) => {
    bytes.set("bytes" in size ? size.bytes : [], 8 * i);
  });
  return bytes;
}

function sizesOf(range: HostArgument | undefined, what: string, line: number): number[] {
  const longs = longsOf(range);
  const dimensions = -(longs[3] ?? 0);
  if (dimensions < 1 || dimensions > 3) {
    throw invalid(`Write ${what} as range(x), range(x, y) or range(x, y, z).`, line);
  }
  const sizes = longs.slice(0, dimensions);
  if (sizes.some((size) => size < 1)) {
    throw invalid(`Each size must be at least 1, but ${what} is ${sizes.join(" x ")}.`, line);
  }
  return sizes;
}

function shapeOfLaunch([range, groupSize]: HostArgument[], line: number) {
  const items = sizesOf(range, "the range", line);
  const group = sizesOf(groupSize, "the group size", line);
  if (items.length !== group.length) {
    throw invalid("The range and the group size must have the same number of dimensions.", line);
  }
  if (product(group) > maxGroupSize) {
    const found = `this one has ${grouped(product(group))}`;
    throw invalid(`A group may have ${grouped(maxGroupSize)} work-items, but ${found}.`, line);
  }
  const global = group.map((size, i) => Math.ceil((items[i] ?? 1) / size) * size);
  if (product(global) > maxWorkItems) {
    const found = `this one has ${grouped(product(global))}`;
    throw invalid(`A launch may have ${grouped(maxWorkItems)} work-items, but ${found}.`, line);
  }
  return { global, group, line };
}

function argumentFor({ name, type, byValue }: Parameter, given: HostArgument, line: number) {
  if (byValue || type.kind === "opaque") {
    throw invalid(`A plan can pass only numbers, vectors and buffers. ${name} is none.`, line);
  }
  if ("bytes" in given) {
    return { kind: "value", bytes: given.bytes } satisfies Argument;
  }
  if (type.kind === "pointer" && type.space === "local") {
    throw invalid(`A plan cannot pass local memory. Declare ${name} inside the kernel.`, line);
  }
  if (given.buffer === null) {
    throw invalid(`${name} needs a buffer: a parameter of plan, or one from create_buffer.`, line);
  }
  if (given.offset !== 0) {
    const cure = "Pass the whole buffer, and the offset as a number.";
    throw invalid(`The argument for ${name} is not the start of a buffer. ${cure}`, line);
  }
  return { kind: "buffer", buffer: given.buffer } satisfies Argument;
}

class Planner implements Observer {
  readonly launches: PlannedLaunch[] = [];
  readonly created: number[] = [];
  /** `launch` states the sizes, and then calls the kernel. */
  private sizes: ReturnType<typeof shapeOfLaunch> | null = null;

  constructor(private readonly module: Module) {}

  hostCall(name: string, given: HostArgument[], line: number): Uint8Array | undefined {
    if (name === "__range") {
      return rangeFrom(given);
    }
    if (name === "__create_buffer") {
      this.create(longsOf(given[0])[0] ?? 0, line);
    } else if (name === "__launch") {
      this.requireKernelCalled();
      this.sizes = shapeOfLaunch(given, line);
    } else {
      this.add(this.module.routines.get(name) as Routine, given, line);
    }
    return undefined;
  }

  /** The plan's buffers are empty, so any use of one is out of bounds. */
  fault(fault: Fault): void {
    if (fault.kind === "out-of-bounds" && fault.region?.space === "global") {
      const reason = "A plan stands for host code, so it cannot read or write a buffer.";
      throw invalid(`${reason} Only a kernel can.`, fault.deed.line);
    }
  }

  requireKernelCalled(): void {
    if (this.sizes) {
      throw invalid("The first argument of launch must be a __kernel function.", this.sizes.line);
    }
  }

  private create(bytes: number, line: number): void {
    if (bytes < 1) {
      throw invalid(`A buffer must have at least 1 byte, but this one has ${bytes}.`, line);
    }
    this.created.push(bytes);
    const all = this.created.reduce((sum, each) => sum + each);
    if (this.created.length > most.buffers || all > most.createdBytes) {
      const limit = `${most.buffers} buffers, with ${most.createdBytes >> 20} MiB in all`;
      throw invalid(`A plan may create at most ${limit}.`, line);
    }
  }

  private add({ name, parameters }: Routine, given: HostArgument[], line: number): void {
    if (!this.sizes) {
      const cure = `Write launch(${name}, range(...), range(...), ...).`;
      throw invalid(`A plan cannot call a kernel as a function. ${cure}`, line);
    }
    if (this.launches.length === most.launches) {
      const limit = `A plan may make at most ${grouped(most.launches)} launches.`;
      throw invalid(`${limit} Check that the loop around this one ends.`, line);
    }
    const passed = parameters.map((each, i) => argumentFor(each, given[i] as HostArgument, line));
    this.launches.push({ ...this.sizes, kernel: name, arguments: passed });
    this.sizes = null;
  }
}

/** The module in which an observer carries out the plan's words, and its calls of kernels. */
function forPlanning({ routines, variables }: Module): Module {
  const redirect = (instruction: Instruction): Instruction => {
    const name = builtinName(instruction.callee ?? "");
    const isForHost = planWords.includes(name) || routines.get(name)?.isKernel;
    return isForHost ? { ...instruction, callee: hostPrefix + name } : instruction;
  };
  const changed = [...routines].map(([name, routine]): [string, Routine] => {
    const blocks = routine.blocks.map((block) => {
      return { ...block, instructions: block.instructions.map(redirect) };
    });
    return [name, { ...routine, blocks }];
  });
  return { routines: new Map(changed), variables };
}

function checkKernel(module: Module, { kernel, line }: PlannedLaunch): void {
  const reached = new Set([kernel]);
  for (const name of reached) {
    const blocks = module.routines.get(name)?.blocks ?? [];
    for (const { callee = "", place } of blocks.flatMap((block) => block.instructions)) {
      if (planWords.includes(builtinName(callee))) {
        const words = "launch, range or create_buffer";
        const message = `Only plan can use ${words}. The kernel ${kernel} cannot.`;
        throw invalid(message, place.line || line);
      }
      reached.add(callee);
    }
  }
  const { local } = memoryOf(module, kernel);
  if (local > most.localBytes) {
    const limit = `A group may have ${grouped(most.localBytes)} bytes of local memory`;
    throw invalid(`${limit}, but ${kernel} declares ${grouped(local)}.`, line);
  }
}

function checkPassedBytes({ launches, created }: Planner, trialBuffers: number): void {
  let bytes = 0;
  for (const { arguments: given, line } of launches) {
    for (const each of given) {
      bytes += each.kind === "buffer" ? (created[(each.buffer ?? -1) - trialBuffers] ?? 0) : 0;
    }
    if (bytes > most.passedBytes) {
      const limit = `All launches together may be given ${most.passedBytes >> 20} MiB`;
      throw invalid(`${limit} of created buffers. Use smaller buffers or fewer launches.`, line);
    }
  }
}

function tryPlan(module: Module, trial: Trial, files: SourceFile[]): Plan | Mistake {
  const planner = new Planner(module);
  const launch = { ...launchOf(trial, "plan"), global: [1], group: [1] };
  const buffers = launch.buffers.map(() => new Uint8Array());
  const limit = { maxSteps: most.steps };
  const { faults, printed } = run(forPlanning(module), { ...launch, buffers }, [planner], limit);
  const loop = faults.find((each) => each.kind === "endless-loop" || each.kind === "long-loop");
  if (loop) {
    throw invalid(`The plan does not end within ${grouped(most.steps)} steps.`, loop.line);
  }
  if (faults.length > 0) {
    return { message: describeFaults(faults, files), lines: faultLines(faults) };
  }
  planner.requireKernelCalled();
  const { launches, created } = planner;
  if (launches.length === 0) {
    throw invalid("The plan launches no kernel.", module.routines.get("plan")?.place.line ?? 0);
  }
  checkPassedBytes(planner, buffers.length);
  for (const each of new Map(launches.map((it) => [it.kernel, it])).values()) {
    checkKernel(module, each);
  }
  return { launches, created, printed };
}

/** The plan sees the trial's numbers, but nothing that its buffers hold. */
export function planOf(module: Module, trial: Trial, files: SourceFile[]): Plan | Mistake {
  const opening = `The plan failed in the trial with ${trial.label}.\n\n`;
  try {
    const plan = tryPlan(module, trial, files);
    return "message" in plan ? { ...plan, message: opening + plan.message } : plan;
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason === "unsupported") {
      throw error;
    }
    const { message, line } = error;
    const lines = line > 0 ? [line] : [];
    return { message: `${opening}${message}\n${quote(files, line)}`, lines };
  }
}
