// Making sure that an answer is the kernel that was asked for.
import { excerpt } from "../base/text";
import type { Module, Parameter } from "../ir/module";
import { isBuffer } from "./launch";
import type { Task, TrialArgument } from "./trial";

function difference(parameters: Parameter[], wanted: TrialArgument[]): string {
  if (parameters.length !== wanted.length) {
    return `the kernel takes ${parameters.length} arguments, not ${wanted.length}`;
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

/** How the solution declares the kernel. */
function declarationOf({ name, solution }: Task): string {
  const place = solution.lastIndexOf(` ${name}(`);
  return solution.slice(solution.lastIndexOf("\n", place) + 1, solution.indexOf("{", place)).trim();
}

/** How the name or the signature is wrong; empty if both are right. */
export function describeWrongSignature(exercise: Task, module: Module): string {
  const kernel = module.routines.get(exercise.name);
  const wrong = kernel?.isKernel
    ? difference(kernel.parameters, exercise.trials[0]?.arguments ?? [])
    : `the file has no __kernel called ${exercise.name}`;
  return wrong === ""
    ? ""
    : `Wrong name or signature: ${wrong}. The checker expects:\n` +
        excerpt(declarationOf(exercise), 8);
}
