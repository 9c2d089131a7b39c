// A design exercise's launches, for the runner to make on the real device.
import type { SourceFile } from "../../simulator/base/source";
import type { Argument } from "../../simulator/engine/launch";
import type { Module } from "../../simulator/ir/module";
import { type PlannedLaunch, planOf } from "../../simulator/judge/plan";
import type { Trial } from "../../simulator/judge/trial";

function list(items: (number | string)[]): string {
  return [items.length, ...items].join(" ");
}

function wordsOfArgument(given: Argument): string {
  return given.kind === "value"
    ? `value ${list(Array.from(given.bytes))}`
    : `buffer ${"buffer" in given ? (given.buffer ?? "") : ""}`;
}

function wordsOfLaunch({ kernel, global, group, arguments: given }: PlannedLaunch): string {
  return [kernel, list(global), list(group), list(given.map(wordsOfArgument))].join(" ");
}

/** The plan for `trial` with other `values` as its arguments, as runner/plan.cpp reads it. */
export function wordsOfPlan(module: Module, file: SourceFile, trial: Trial, values: Buffer[]) {
  const given = trial.arguments.map((each, i) => ({ ...each, bytes: values[i] ?? each.bytes }));
  const plan = planOf(module, { ...trial, arguments: given }, [file]);
  if ("message" in plan) {
    throw new Error(plan.message);
  }
  const names = module.routines.get("plan")?.parameters.map(({ name }) => name) ?? [];
  return [list(names), list(plan.created), list(plan.launches.map(wordsOfLaunch))].join("\n");
}
