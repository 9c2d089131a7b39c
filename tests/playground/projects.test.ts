// The projects' host code in the playground, with the lesson's kernels and with broken ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { programsOf } from "../../tools/playground/builder/projects";
import { outlines, projectOf, stagesWith } from "../../tools/playground/projects/catalogue";
import type { Frame } from "../../tools/playground/projects/frames";
import { startProject } from "../../tools/playground/projects/start";
import { compile } from "../../tools/simulator/compiler/node";

/** The first frames with this stage open, after `edit` has changed its text. */
async function framesOf(open: string, most: number, edit?: [string, string]): Promise<Frame[]> {
  const project = projectOf(open) ?? assert.fail(open);
  const used = [...stagesWith(project, open), ...outlines[project].helpers];
  const lessons = Object.entries(await programsOf(project));
  const programs = Object.fromEntries(lessons.filter(([name]) => used.includes(name)));
  if (edit) {
    const source = programs[open]?.source.replace(...edit) ?? "";
    assert.notEqual(source, programs[open]?.source);
    programs[open] = { source, ir: (await compile(source)).ir ?? assert.fail(source) };
  }
  const frames: Frame[] = [];
  for (const frame of startProject(project, programs).frames) {
    if (frames.push(frame) === most) {
      break;
    }
  }
  return frames;
}

function numberIn(frame: Frame | undefined, pattern: RegExp): number {
  return Number(pattern.exec(frame?.caption ?? "")?.[1] ?? assert.fail(frame?.caption));
}

void test("each way to take a time step draws the same plate, and loses no heat", async () => {
  const mean = /temperature is (\d\.\d+)/;
  const [first, , last] = await framesOf("heat_step", 3);
  assert.notDeepEqual(last?.drawings, first?.drawings);
  assert.equal(numberIn(last, mean), numberIn(first, mean));
  for (const stage of ["heat_tile", "heat_leap", "largest_change"]) {
    assert.deepEqual((await framesOf(stage, 3))[2]?.drawings, last?.drawings, stage);
  }
  const [, leaking] = await framesOf("heat_step", 2, ["0.5f", "0.4f"]);
  assert.ok(numberIn(leaking, mean) < 0.7 * numberIn(first, mean));
});

void test("a stage with a fault stops the project, and its line is named", async () => {
  const frames = framesOf("heat_step", 2, ["max(y - 1, 0)", "(y - 1)"]);
  await assert.rejects(frames, /“heat_step” stopped[^]*bounds[^]*heat_step\.cl:\d+: .*above/);
});

void test("the sort ends sorted, and says so only if it is", async () => {
  const end = async (stage: string, edit?: [string, string]) =>
    (await framesOf(stage, Infinity, edit)).at(-1)?.caption ?? "";
  assert.match(await end("sort_tiles"), /^Pass 3 of 3.*The keys are sorted/);
  assert.match(await end("flip_keys"), /with undo\. The keys are sorted/);
  assert.match(await end("flip_keys", ["? ~key", "? key ^ SIGN"]), /Not sorted: \d+ of 1000/);
});

void test("the network learns, but not if a stage goes the wrong way", async () => {
  const psnr = /PSNR is ([\d.]+)/;
  const [before, , after] = await framesOf("adam_step", 3);
  assert.ok(numberIn(after, psnr) > numberIn(before, psnr) + 6, after?.caption);
  const [, wrong] = await framesOf("adam_step", 2, ["weights[i] -=", "weights[i] +="]);
  assert.ok(numberIn(wrong, psnr) < numberIn(before, psnr) + 1, wrong?.caption);
});
