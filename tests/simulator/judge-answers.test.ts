// Each exercise's starter, and whole answers that are easy to misjudge. The solutions are judged in
// tests/exercises, on the simulator and on a real device.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { exerciseFolders, nameOf } from "../../tools/playground/builder/exercises";
import { isPlanned } from "../../tools/simulator/judge/trial";
import { fails, passes, starter, withLargeTrials, written } from "./support/answers";

for (const name of exerciseFolders().map(nameOf)) {
  void test(`the starter of ${name} fails`, async () => {
    const { exercise } = await starter(name);
    const isDesign = exercise.trials.some(isPlanned);
    assert.equal(exercise.title.startsWith("Challenge: "), isDesign);
    await fails(starter(name), isDesign ? "Too slow, though the values are right" : "");
  });
}

/** Every file of answers/ is here, unless its name says that it is right. */
const reasons: Record<string, string[]> = {
  "add_sparks.no_retry.cl": ["taking turns at each atomic", "Wrong values in cells"],
  "add_sparks.stale_sum.cl": ["taking turns at each atomic", "Wrong values in cells"],
  "attend.finite_start.cl": ["scores far from 0", "Wrong values in out"],
  "attend.short_context.cl": ["first_position = 8810", "Wrong values in out"],
  "best_token.finite_start.cl": ["300 logits", "Wrong values in best"],
  "best_token.tie_by_id.cl": ["several are the largest", "Wrong values in best"],
  "breadth_first.serial.cl": ["Too slow", "the slowest group"],
  "eight_per_row.own_chunks.cl": ["Too many sectors"],
  "feed_forward.item_per_row.cl": ["Too slow", "the slowest group"],
  "feed_forward.no_epsilon.cl": ["a tiny x", "Wrong values in out"],
  "feed_forward.overflows.cl": ["one large g", "Wrong values in out"],
  "heat_tile.fixed_group.cl": ["-D GROUP=4", "Value never set"],
  "heat_tile.no_tile.cl": ["Too many memory accesses", "No local memory"],
  "largest_change.race.cl": ["Data race"],
  "layer_norm.mean_of_squares.cl": ["of large numbers", "Wrong values in out"],
  "log_sum_exp.finite_start.cl": ["of mixed scores", "Wrong values in out"],
  "log_sum_exp.private_copy.cl": ["70001 columns", "Write out of bounds"],
  "linear.one_item_works.cl": ["Not parallel"],
  "linear.own_chunks.cl": ["Too many µs"],
  "make_room.unused_local.cl": ["Too many sectors"],
  "matrix_vector.unset_with_comment.cl": ["Value never set"],
  "merge_softmax.finite_start.cl": ["parts = 1 ", "Wrong values in out"],
  "n_body.only_tiled.cl": ["Too slow", "the slowest group"],
  "next_key.loses_zero.cl": ["Wrong values in found"],
  "pack_panels.one_panel_too_many.cl": ["Write out of bounds"],
  "padded_rows.times_zero.cl": ["Wrong values in y"],
  "relax_links.counts_links.cl": ["Wrong values in improved"],
  "relax_links.in_float.cl": ["47 nodes", "Wrong values in new_distances"],
  "relax_links.signed.cl": ["47 nodes", "Wrong values in new_distances"],
  "relax_links.wraps_around.cl": ["Wrong values in new_distances"],
  "scale_add.every_item_loops.cl": ["Repeated writes"],
  "scale_add.no_break_spaces.cl": ["a no-break space"],
  "scale_add.short_index.cl": ["70001 elements failed"],
  "smallest_of_group.reads_all_values.cl": ["Too many memory accesses"],
  "smallest_of_group.unused_reduction.cl": ["Too many passes through local memory"],
  "softmax.wrong_fence.cl": ["barrier(CLK_GLOBAL_MEM_FENCE) does not order local memory"],
  "sum_privately.serial.cl": ["Not parallel"],
  "sum_privately.uncoalesced.cl": ["Too many sectors"],
  "swap_pairs.wrong_fence.cl": ["barrier(CLK_GLOBAL_MEM_FENCE) does not order local memory"],
  "uneven_product.cuts_long_rows.cl": ["Wrong values in y"],
  "uneven_product.group_per_row.cl": ["Too slow", "starting groups"],
  "uneven_product.longest_row.cl": ["4203 entries", "Wrong values in y"],
  "uneven_product.short_list.cl": ["67 rows", "out of bounds"],
  "window_attention.only_masks.cl": ["though the values are right", "400 tokens"],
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
