// The course's own kernels cost in the playground what they cost in the inspector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Unavailable } from "../../tools/playground/builder/checkout";
import { exercises, recordedLaunches } from "../../tools/playground/builder/content";
import type { Example, Exercise } from "../../tools/playground/content/formats";
import { joined } from "../../tools/simulator/base/source";
import { keyOf } from "../../tools/simulator/compiler/key";
import { parse } from "../../tools/simulator/ir/parse";
import { launchOf } from "../../tools/simulator/judge/launch";
import {
  type Case,
  differences,
  nativeTrace,
  ownTrace,
  withoutInspector,
} from "../simulator/support/inspector";
import { moduleOf } from "../simulator/support/simulate";

const skip = withoutInspector();

type Named = Case & Pick<Example | Exercise, "name" | "compiled">;

function sameAsInspector(name: string, fewest: number, cases: () => Promise<Named[]>): void {
  void test(name, { skip }, async (context) => {
    let all: Named[];
    try {
      all = await cases();
    } catch (error) {
      if (error instanceof Unavailable) {
        context.skip(error.message);
        return;
      }
      throw error;
    }
    assert.ok(all.length >= fewest, `only ${all.length} launches`);
    const found: string[] = [];
    for (const each of all) {
      const ir = each.compiled[keyOf(each.source, each.options)];
      const module = ir === undefined ? await moduleOf(each.source, each.options) : parse(ir);
      const differing = differences(nativeTrace(each), ownTrace(module, each));
      found.push(...differing.slice(0, 12).map((line) => `${each.name}: ${line}`));
    }
    assert.ok(found.length === 0, found.join("\n"));
  });
}

sameAsInspector("each exercise's solution costs the same in its last trial", 35, async () =>
  (await exercises()).flatMap(({ name, compiled, solution, trials }) => {
    const trial = trials.filter(({ deviceOnly, reversed }) => !deviceOnly && !reversed).at(-1);
    return trial ? [{ name, compiled, source: solution, launch: launchOf(trial, name) }] : [];
  }),
);

sameAsInspector("each kernel that the chapters launch costs the same", 60, async () =>
  (await recordedLaunches())
    .filter(({ faulty }) => faulty !== true)
    .map((example) => ({ ...example, source: joined(example.files) })),
);
