// Typical wrong kernels, and the diagnosis that each must get.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  type Edit,
  fails,
  passes,
  solution,
  starter,
  verdictOn,
  withLargeTrials,
  written,
} from "./support/answers";

void test("a kernel that does not compile gets the log, with its file and line", async () => {
  await fails(solution("scale_add", ["x[i]", "z[i]"]), "does not compile", { lineOf: "z[i]" });
});

void test("a kernel that compiles with one GROUP only is told which failed", async () => {
  const edit: Edit = ["__kernel", "#if GROUP < 64\n#error too small\n#endif\n__kernel"];
  await fails(solution("largest_change", edit), "-D GROUP=8", "does not compile", "too small");
});

void test("a character that only looks like code is named with its line", async () => {
  await fails(
    solution("backwards", ["    if", "// \u00E9\n    if"], ["count - 1", "count \u2212 1"]),
    "a minus sign (U+2212)",
    { lineOf: "out[i]" },
  );
  const withSpace = (space: string) =>
    solution("backwards", ["    if", `${space}if`], ["i];", "i]"]);
  await fails(withSpace("\u00A0"), "Column 1", "a no-break space");
  await fails(withSpace(new TextDecoder().decode(Uint8Array.of(0xa0))), "Column 1", "Latin-1");
});

void test("a call with mixed types gets the cure and no list of overloads", async () => {
  const answer = solution("brightest", ["uchar largest", "int largest"]);
  const { message } = await fails(answer, "cast one side", { lineOf: "max(" });
  assert.doesNotMatch(message, /candidate/);
});

void test("a kernel with another name or signature is told what was expected", async () => {
  const expected = ["Wrong name or signature", "__kernel void scale_add(__global"];
  await fails(written("scale_add", ""), "no __kernel called scale_add", ...expected);
  for (const [from, to, reason] of [
    ["scale_add", "saxpy", "no __kernel called scale_add"],
    ["uint count", "uint count, int more", "6 arguments"],
    ["int factor", "float factor", "float, not int"],
    ["__global const", "__constant", "__global memory"],
  ] as const) {
    await fails(solution("scale_add", [from, to]), reason, ...expected);
  }
});

void test("wrong values are shown beside the expected ones and marked", async () => {
  const answer = solution("add_row", ["+ extra", "- extra"]);
  const verdict = await fails(answer, "Wrong values in sum: 35 of 35", "expected", "|  got", "* ");
  assert.doesNotMatch(verdict.message, /Pattern/);
  assert.equal(verdict.cost, undefined);
});

void test("the pattern of the wrong values is named", async () => {
  const swapped = "Pattern: transposed";
  await fails(starter("add_row"), "Pattern: never written");
  await fails(solution("transpose", ["col * rows + row", "row * cols + col"]), swapped);
  await fails(solution("add_row", ["sum[row * cols + col]", "sum[col * rows + row]"]), swapped);
  await fails(
    solution("scale_add", ["i < count", "i < count / 16 * 16"]),
    "only the tail is wrong, from element 32",
    "never written",
  );
  await fails(starter("cross_blur", ["uchar sum", "int sum"]), "only the border");
  await fails(solution("backwards", ["count - 1 - i", "(count - i) % count"]), "shifted by one");
});

void test("adding to an output is explained by the poison", async () => {
  const poison = "added to the poison";
  await fails(solution("matrix_vector", ["y[row] =", "y[row] +="]), poison, "-842150451");
  await fails(solution("cross_blur", ["x] = (sum", "x] += (sum"]), poison, "205");
});

void test("swapped dimensions are named", async () => {
  const answer = solution(
    "add_row",
    ["col = get_global_id(0)", "col = get_global_id(1)"],
    ["row = get_global_id(1)", "row = get_global_id(0)"],
  );
  await fails(answer, "dimensions 0 and 1 are swapped");
});

