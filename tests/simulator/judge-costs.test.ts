// Right values are not enough: the work must be shared, and the counts must meet their targets.
// And yet any sound way to them passes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Edit, fails, passes, solution, starter, withBody, written } from "./support/answers";

const notParallel = ["Not parallel", "nearly all the work"];

/** The solution with a loop in which the first work-item of each group does the group's work. */
async function onePerGroup(name: string) {
  const loop = `{
    if (get_local_id(0) != 0) return;
    for (size_t at = get_global_id(0); at < get_global_id(0) + get_local_size(0); ++at) {`;
  const { text } = await solution(name, ["get_global_id(0)", "at"], ["{", loop]);
  return written(name, `${text}}\n`);
}

void test("work-items that repeat each other's writes fail with the line", async () => {
  const loop = "for (uint i = 0; i < count; ++i)\nout[i] = in[count - 1 - i];";
  const answer = withBody("backwards", loop);
  const { cost } = await fails(answer, "Repeated writes", { lineOf: "out[i]" });
  assert.equal(cost, "sharing");
  const everyone: Edit = ["if (me == 0)", "barrier(CLK_LOCAL_MEM_FENCE);"];
  await fails(solution("group_max", everyone), "Repeated writes");
});

void test("one work-item that does its whole group's work fails", async () => {
  const names =
    "scale_add backwards matrix_vector differences four_at_once evens_first shop_totals next_level";
  for (const name of names.split(" ")) {
    await fails(onePerGroup(name), ...notParallel);
  }
  for (const [name, from, to] of [
    ["uniform_border", "me; i < size; i += get_local_size(0)", "0; me == 0 && i < size; ++i"],
    ["private_bins", "start + me; i < end; i += GROUP", "start; me == 0 && i < end; ++i"],
  ] as const) {
    await fails(solution(name, [from, to]), ...notParallel);
  }
});

void test("a 2D range that is used as a 1D range fails", async () => {
  const body = `
    const size_t row = get_global_id(1);
    for (size_t col = 0; get_global_id(0) == 0 && row < rows && col < cols; ++col)
        sum[row * cols + col] = matrix[row * cols + col] + extra[col];`;
  await fails(withBody("add_row", body), ...notParallel);
});

void test("an answer that skips local memory fails", async () => {
  const swap = "out[get_global_id(0)] = in[get_global_id(0) ^ 1];";
  await fails(withBody("swap_pairs", swap), "No local memory");
  const subtract = `
    const size_t i = get_global_id(0);
    if (i < count) out[i] = in[i] - in[i - get_local_id(0)];`;
  await fails(withBody("subtract_first", subtract), "No local memory");
  const wideReads = `
    const size_t row = get_global_id(0);
    if (row >= rows) return;
    int sum = 0;
    size_t i = 0;
    for (; i + 2 <= cols; i += 2) {
        const int2 two = vload2(0, matrix + row * cols + i) * vload2(0, x + i);
        sum += two.x + two.y;
    }
    y[row] = i < cols ? sum + matrix[row * cols + i] * x[i] : sum;`;
  await fails(withBody("share_vector", wideReads), "No local memory");
});

const loadBest = `
    __local int best[GROUP];
    const size_t me = get_local_id(0);
    int mine = best[me] = get_global_id(0) < count ? values[get_global_id(0)] : INT_MIN;
    barrier(CLK_LOCAL_MEM_FENCE);`;
const storeBest = "if (me == 0) largest[get_group_id(0)] = max(mine, best[0]);";

void test("a loop or atomics in place of a tree fail", async () => {
  for (const middle of [
    "for (int i = 1; i < GROUP; ++i) mine = max(mine, best[i]);",
    `for (int i = 1; i < GROUP; ++i) {
         if (me == 0) mine = max(mine, best[i]);
         barrier(CLK_LOCAL_MEM_FENCE);
     }`,
    "atomic_max(best, mine); barrier(CLK_LOCAL_MEM_FENCE);",
  ]) {
    await fails(withBody("group_max", loadBest + middle + storeBest), "No tree");
  }
  const scan = `
    const size_t i = get_global_id(0);
    uint sum = 0;
    for (size_t j = i - get_local_id(0); i < count && j <= i; ++j) sum += values[j];
    if (i < count) scanned[i] = sum;`;
  await fails(withBody("running_sums", scan), "Too many memory accesses");
});

