// Handing an answer to the playground's judge.
import assert from "node:assert/strict";
import { exerciseFolders, exerciseIn, nameOf } from "../../../tools/playground/builder/exercises";
import type { Exercise } from "../../../tools/playground/content/formats";
import { compile } from "../../../tools/simulator/compiler/node";
import { judge, type Verdict } from "../../../tools/simulator/judge/judge";

const exercises = new Map<string, Exercise>();
const verdicts = new Map<string, Verdict>();

export async function exerciseNamed(name: string): Promise<Exercise> {
  const folder = exerciseFolders().find((each) => nameOf(each) === name);
  assert.ok(folder, `There is no exercise ${name}.`);
  const exercise = exercises.get(name) ?? (await exerciseIn(folder));
  exercises.set(name, exercise);
  return exercise;
}

/** The native tests check every solution too, and some take seconds, so verdicts are kept. */
export async function verdictOn(name: string, answer: string): Promise<Verdict> {
  const key = `${name}\n${answer}`;
  const verdict =
    verdicts.get(key) ?? judge(await exerciseNamed(name), answer, await compile(answer));
  verdicts.set(key, verdict);
  return verdict;
}

/** The solution of `name`, with the first place of each edit replaced. */
export async function edited(name: string, ...edits: [from: string, to: string][]) {
  let { solution: text } = await exerciseNamed(name);
  for (const [from, to] of edits) {
    assert.ok(text.includes(from), `The solution of ${name} no longer holds: ${from}`);
    text = text.replace(from, () => to);
  }
  return text;
}