void test("an index or a value of 16 bits overflows in some trial", async () => {
  for (const [name, from, to, part] of [
    ["backwards", "size_t i", "ushort i", "70001 elements"],
    ["transpose", "size_t row", "ushort row", "70001 rows"],
    ["transpose", "[row * cols + col]", "[(ushort)(row * cols + col)]", "263 rows"],
    ["heat_leap", "const int left", "const short left", "70001 columns"],
    ["matrix_vector", "int sum", "short sum", "Wrong values"],
  ] as const) {
    await fails(withLargeTrials(solution(name, [from, to])), part);
  }
});

void test("a bound that is one too high fails at a multiple of the tile", async () => {
  const answer = solution("pack_panels", ["WIDTH < n", "WIDTH <= n"]);
  await fails(answer, "4 rows and 12 columns", "out of bounds");
});

void test("a stray access is caught with its line although the values are right", async () => {
  const writes = solution("scale_add", ["    }", "    } else {\nresult[i] = 0; }"]);
  const parts = ["Write out of bounds", "work-item 37", { lineOf: "= 0;" }];
  const { message } = await fails(writes, ...parts);
  assert.doesNotMatch(message, /Wrong values/);
  await fails(solution("scale_add", ["    if", "result[-1] = 0; if"]), "Write out of bounds");
  await fails(
    solution("scale_add", ["    if", "const int early = x[i];\nif"], ["* x[i]", "* early"]),
    "Read out of bounds",
    { lineOf: "early" },
  );
});

void test("a data race is caught with its line although the values are right", async () => {
  const parts = ["Data race", "global memory", "atomically", { lineOf: "+=" }];
  const { message } = await fails(starter("shop_totals"), ...parts);
  assert.doesNotMatch(message, /Wrong values/);
});

void test("a missing barrier is named with the lines on both sides of it", async () => {
  const lines = [{ lineOf: "shared[me] =" }, { lineOf: "shared[partner]" }];
  await fails(starter("swap_pairs"), "barrier is missing", ...lines);
});

void test("a barrier with the wrong fence is not called missing", async () => {
  const edits: Edit[] = [
    ["CLK_LOCAL", "CLK_GLOBAL"],
    ["barrier(", "mem_fence("],
  ];
  for (const edit of edits) {
    const verdict = await fails(solution("swap_pairs", edit), "Data race", "CLK_LOCAL_MEM_FENCE");
    assert.doesNotMatch(verdict.message, /missing/);
  }
});

void test("a divergent barrier is named with its line", async () => {
  const answer = starter("subtract_first");
  await fails(answer, "Divergent barrier", "5 out of 16", { lineOf: "barrier(" });
});

void test("a value that was never set is named although it happens to be zero", async () => {
  const scalar = solution("matrix_vector", ["int sum = 0", "int sum"]);
  await fails(scalar, "Value never set", { lineOf: "= sum" });
  const vector = solution("four_at_once", ["    if", "float4 two;\nif"], ["2 * (", "two * ("]);
  await fails(vector, "Value never set", { lineOf: "two * (" });
});

void test("a value that was never set may be read if it is then discarded", async () => {
  const edit: Edit = ["a_tile[y][x] = row < m &&", "if (row < m) a_tile[y][x] ="];
  await passes(solution("tiled_multiply", edit));
});

void test("a kernel with CRLF and a byte order mark passes, and UTF-16 is named", async () => {
  const { text } = await solution("scale_add");
  await passes(written("scale_add", `\uFEFF${text.replaceAll("\n", "\r\n")}`));
  await fails(written("scale_add", "\uFFFD\uFFFD_\0_\0"), "UTF-16");
});

void test("what a kernel prints is shown whole whether it passes or fails", async () => {
  const print: Edit = ["    if", String.raw`if (i == 3) printf("item %u here\n", (uint)i); if`];
  await passes(solution("scale_add", print), "item 3 here");
  await fails(solution("scale_add", print, ["+ y", "- y"]), "item 3 here");
});

void test("an answer past the simulator's limits is neither right nor wrong", async () => {
  const huge: Edit = ["shared[GROUP]", "shared[1 << 20]"];
  const { status, message } = await verdictOn(solution("swap_pairs", huge));
  assert.equal(status, "refused", message);
  assert.match(message, /cannot judge this answer[^]*local/i);
});
