// Answers that are right for tidy numbers, one group size or one order, but not for all that their
// task states.
import { test } from "node:test";
import { type Edit, fails, passes, solution, withBody, withLargeTrials } from "./support/answers";

/** An edit of an exercise's solution, and what the message must then hold. */
type Case = [name: string, from: string, to: string, ...parts: string[]];

function allFail(title: string, cases: Case[]): void {
  void test(title, async () => {
    for (const [name, from, to, ...parts] of cases) {
      await fails(solution(name, [from, to]), ...parts);
    }
  });
}

const wrong = "Wrong values";

allFail("floats are tried with fractions, and with all their bits", [
  ["heat_tile", "= now[y * width + x]", "= rint(256 * now[y * width + x]) / 256", wrong],
  ["largest_change", "= changes[0]", "= rint(changes[0] * 0x1p20f) / 0x1p20f", wrong],
  ["dense_layer", "v.x * w0", "trunc(v.x) * w0", wrong],
  ["pass_back", "g.x * w0", "trunc(g.x) * w0", wrong],
  ["weight_slopes", "v.x * gradient", "trunc(v.x) * gradient", wrong],
  ["tiled_multiply", "float sum", "int sum", wrong],
  ["sort_tiles", "__local uint tile_values", "__local float tile_values", `${wrong} in new_values`],
]);

allFail("values are tried at the edges of their range", [
  ["pass_back", "in[i] > 0.0f", "in[i] > 1e-6f", wrong],
  ["adam_step", "i >= count", "i >= count || squares[i] == 0", wrong],
  ["group_max", "INT_MIN", "-INT_MAX", wrong],
  ["shop_totals", "shops[i]", "(char)shops[i]", "out of bounds"],
  ["uniform_border", "INT_MAX", "1000", wrong],
  ["next_key", "const int least", "const uint least", wrong],
  ["next_key", "= best;", "= best == INT_MAX ? -1 : best;", wrong],
]);

allFail("each value of a flag is tried", [
  ["sort_tiles", "if (with_values) {", "new_values[i] = values[0]; if (with_values) {", "values 0"],
  ["sort_tiles", "i < count && with_values", "i < count", "with_values 0", "Read out of bounds"],
  ["scatter_runs", "if (with_values) {", "new_values[place] = 0; if (with_values) {", "values 0"],
  ["count_digits", ">> shift)", ">> (shift == 20 ? 0 : shift))", "shift 20"],
  ["dense_layer", "relu ? fmax", "relu == 1 ? fmax", "relu = 2"],
]);

allFail("a group size that the task does not name is not the same in every trial", [
  ["scale_add", "get_global_id(0)", "get_group_id(0) * 16 + get_local_id(0)", "47 elements"],
  ["add_row", "get_global_id(0)", "get_group_id(0) * 4 + get_local_id(0)", "12 columns"],
  ["subtract_first", "get_local_id(0) == 0", "i % 16 == 0", "47 elements"],
]);

allFail("a stage is tried with the smaller GROUP of a small device", [
  ["heat_leap", "row += GROUP", "row += 16", "-D GROUP=4"],
  ["largest_change", "active = GROUP / 2", "active = 32", "-D GROUP=8"],
  ["count_digits", "i = get_global_id(0)", "i = get_group_id(0) * 256 + id", "-D GROUP=32"],
  ["sort_tiles", "= GROUP - ones", "= 256 - ones", "-D GROUP=32"],
  ["scatter_runs", "+ get_group_id(0)]", "+ i / 256]", "-D GROUP=32"],
  ["column_sums", "row += DOWN", "row += 8", "-D GROUP=4"],
]);

void test("a layer is tried with many inputs and many outputs at once", async () => {
  const answer = solution("dense_layer", ["4 * k * out_cols4", "4 * k * out_cols4 % 512"]);
  await fails(withLargeTrials(answer), "in_cols4 = 64, out_cols4 = 64");
});

void test("a search that assumes a tree's shape fails", async () => {
  const heap = solution(
    "next_key",
    ["left[at]", "2 * at + 1 < count ? 2 * at + 1 : -1"],
    ["right[at]", "2 * at + 2 < count ? 2 * at + 2 : -1"],
  );
  await fails(heap, "random tree");
  const shallow: Edit = ["0; at != -1;", "0, level = 0; at != -1 && level < 64; ++level"];
  await fails(solution("next_key", shallow), "lopsided tree");
});

const outOfOrder = "with the last work-item started first";

allFail("an answer that relies on the last work-item coming last fails", [
  ["last_one_writes", "now >> 16 == rows", "row == rows - 1", outOfOrder],
  ["take_tickets", "ticket == count + get_global_size(0)", "get_global_id(0) == 16", outOfOrder],
]);

