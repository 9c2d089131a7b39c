// Handing an answer to the judge.
import assert from "node:assert/strict";
import { exerciseFolders, exerciseIn, nameOf } from "../../../tools/playground/builder/exercises";
import type { Exercise } from "../../../tools/playground/content/formats";
import { compile } from "../../../tools/simulator/compiler/node";
import { compileAnswer } from "../../../tools/simulator/judge/builds";
import { judge, type Verdict } from "../../../tools/simulator/judge/judge";

export interface Answer {
  exercise: Exercise;
  text: string;
}

/** The first place of `from` is replaced. */
export type Edit = [from: string, to: string];

const exercises = new Map<string, Exercise>();

async function exerciseNamed(name: string): Promise<Exercise> {
  const folder = exerciseFolders().find((each) => nameOf(each) === name);
  assert.ok(folder, `There is no exercise ${name}.`);
  const exercise = exercises.get(name) ?? (await exerciseIn(folder));
  exercises.set(name, exercise);
  return exercise;
}

function edited(text: string, edits: Edit[]): string {
  for (const [from, to] of edits) {
    assert.ok(text.includes(from), `The exercise no longer holds: ${from}`);
    text = text.replace(from, () => to);
  }
  return text;
}

/** The slow trials that are meant for a real device are left out: see `withLargeTrials`. */
export async function written(name: string, text: string): Promise<Answer> {
  const exercise = await exerciseNamed(name);
  const trials = exercise.trials.filter(({ deviceOnly }) => !deviceOnly);
  return { exercise: { ...exercise, trials }, text };
}

export async function withLargeTrials(answer: Promise<Answer>): Promise<Answer> {
  const { exercise, text } = await answer;
  return { exercise: await exerciseNamed(exercise.name), text };
}

export async function solution(name: string, ...edits: Edit[]): Promise<Answer> {
  return written(name, edited((await exerciseNamed(name)).solution, edits));
}

export async function starter(name: string, ...edits: Edit[]): Promise<Answer> {
  return written(name, edited((await exerciseNamed(name)).starter, edits));
}

/** The solution, with `body` in place of its kernel's. */
export async function withBody(name: string, body: string): Promise<Answer> {
  const { text } = await solution(name);
  const start = text.indexOf("{", text.indexOf("__kernel"));
  return written(name, `${text.slice(0, start + 1)}${body}}\n`);
}

export async function verdictOn(answer: Answer | Promise<Answer>): Promise<Verdict> {
  const { exercise, text } = await answer;
  const compiled = await compileAnswer(exercise, text, compile);
  return judge(exercise, text, compiled, { path: "my answer" });
}

/** A text that a message must hold, or a text of the answer whose line it must name. */
export type Part = string | { lineOf: string };

function textOf(part: Part, { text }: Answer): string {
  if (typeof part === "string") {
    return part;
  }
  assert.ok(text.includes(part.lineOf), `The answer does not hold: ${part.lineOf}`);
  return `my answer:${text.slice(0, text.indexOf(part.lineOf)).split("\n").length}:`;
}

function expecting(status: Verdict["status"]) {
  return async (answer: Promise<Answer>, ...parts: Part[]): Promise<Verdict> => {
    const verdict = await verdictOn(answer);
    assert.equal(verdict.status, status, verdict.message);
    for (const part of parts) {
      const text = textOf(part, await answer);
      assert.ok(verdict.message.includes(text), `Expected "${text}" in:\n${verdict.message}`);
    }
    return verdict;
  };
}

export const passes = expecting("pass");
export const fails = expecting("fail");
