// The playground's judge against the native checker: the same verdicts, in the same words.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { exerciseFolders, nameOf } from "../../tools/playground/builder/exercises";
import { exerciseNamed, verdictOn } from "./support/answers";

const root = new URL("../../", import.meta.url);
const names = exerciseFolders().map(nameOf);

for (const name of names) {
  void test(`the starter of ${name} fails and its solution passes`, async () => {
    const { starter, solution } = await exerciseNamed(name);
    const failed = await verdictOn(name, starter);
    assert.equal(failed.status, "fail", failed.message);
    const passed = await verdictOn(name, solution);
    assert.equal(passed.status, "pass", passed.message);
    assert.match(passed.message, /on the simulator/);
  });
}

/** Before one of these come a title, the task of an untouched starter, and what was printed. */
const openings = /^(Right in|The trial with|The values are|Too |Wrong name|It does not|Endless)/m;

/** What the two have to say alike. Their compilers differ, and so do their clocks. */
function gist(message: string): string {
  const text = message
    .slice(message.search(openings))
    .replace(/^ {4}(.*\/my answer|\w+\.cl):/gm, "    answer:")
    .replace(/^(PASS|FAIL|`exercises inspect|Right in|(Oclgrind|It) found no).*/gm, "")
    .replace(/ failed on .*/, " failed.");
  if (text.includes("It does not compile")) {
    return [/answer:\d+/.exec(text), ...text.matchAll(/^\S.*/gm)]
      .map((line) => line?.[0])
      .join("\n");
  }
  // Natively, the ids are reversed and not the order, so other work-items meet.
  if (text.includes("with the last work-item started first")) {
    return text.match(/^(The trial.*|\w[\w ]+:)/gm)?.join("\n") ?? "";
  }
  return text.includes("Endless loop") ? "Endless loop" : text.trim();
}

const kept = new URL("build/tests/answers/", root);
const runner = new URL("build/tools/exercises/exercises_runner", root);

/** What tests/exercises/checker.cpp has kept since the checker last changed. */
function nativeVerdicts(): string[] {
  const isFresh = (file: string) => statSync(new URL(file, kept)).mtime >= statSync(runner).mtime;
  return (existsSync(kept) ? readdirSync(kept) : []).filter(
    (file) => !file.endsWith(".cl") && names.includes(file.split(".")[0] ?? "") && isFresh(file),
  );
}

void test("each answer of the native tests gets the native verdict", async (t) => {
  const files = nativeVerdicts();
  if (files.length === 0) {
    t.skip("the native tests have not run: ctest --test-dir build -R '^exercises:'");
  }
  for (const file of files) {
    const [name = "", hash = "", checks] = file.split(".");
    const said = readFileSync(new URL(file, kept), "utf8");
    const passed = /^PASS/m.test(said);
    // Such a pass proves little, and the page's editor holds only text.
    if (said.includes("Unchecked") || said.includes("not plain text")) {
      continue;
    }
    await t.test(file, async () => {
      const answer = new TextDecoder().decode(readFileSync(new URL(`${name}.${hash}.cl`, kept)));
      const { status, message } = await verdictOn(name, answer);
      assert.equal(status, passed ? "pass" : "fail", `${message}\nThe checker said:\n${said}`);
      if (checks === "all") {
        assert.equal(gist(message), gist(said));
      }
    });
  }
});

/** Wrong answers that once passed. They are kept outside the project. */
const outside = new URL("../shared/answers/", root);
const reasons: Record<string, RegExp> = {
  "matrix_vector.unset_with_comment.cl": /Value never set/,
  "pack_panels.one_panel_too_many.cl": /Write out of bounds/,
  "scale_add.every_item_loops.cl": /Repeated writes/,
  "scale_add.no_break_spaces.cl": /a no-break space/,
  "scale_add.short_index.cl": /70001 elements failed/,
  "sum_privately.serial.cl": /Not parallel/,
  "sum_privately.uncoalesced.cl": /Too many sectors/,
  "swap_pairs.wrong_fence.cl": /barrier\(CLK_GLOBAL_MEM_FENCE\) does not order local memory/,
};

for (const [file, reason] of Object.entries(reasons)) {
  const skip = !existsSync(new URL(file, outside)) && "there is no ../shared/answers that holds it";
  void test(`${file} fails for its own reason`, { skip }, async () => {
    const answer = readFileSync(new URL(file, outside), "utf8");
    const { status, message } = await verdictOn(file.split(".")[0] ?? "", answer);
    assert.equal(status, "fail", message);
    assert.match(message, reason);
  });
}
