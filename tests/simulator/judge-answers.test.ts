// Each exercise's starter and solution, and whole answers that are easy to misjudge.
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { exerciseFolders, nameOf } from "../../tools/playground/builder/exercises";
import { fails, passes, solution, starter, withLargeTrials, written } from "./support/answers";

for (const name of exerciseFolders().map(nameOf)) {
  void test(`the starter of ${name} fails and its solution passes`, async () => {
    await fails(starter(name));
    await passes(withLargeTrials(solution(name)), "on the simulator");
  });
}

/** Every file of answers/ is here, unless its name says that it is right. */
const reasons: Record<string, string[]> = {
  "add_sparks.no_retry.cl": ["taking turns at each atomic", "Wrong values in cells"],
  "add_sparks.stale_sum.cl": ["taking turns at each atomic", "Wrong values in cells"],
  "breadth_first.serial.cl": ["Too slow", "the slowest group"],
  "heat_tile.fixed_group.cl": ["-D GROUP=4", "Value never set"],
  "heat_tile.no_tile.cl": ["Too many memory accesses", "No local memory"],
  "largest_change.race.cl": ["Data race"],
  "matrix_vector.unset_with_comment.cl": ["Value never set"],
  "n_body.only_tiled.cl": ["Too slow", "the slowest group"],
  "next_key.loses_zero.cl": ["Wrong values in found"],
  "pack_panels.one_panel_too_many.cl": ["Write out of bounds"],
  "scale_add.every_item_loops.cl": ["Repeated writes"],
  "scale_add.no_break_spaces.cl": ["a no-break space"],
  "scale_add.short_index.cl": ["70001 elements failed"],
  "softmax.wrong_fence.cl": ["barrier(CLK_GLOBAL_MEM_FENCE) does not order local memory"],
  "sum_privately.serial.cl": ["Not parallel"],
  "sum_privately.uncoalesced.cl": ["Too many sectors"],
  "swap_pairs.wrong_fence.cl": ["barrier(CLK_GLOBAL_MEM_FENCE) does not order local memory"],
};

const folder = new URL("answers/", import.meta.url);

for (const file of new Set([...readdirSync(folder), ...Object.keys(reasons)])) {
  const isRight = file.includes(".right_");
  void test(`${file} ${isRight ? "passes" : "fails for its own reason"}`, async () => {
    const text = readFileSync(new URL(file, folder), "utf8");
    const answer = withLargeTrials(written(file.split(".")[0] ?? "", text));
    const reason = reasons[file] ?? ["a reason that this test lists"];
    await (isRight ? passes(answer) : fails(answer, ...reason));
  });
}