void test("other sound ways to share the work pass", async () => {
  const bodies = {
    scale_add: `
      for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
          result[i] = factor * x[i] + y[i];`,
    backwards: `
      const size_t i = get_global_id(0);
      if (2 * i < count) out[i] = in[count - 1 - i];
      if (2 * i + 1 < count) out[count - 1 - i] = in[i];`,
    group_max: `${loadBest}
      for (size_t active = 4; active > 0; active /= 4) {
          for (size_t j = 1; me < active && j < 4; ++j)
              if (best[me + j * active] > best[me]) best[me] = best[me + j * active];
          barrier(CLK_LOCAL_MEM_FENCE);
      }
      ${storeBest}`,
    uniform_border: `
      __global const int* block = counts + get_group_id(0) * size * size;
      if (get_local_id(0) == 0) common[get_group_id(0)] = block[0];
      barrier(CLK_GLOBAL_MEM_FENCE);
      bool differs = false;
      for (int i = get_local_id(0); i < size * size; i += get_local_size(0))
          if (i < size || i / size == size - 1 || i % size == 0 || i % size == size - 1)
              differs = differs || block[i] != block[0];
      if (differs) common[get_group_id(0)] = -1;`,
  };
  for (const [name, body] of Object.entries(bodies)) {
    await passes(withBody(name, body));
  }
});

void test("one group or a quarter of the lanes cannot do a coalesced copy for all", async () => {
  const oneGroup = `
    for (size_t i = get_local_id(0); get_group_id(0) == 0 && i < count; i += 32) out[i] = in[i];`;
  await fails(withBody("coalesce_copy", oneGroup), ...notParallel);
  const eightLanes = `
    const size_t start = get_group_id(0) * 256;
    for (size_t i = start + get_local_id(0); get_local_id(0) < 8 && i < start + 256; i += 8)
        if (i < count) out[i] = in[i];`;
  await fails(withBody("coalesce_copy", eightLanes), "Too few active lanes");
});

void test("a copy may be coalesced by a grid-stride loop or by vectors", async () => {
  for (const body of [
    "for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) out[i] = in[i];",
    `const size_t i = get_global_id(0);
     if (i < count / 8) vstore8(vload8(i, in), i, out);
     else for (size_t j = 8 * i; j < count; ++j) out[j] = in[j];`,
  ]) {
    await passes(withBody("coalesce_copy", body));
  }
});

void test("plain and vector and atomic accesses are all counted", async () => {
  // 517 pixels are 32 vectors and 5 left over, and each is two reads and a write.
  await passes(solution("sixteen_wide"), "global       74      37       0     111     130");
  const tooMany = "Too many memory accesses";
  await fails(starter("sixteen_wide"), tooMany, "global     1034     517       0    1551");
  await fails(starter("private_bins"), "global      512       0     512    1024     600  too many");
  await passes(solution("private_bins"), "local        40      40     512     592");
});

void test("a struct cannot hide its accesses from the count", async () => {
  const copy = "One one = ((__global const One*)in)[j]; one.x *= 2; ((__global One*)out)[j] = one;";
  const answer = starter(
    "four_at_once",
    ["__kernel", "typedef struct { float x; } One;\n__kernel"],
    ["out[j] = 2 * in[j];", copy],
  );
  await fails(answer, "global      403     403");
});

void test("an uncoalesced answer fails with its sectors and its line", async () => {
  const answer = solution("sum_privately", [
    "start + me; i < end; i += GROUP",
    "start + 8 * me; i < min(start + 8 * me + 8, end); ++i",
  ]);
  const parts = ["Too many sectors", "516      80  too many", "32 bytes apart"];
  const { cost } = await fails(answer, ...parts, { lineOf: "values[i]" });
  assert.equal(cost, "target");
});

void test("a tile that is written out as it was read is still uncoalesced", async () => {
  const answer = solution(
    "tiled_transpose",
    ["left + y < cols && top + x < rows", "top + y < rows && left + x < cols"],
    ["(left + y) * rows + top + x] = tile[x][y]", "(left + x) * rows + top + y] = tile[y][x]"],
  );
  await fails(answer, "Too many sectors");
});

