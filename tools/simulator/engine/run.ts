// Runs one launch of a kernel.
import { Refusal } from "../base/refusal";
import { grouped } from "../base/words";
import type { Module } from "../ir/module";
import { addBuffers, bindArguments } from "./arguments";
import { groupCounts } from "./calls/work-items";
import { checkLaunch, checkLimit, product } from "./checks";
import type { Id, Observer, Outcome } from "./events";
import { Groups, idAt, type Start } from "./groups";
import type { Launch } from "./launch";
import { Machine } from "./machine";
import { Program } from "./program";
import { Registers } from "./registers";
import type { Thread } from "./thread";
import * as limits from "./limits";

export interface Device {
  /** For each buffer, 1 at each byte that something has stored to. The launch updates them. */
  set: Uint8Array[];
  /** For each buffer, what its flags forbid a kernel. */
  forbidden: ("load" | "store" | null)[];
  /** The program's variables in global memory, by name. They last from one launch to the next. */
  globals: Map<string, Uint8Array>;
  /** Asked every few million steps, with the groups that have ended. False stops the launch. */
  goOn(endedGroups: number): boolean;
}

export interface Options {
  /** The last group starts first, and in each group the last work-item. */
  reversed?: boolean;
  maxSteps?: number;
  /** Only these run. Their ids and sizes are still those of the whole launch. */
  groups?: Id[];
  /** Using up `maxSteps` is then neither a fault nor refused: the outcome is just unfinished. */
  onlyStart?: boolean;
  /** Work-items also take turns just before each atomic, so that each of those meets its rivals. */
  interleaved?: boolean;
  /**
   * Makes it a launch on the simulated GPU. That has no limit on its steps, work-items or buffers,
   * and changes the launch's own buffers. Sub-buffers may be views of one array.
   */
  device?: Device;
}

function load(module: Module, machine: Machine): Start {
  const kernel = checkLaunch(module, machine.launch);
  addBuffers(machine, kernel);
  const registers = new Registers(module, machine);
  const program = new Program(module, machine, registers);
  const { scope, entry } = program.codeOf(kernel);
  const prepare = bindArguments(scope);
  const image = registers.image();
  const atOnce = program.hasBarrier ? product(machine.launch.group) : 1;
  const bytes = atOnce * (image.byteLength + machine.bytesIn("private"));
  checkLimit("A work-group's private variables take", bytes, "bytes", limits.maxWaitingBytes);
  return { image, prepare, entry };
}

function* groupsOf(launch: Launch, { groups, reversed }: Options): Generator<Id> {
  const counts = groupCounts(launch);
  const count = groups?.length ?? product(counts);
  for (let turn = 0; turn < count; ++turn) {
    const index = reversed ? count - 1 - turn : turn;
    yield groups?.[index] ?? idAt(index, counts);
  }
}

/** The outermost loop that is still going round. Those inside it may well end each time. */
function lineOfLoop({ returns, next }: Thread, since: number): number {
  const loops = [...returns, next].flatMap((stretch) => stretch?.loops ?? []);
  return (loops.find(({ latch }) => latch.ranAt > since) ?? loops.at(-1) ?? next)?.line ?? 0;
}

/** Throws a Refusal for a launch that it cannot run. */
export function run(
  module: Module,
  launch: Launch,
  observers: Observer[] = [],
  options: Options = {},
): Outcome {
  const { maxSteps = limits.maxSteps, reversed = false } = options;
  const machine = new Machine(launch, observers);
  const groups = new Groups(machine, load(module, machine), maxSteps, reversed);
  for (const group of groupsOf(launch, options)) {
    groups.run(group);
    if (groups.stopped) {
      break;
    }
  }
  const { stopped, lastEnd } = groups;
  if (stopped && !options.onlyStart) {
    if (lastEnd > maxSteps / 2) {
      const message =
        `The launch takes more than the simulator's limit of ${grouped(maxSteps)} steps, for all ` +
        "its work-items together. Give it smaller sizes.";
      throw new Refusal("too-large", message);
    }
    const line = lineOfLoop(stopped, 0.75 * maxSteps);
    machine.report({ kind: "endless-loop", item: stopped.item, line });
  }
  return {
    buffers: machine.shared.slice(0, launch.buffers.length).map(({ bytes }) => bytes),
    faults: [...machine.faults.values()],
    finished: !stopped,
    printed: machine.printed,
    steps: machine.steps,
  };
}
