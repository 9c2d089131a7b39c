// An answer is compiled once for each list of build options among its trials.
import type { Compile, Compiled } from "../compiler/compile";
import type { Task, Trial } from "./trial";

/** The first is the usual one. */
export function buildsOf({ trials }: Pick<Task, "trials">): string[][] {
  return [...new Map(trials.map(({ options }) => [options.join(" "), options])).values()];
}

/** One result for each build, up to the first that fails. */
export async function compileAnswer(task: Task, source: string, compile: Compile) {
  const compiled: Compiled[] = [];
  for (const options of buildsOf(task)) {
    if (compiled.at(-1)?.ir !== null) {
      compiled.push(await compile(source, options));
    }
  }
  return compiled;
}

/** Which of `compileAnswer`'s results `trial` runs. */
export function compiledFor(task: Task, compiled: Compiled[], { options }: Trial): Compiled {
  const index = buildsOf(task).findIndex((each) => each.join(" ") === options.join(" "));
  const found = compiled[index];
  if (!found) {
    throw new RangeError(`${task.name} was not compiled with ${options.join(" ")}`);
  }
  return found;
}
