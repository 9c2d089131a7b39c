// The simulated GPU that a host answer runs on, and what the runner asks after each trial.
import { maxSteps } from "../../simulator/engine/limits";
import {
  describeCosts,
  findMissedTarget,
  findRepeats,
  findUnsharedWork,
  type Work,
} from "../../simulator/judge/costs";
import { describeHostFaults, placedIn } from "../../simulator/judge/host";
import type { Target } from "../../simulator/judge/trial";
import type { Mistake } from "../../simulator/judge/verdict";
import { SimulatedGpu } from "../../simulator/service/gpu";
import type { Verb } from "../../simulator/service/serve";
import { type Answer, answerFrom, messageOf, type Shown } from "./answer";

export class HostJudge {
  /** The last trial that ran a kernel. */
  shown: Shown | null = null;

  private readonly gpu = new SimulatedGpu();
  private answer = answerFrom([]);
  private work: Work = { label: "", kernels: [] };
  private costs = "";
  private busySeconds = 0;

  readonly verbs: Record<string, Verb> = {
    ...Object.fromEntries(
      Object.entries(this.gpu.verbs).map(([name, verb]) => [name, this.timed(verb)]),
    ),
    /** The time that the GPU has taken so far, which does not count against the answer. */
    seconds: () => [this.busySeconds],
    faults: (fields) => [this.endTrial(fields.map(String))],
    repeats: () => [this.refuseFor(findRepeats(this.work))],
    sharing: ([count]) => [this.refuseFor(findUnsharedWork(this.work, Number(String(count))))],
    target: ([json]) => [this.holdTo(JSON.parse(String(json)) as Target)],
    summary: () => [`It found no bad address, race or divergent barrier.\n${this.costs}`],
  };

  begin(answer: Answer): void {
    const keepsLaunches = answer.wantsPage;
    this.gpu.settings = { ...this.gpu.settings, maxSteps, announces: false, keepsLaunches };
    this.gpu.take(); // The last answer may have crashed in the middle of a trial.
    this.answer = answer;
    this.shown = null;
    this.costs = "";
  }

  private timed(verb: Verb): Verb {
    return async (fields, client) => {
      const start = performance.now();
      try {
        return await verb(fields, client);
      } finally {
        this.busySeconds += (performance.now() - start) / 1000;
      }
    };
  }

  private endTrial([label = "", isLent, hasRightResult]: string[]): string {
    const { kernels, hostFaults, refusal } = this.gpu.take();
    const work = { label, kernels: placedIn(this.answer.file, kernels) };
    this.work = work;
    this.shown = kernels.length > 0 ? { label, kernels } : this.shown;
    const faults = describeHostFaults({
      ...work,
      hostFaults,
      isLent: isLent === "true",
      hasRightResult: hasRightResult === "true",
    });
    if (refusal && faults === "") {
      refusal.message = `The simulator cannot judge this answer.\n\n${refusal.message}`;
      throw refusal;
    }
    return faults;
  }

  private holdTo(target: Target): string {
    this.costs = describeCosts(this.work, target);
    return this.refuseFor(findMissedTarget(this.work, target));
  }

  /** An inspection goes on, and tells of the mistake in its summary. */
  private refuseFor(mistake: Mistake | null): string {
    if (mistake && this.answer.isInspected) {
      this.costs = mistake.message;
      return "";
    }
    return mistake ? messageOf(this.answer, mistake) : "";
  }
}
