// Judging what a trial did: its faults, and its outputs beside those that were expected.
import type { SourceFile } from "../base/source";
import { paragraphs } from "../base/text";
import type { Fault, Outcome } from "../engine/events";
import type { Parameter } from "../ir/module";
import { describeFaults, faultLines } from "../report/faults";
import { isBuffer } from "./launch";
import { describeMismatch } from "./mismatch";
import { numbersOf, sorted } from "./result";
import type { Trial, TrialArgument } from "./trial";
import type { Mistake } from "./verdict";

/** How a buffer that came to `after`, here or on a real device, is wrong. Empty if it is right. */
export function describeOutput(name: string, argument: TrialArgument, after: Uint8Array): string {
  const { type, bytes, expected, cols, anyOrder, tolerance } = argument;
  if (!expected) {
    return "";
  }
  const got = numbersOf(type, after);
  return describeMismatch({
    name: anyOrder ? `${name}, sorted` : name,
    got: anyOrder ? sorted(got) : got,
    expected: anyOrder ? sorted(expected) : expected,
    before: numbersOf(type, bytes),
    cols,
    tolerance,
  });
}

function compareOutputs(trial: Trial, parameters: Parameter[], { buffers }: Outcome): string {
  const differences = trial.arguments.filter(isBuffer).map((argument, index) => {
    const name = parameters[trial.arguments.indexOf(argument)]?.name ?? "";
    return describeOutput(name, argument, buffers[index] ?? argument.bytes);
  });
  return paragraphs(differences);
}

/** OpenCL lets a kernel divide by zero, so that is no mistake until a value is wrong. */
export function isForbidden(fault: Fault): boolean {
  return fault.kind !== "division-by-zero";
}

/** Null if the trial had no fault, and its values are right. */
export function findValueMistake(
  trial: Trial,
  parameters: Parameter[],
  outcome: Outcome,
  files: SourceFile[],
): Mistake | null {
  const differences = outcome.finished ? compareOutputs(trial, parameters, outcome) : "";
  const faults = differences === "" ? outcome.faults.filter(isForbidden) : outcome.faults;
  const problems = paragraphs([describeFaults(faults, files), differences]);
  if (problems === "" && outcome.finished) {
    return null;
  }
  return {
    message: paragraphs([`The trial with ${trial.label} failed on the simulator.`, problems]),
    lines: faultLines(faults),
  };
}
