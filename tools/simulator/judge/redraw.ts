// The timed trial of a design exercise once more, with data that the answer cannot know.
import { keyOf } from "../compiler/key";
import { parse } from "../ir/parse";
import { isBuffer } from "./launch";
import { resultsOfPlan } from "./launches";
import { planOf } from "./plan";
import { elementCount, numbersOf } from "./result";
import type { Task, Trial, TrialArgument } from "./trial";

/** Gives numbers from 0 to below 1, which are the same for the same `text`. */
function randomFrom(text: string): () => number {
  let state = 0;
  for (let i = 0; i < text.length; ++i) {
    state = (Math.imul(state, 16_777_619) ^ text.charCodeAt(i)) >>> 0;
  }
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Each element becomes a copy of a random element of the same buffer. A vector stays whole. */
function redrawn(argument: TrialArgument, random: () => number): TrialArgument {
  const { type, bytes: old } = argument;
  const count = elementCount(type, old) / Number(/\d+/.exec(type)?.[0] ?? 1);
  const size = old.length / count;
  const bytes = new Uint8Array(old.length);
  for (let i = 0; i < count; ++i) {
    const from = Math.floor(random() * count) * size;
    bytes.set(old.subarray(from, from + size), i * size);
  }
  return { ...argument, bytes };
}

/** The data depends on the answer's text. The exercise's solution says what is expected. */
export function redrawnTrial(task: Task, trial: Trial, answerText: string): Trial {
  const random = randomFrom(answerText.replace(/\s/g, "")); // Line ends must not matter.
  const given = trial.arguments.map((each) => (each.isVaried ? redrawn(each, random) : each));
  const fresh = { ...trial, label: `${trial.label} (again, with other data)`, arguments: given };

  const solution = parse(task.compiled[keyOf(task.solution, trial.options)] ?? "");
  const plan = planOf(solution, fresh, [{ path: "solution.cl", text: task.solution }]);
  if ("message" in plan) {
    throw new Error(`The solution of ${task.name} is wrong. ${plan.message}`);
  }
  const results = resultsOfPlan(solution, fresh, plan);
  const buffers = given.filter(isBuffer);
  const withResult = (argument: TrialArgument): TrialArgument => {
    const result = results[buffers.indexOf(argument)];
    if (!argument.expected || !result) {
      return argument;
    }
    // The solution may be off by the tolerance too.
    const expected = Array.from(numbersOf(argument.type, result));
    return { ...argument, expected, tolerance: 2 * argument.tolerance };
  };
  return { ...fresh, arguments: given.map(withResult) };
}