void test("an answer that relies on the first work-item coming first fails", async () => {
  const body = `
    const uint i = get_global_id(0);
    if (i == 0) atomic_xchg(total, 0);
    if (i < count) atomic_add(total, values[i]);`;
  await fails(withBody("mailbox_tree", body), outOfOrder);
});

const takingTurns = "taking turns at each atomic";

void test("an update that is a read and then a write fails, though both are atomic", async () => {
  const inTwo = `
    #define atomic_add(p, n) atomic_xchg(p, atomic_or(p, 0) + (n))
    #define atomic_inc(p) atomic_add(p, 1)
    __kernel`;
  for (const name of ["shop_totals", "take_tickets", "next_level", "never_refused"]) {
    await fails(solution(name, ["__kernel", inTwo]), takingTurns);
  }
  const lookFirst: Edit = [
    "atomic_xchg(&mailboxes[node], sum);",
    "atomic_or(&mailboxes[node], 0); if (found == EMPTY) atomic_xchg(&mailboxes[node], sum);",
  ];
  await fails(solution("mailbox_tree", lookFirst), takingTurns);
});

void test("a float is added by any loop that goes on until it succeeds", async () => {
  const fewTries = solution(
    "add_sparks",
    ["uint guess;", "uint guess, tries = 0;"],
    ["found != guess)", "found != guess && ++tries < 20)"],
  );
  await fails(fewTries, takingTurns);
  const byExchange = `
    const size_t i = get_global_id(0);
    for (float rest = i < count ? amounts[i] : 0; rest != 0;)
        rest = atomic_xchg(&cells[places[i]], atomic_xchg(&cells[places[i]], 0) + rest);`;
  await passes(withBody("add_sparks", byExchange));
});

const child = "ndrange_1D(starts[row + 1] - first)";

allFail("children must do the work once, and a refusal must be noticed", [
  ["ragged_rows", "status[row] = enq", "status[row] = 0; enq", "a full device queue", wrong],
  ["ragged_rows", child, "ndrange_1D(max(2U, starts[row + 1] - first))", "Data race"],
  ["ragged_rows", "row = get_global_id(0)", "row = get_group_id(0)", "24 rows"],
  ["never_refused", "y) != CLK_SUCCESS", "y), y % 3 == 2", "a full device queue"],
  ["never_refused", "atomic_inc(refused)", "++*refused", "Data race"],
  ["never_refused", "inc(refused);", "inc(refused); } {", "Too many memory accesses"],
]);

void test("a parent or a single child that does a row's work fails", async () => {
  const loop = "for (uint i = first; i < starts[row + 1]; ++i) values[i] += 100 * row;";
  const mark = "mark(values, first, row);";
  const inParent = solution("ragged_rows", [mark, ""], ["    status[row]", `${loop} status[row]`]);
  await fails(inParent, "No child");
  const inOne = solution("ragged_rows", [child, "ndrange_1D(1)"], [mark, loop]);
  await fails(inOne, "Too few work-items in the children");
});

void test("an answer that assumes one size of sub-groups fails", async () => {
  for (const lanes of [8, 16, 32]) {
    const answer = solution(
      "smallest_of_group",
      ["lowest[get_sub_group_id()]", `lowest[get_local_id(0) / ${lanes}]`],
      ["get_num_sub_groups()", `(get_local_size(0) + ${lanes} - 1) / ${lanes}`],
    );
    await fails(answer, "failed on the simulator");
  }
});

allFail("an answer with sub-groups is searched for races and for stray reads", [
  ["smallest_of_group", "barrier(CLK_LOCAL_MEM_FENCE);", "", "Data race"],
  ["smallest_of_group", "i < count ? values", "i <= count ? values", "Read out of bounds"],
  ["smallest_of_group", "sub_group_reduce_min(share)", "share", wrong],
]);

void test("an answer without sub-groups fails, whatever its text mentions", async () => {
  const body = `
    __local int lowest[LARGEST_GROUP];
    const size_t i = get_global_id(0);
    int least = lowest[get_local_id(0)] = i < count ? values[i] : INT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint other = 0; other < get_local_size(0); ++other) least = min(least, lowest[other]);
    if (count == 0) least = sub_group_reduce_min(least);
    if (i < count) result[i] = values[i] - least;`;
  await fails(withBody("smallest_of_group", body), "No sub-group reduction");
});

void test("a large trial runs whole where a real device may be unable to run it", async () => {
  const oneElement: Edit = ["mine - smallest", "mine - smallest + (i == 50000)"];
  await fails(withLargeTrials(solution("smallest_of_group", oneElement)), "1 of 70001");
});