void test("a bank conflict may be removed in any way that keeps the reads coalesced", async () => {
  await passes(solution("pad_tile", ["SIDE + 1", "SIDE"], ["[me][x]", "[me][(x + me) % SIDE]"]));
  await fails(solution("pad_tile", ["SIDE + 1", "SIDE + 2"]), "Too many passes", "192     140");
  const direct: Edit = ["tile[me][x]", "matrix[(top + me) * SIDE + x]"];
  await fails(solution("pad_tile", direct), "Too many sectors");
});

void test("computing both sides of a branch does not count as one path", async () => {
  await fails(starter("same_path"), "Too few active lanes");
  const both = `
    const size_t i = get_global_id(0);
    if (i < count) out[i] = select(mix_even(in[i]), mix_odd(in[i]), (uint)(i % 2));`;
  await fails(withBody("same_path", both), "Too many steps");
  const pairs = `
    const size_t i = 2 * get_global_id(0);
    if (i < count) out[i] = mix_even(in[i]);
    if (i + 1 < count) out[i + 1] = mix_odd(in[i + 1]);`;
  await passes(withBody("same_path", pairs));
});

void test("busy lanes that collide in the banks fail", async () => {
  const answer = starter(
    "busy_lanes",
    ["me % (2 * reach) == 0", "2 * reach * me < GROUP"],
    ["sums[me] += sums[me + reach]", "sums[2 * reach * me] += sums[2 * reach * me + reach]"],
  );
  await fails(answer, "Too many passes");
});

void test("a product without tiles or with swapped dimensions misses the targets", async () => {
  const naive = `
    const uint col = get_global_id(0), row = get_global_id(1);
    if (row >= m || col >= n) return;
    float sum = 0;
    for (uint i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;`;
  await fails(withBody("tiled_multiply", naive), "Too many sectors");
  const swapped = solution(
    "tiled_multiply",
    ["b_tile[y][x]", "b_tile[x][y]"],
    ["b_tile[depth][x]", "b_tile[x][depth]"],
  );
  await fails(swapped, "Too many passes");
});

void test("rung 5 may have conflicts in its stores, but not in its reads", async () => {
  await passes(solution("vector_loads"), "448     560");
  await passes(solution("vector_loads", ["TILE + 4", "TILE"]), "480     560");
  const strided = solution(
    "vector_loads",
    ["b_tile[DEPTH][TILE]", "b_tile[DEPTH][2 * TILE]"],
    ["[b_depth][b_col]", "[b_depth][2 * b_col]"],
    ["[depth][patch_left]", "[depth][2 * patch_left]"],
  );
  await fails(strided, "Too many passes");
});

void test("rung 6 is any layout without bank conflicts, and a better one passes too", async () => {
  const laidOut = (place: string) =>
    solution("warp_tiles", ["lane / 8, warp * 16 + lane % 8, warp * 16 + lane % 8 + 8", place]);
  await fails(starter("warp_tiles"), "492     320  too many");
  const strided = "lane / 8, warp * 16 + lane % 8 * 2, warp * 16 + lane % 8 * 2 + 1";
  await fails(laidOut(strided), "Too many passes");
  await passes(laidOut("item / 16, item % 16, item % 16 + 16"), "300     320");
  const col = "warp * 16 + lane / 8 * 2 + lane % 2";
  await passes(laidOut(`lane / 2 % 4, ${col}, ${col} + 8`), "204     320");
});

void test("a change may read each cell twice, and a softmax may keep its powers", async () => {
  const twice = "fmax(after[i] - before[i], before[i] - after[i])";
  await passes(solution("largest_change", ["fabs(after[i] - before[i])", twice]));
  const power = "exp(scores[start + col] - largest)";
  const keeps = solution(
    "softmax",
    [
      `sum += ${power};`,
      `probabilities[start + col] = ${power}; sum += probabilities[start + col];`,
    ],
    [`= ${power} / shared[0]`, "/= shared[0]"],
  );
  await passes(keeps);
});

void test("a flip may not read a key again after it has written", async () => {
  const answer = solution("flip_keys", [
    "is_float && is_negative ? ~key : key ^ SIGN;",
    "key ^ SIGN; if (is_float && is_negative) new_keys[i] = ~keys[i];",
  ]);
  await fails(answer, "Too many memory accesses");
});
