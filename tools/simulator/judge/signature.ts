// Making sure that an answer is the kernel that was asked for.
import { excerpt } from "../base/text";
import type { Module, Parameter } from "../ir/module";
import { isBuffer } from "./launch";
import { isPlanned, type Task, type TrialArgument } from "./trial";

function difference(what: string, parameters: Parameter[], wanted: TrialArgument[]): string {
  if (parameters.length !== wanted.length) {
    return `${what} takes ${parameters.length} arguments, not ${wanted.length}`;
  }
  for (const [i, { name, type, spelling = "" }] of parameters.entries()) {
    const argument = wanted[i];
    if (argument && spelling !== argument.type) {
      return `${name} has the type ${spelling}, not ${argument.type}`;
    }
    if (argument && isBuffer(argument) && !(type.kind === "pointer" && type.space === "global")) {
      return `${name} does not point to __global memory`;
    }
  }
  return "";
}

/** Says how an answer is `wrong`, and how the solution declares the kernel or the function. */
export function wrongSignature({ name, solution }: Pick<Task, "name" | "solution">, wrong: string) {
  const place = solution.lastIndexOf(` ${name}(`);
  const start = solution.lastIndexOf("\n", place) + 1;
  const declaration = solution.slice(start, solution.indexOf("{", place)).trim();
  return `Wrong name or signature: ${wrong}. The checker expects:\n${excerpt(declaration, 8)}`;
}

/** How the name or the signature is wrong; empty if both are right. */
export function describeWrongSignature(task: Task, module: Module): string {
  const [name, kind, what] = task.trials.some(isPlanned)
    ? ["plan", "function", "plan"]
    : [task.name, "__kernel", "the kernel"];
  const kernel = module.routines.get(name);
  const wrong = kernel?.isKernel
    ? difference(what, kernel.parameters, task.trials[0]?.arguments ?? [])
    : `the file has no ${kind} called ${name}`;
  return wrong === "" ? "" : wrongSignature({ name, solution: task.solution }, wrong);
}
