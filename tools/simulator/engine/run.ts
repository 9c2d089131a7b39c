// Runs one launch of a kernel, and then the children that it enqueues.
import type { Module } from "../ir/module";
import { type Binding, bindArguments, bindBlock, buffersOf } from "./arguments";
import { Budget, type Limit } from "./budget";
import { checkLaunch, checkLimit, checkMemory } from "./checks";
import type { Id, Observer, Outcome } from "./events";
import { Groups } from "./groups";
import type { Device, Launch } from "./launch";
import { maxWaitingBytes } from "./limits";
import type { Order } from "./machine";
import { idAt, product, rangeOf, type Sizes } from "./range";
import type { Code } from "./steps/control";
import { bytesOfThread, type Translation, withTranslation } from "./translation";

export type { Device };

export interface Options extends Order, Limit {
  /** Only these run. Their ids and sizes are still those of the whole launch. */
  groups?: Id[];
  /**
   * Makes it a launch on the simulated GPU. That has no limit on its work-items or buffers, nor on
   * its steps without `maxSteps`, and changes the launch's own buffers. Sub-buffers may be views of
   * one array.
   */
  device?: Device;
}

/** What starting a child takes, in the budget's steps. */
const childCost = 1000;

class Family {
  private readonly budget: Budget;
  private readonly groups: Groups;

  constructor(
    private readonly translation: Translation,
    private readonly launch: Launch,
    private readonly options: Options,
  ) {
    this.budget = new Budget(translation.machine, options);
    this.groups = new Groups(translation, this.budget, options.reversed);
  }

  run(): Outcome {
    const { launch, options, budget } = this;
    const { machine, variables, kernel } = this.translation;
    const buffers = buffersOf(launch, kernel.scope.routine, options.device);
    machine.shared = [...buffers];
    variables.place(machine, options.device?.globals);
    this.runKernel(kernel, launch, () => bindArguments(kernel.scope, launch), options.groups);
    this.runChildren();
    budget.explainStop();
    return {
      buffers: buffers.map(({ bytes }) => bytes),
      faults: [...machine.faults.values()],
      finished: !budget.stopped,
      printed: machine.printed,
      steps: machine.steps,
    };
  }

  private runChildren(): void {
    const { machine, program } = this.translation;
    for (let next; !this.budget.stopped && (next = machine.queue.next()); ) {
      const job = next;
      const code = program.blockCalled(job.child.kernel);
      machine.steps += childCost;
      for (const observer of machine.observers) {
        observer.beginChild?.(job.child);
      }
      this.runKernel(code, job.child, () => bindBlock(code.scope, job));
    }
    const stuck = this.budget.stopped ? null : machine.queue.stuck;
    if (stuck) {
      machine.report({ kind: "stuck-child", item: stuck.child.enqueuer, line: stuck.line });
    }
  }

  private runKernel(code: Code, sizes: Sizes, bind: () => Binding, only?: Id[]): void {
    const { machine } = this.translation;
    machine.range = rangeOf(sizes);
    machine.shared.length = this.launch.buffers.length;
    this.checkRoom(sizes);
    const start = { ...bind(), entry: code.entry };
    const count = only?.length ?? product(machine.range.groups);
    for (let turn = 0; turn < count && !this.budget.stopped; ++turn) {
      const index = this.options.reversed ? count - 1 - turn : turn;
      this.groups.run(only?.[index] ?? idAt(index, machine.range.groups), start);
    }
  }

  private checkRoom({ group }: Sizes): void {
    const { machine, program } = this.translation;
    const { barrier, subGroup, atomic } = program.pauses;
    const atOnce = barrier || subGroup || (atomic && machine.interleaved) ? product(group) : 1;
    const bytes = atOnce * bytesOfThread(this.translation);
    checkLimit("A work-group's private variables take", bytes, "bytes", maxWaitingBytes);
  }
}

/** Throws a Refusal for a launch that it cannot run. */
export function run(
  module: Module,
  launch: Launch,
  observers: Observer[] = [],
  options: Options = {},
): Outcome {
  const kernel = checkLaunch(module, launch, options.device !== undefined);
  const tellsLines = observers.some((observer) => "line" in observer);
  return withTranslation(module, kernel, tellsLines, (translation) => {
    const given = launch.arguments.reduce((sum, it) => sum + ("size" in it ? it.size : 0), 0);
    checkMemory("local", translation.variables.bytesIn("local") + given);
    translation.machine.reset(launch, observers, options);
    return new Family(translation, launch, options).run();
  });
}
