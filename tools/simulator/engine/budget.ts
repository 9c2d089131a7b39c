// Stops a launch that runs too long, and says why it did.
import { Refusal } from "../base/refusal";
import { grouped } from "../base/words";
import type { Device } from "./launch";
import * as limits from "./limits";
import type { Machine } from "./machine";
import { Repeats } from "./repeats";
import type { Loop, Stretch, Thread } from "./thread";

export interface Limit {
  maxSteps?: number;
  /** Using up `maxSteps` is then neither a fault nor refused: the outcome is just unfinished. */
  onlyStart?: boolean;
  device?: Device;
}

const stepsBetweenQuestions = 2_000_000;
/** A search for an endless loop slows the launch, so it is short. */
const longestSearch = 2_000_000;
/** Where the searches start in a launch that has no limit. */
const everRarer = Array.from({ length: 12 }, (_, i) => 10 * longestSearch * 4 ** i);
/** Children that divide their work come nowhere near this depth. */
const deepChain = 64;

export class Budget {
  /** After this many steps, `stops` must be asked. */
  nextLook = 0;
  /** The work-item that was running when the launch was stopped. */
  stopped: Thread | null = null;
  /** How many steps the launch had taken when a work-item last ended. */
  lastEnd = 0;
  endedGroups = 0;
  private readonly maxSteps: number;
  private nextQuestion = Infinity;
  private readonly searchLength: number;
  /** One is early, since most endless loops can be told at once. */
  private readonly searchStarts: number[];
  private search: { repeats: Repeats; end: number } | null = null;
  private endless: Loop | null = null;

  constructor(
    private readonly machine: Machine,
    private readonly limit: Limit,
  ) {
    const maxSteps = limit.maxSteps ?? (limit.device ? Infinity : limits.maxSteps);
    this.maxSteps = maxSteps;
    this.nextQuestion = limit.device ? stepsBetweenQuestions : Infinity;
    this.searchLength = Math.min(maxSteps / 4, longestSearch);
    const starts = maxSteps < Infinity ? [maxSteps / 16, maxSteps - this.searchLength] : everRarer;
    this.searchStarts = limit.onlyStart ? [] : [...starts];
  }

  /** `thread` is one of `threads`, and is about to run `stretch`. */
  stops(thread: Thread, stretch: Stretch, threads: Thread[]): boolean {
    const { steps } = this.machine;
    if (steps > (this.searchStarts[0] ?? Infinity)) {
      const repeats = new Repeats(thread, stretch, threads, this.machine);
      this.search = { repeats, end: (this.searchStarts.shift() ?? 0) + this.searchLength };
    }
    this.endless = this.search?.repeats.find(thread, stretch) ?? null;
    if (this.endless || steps > this.maxSteps || !this.mayGoOn()) {
      thread.next = stretch;
      this.stopped = thread;
      return true;
    }
    this.search = steps < (this.search?.end ?? 0) ? this.search : null;
    const nextSearch = this.search ? steps : (this.searchStarts[0] ?? Infinity);
    this.nextLook = Math.min(this.maxSteps, this.nextQuestion, nextSearch);
    return false;
  }

  /** Reports a fault, or throws a Refusal if no single work-item or chain is to blame. */
  explainStop(): void {
    const { machine, stopped, endless, maxSteps: steps } = this;
    if (stopped && endless) {
      machine.report({ kind: "endless-loop", item: stopped.item, line: endless.line });
      return;
    }
    if (!stopped || this.limit.onlyStart || machine.steps <= steps) {
      return;
    }
    const job = machine.queue.running;
    if (this.lastEnd <= steps / 2) {
      machine.report({ kind: "long-loop", item: stopped.item, line: this.lineOf(stopped), steps });
    } else if (job && job.depth >= deepChain) {
      machine.report({ kind: "long-chain", line: job.line, depth: job.depth, steps });
    } else {
      const message =
        `The launch takes more than the simulator's limit of ${grouped(steps)} steps, for all ` +
        "its work-items together. Give it smaller sizes.";
      throw new Refusal("too-large", message);
    }
  }

  private mayGoOn(): boolean {
    if (this.machine.steps <= this.nextQuestion) {
      return true;
    }
    this.nextQuestion = this.machine.steps + stepsBetweenQuestions;
    return this.limit.device?.goOn(this.endedGroups) ?? true;
  }

  /** The outermost loop that is still going round. Those inside it may well end each time. */
  private lineOf({ returns, next }: Thread): number {
    const loops = [...returns, next].flatMap((stretch) => stretch?.loops ?? []);
    const going = loops.find(({ head }) => head.ranAt > 0.75 * this.maxSteps);
    return (going ?? loops.at(-1) ?? next)?.line ?? 0;
  }
}
