// The answer that is being checked or inspected.
import type { SourceFile } from "../../simulator/base/source";
import type { Mistake } from "../../simulator/judge/verdict";
import type { KernelRecord } from "../../simulator/report/kernel";

export interface Answer {
  /** Of the exercise. */
  name: string;
  file: SourceFile;
  solution: string;
  /** An inspection is there to show costs, and so fails only for a fault. */
  isInspected: boolean;
  wantsPage: boolean;
}

/** The trial that `exercises inspect` reports on. */
export interface Shown {
  label: string;
  kernels: KernelRecord[];
}

export function answerFrom(fields: Buffer[]): Answer {
  const [name = "", path = "", text = "", solution = "", purpose] = fields.map(String);
  const wantsPage = purpose === "page";
  const isInspected = wantsPage || purpose === "inspect";
  return { name, file: { path, text }, solution, isInspected, wantsPage };
}

export function messageOf({ name, isInspected }: Answer, { message, cost }: Mistake): string {
  return cost === "target" && !isInspected
    ? `${message}\n\`exercises inspect ${name}\` shows what each line costs.\n`
    : message;
}
