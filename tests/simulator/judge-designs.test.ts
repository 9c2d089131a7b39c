// Design exercises: what a plan may do, what is said if it is wrong, and how its time is judged.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shownOfPlan } from "../../tools/playground/worker/design";
import { look } from "../../tools/playground/worker/look";
import { keyOf } from "../../tools/simulator/compiler/key";
import { parse } from "../../tools/simulator/ir/parse";
import { type Answer, type Edit, fails, passes, solution, starter } from "./support/answers";

/** The solution of wide_blur, with `code` as the first line of its plan. */
function planWith(code: string, ...edits: Edit[]): Promise<Answer> {
  const first = "    __global int* sums = create_buffer";
  return solution("wide_blur", [first, `    ${code}\n${first}`], ...edits);
}

const rows = (sizes: string, buffers = "in, create_buffer(40000)") =>
  `launch(sum_rows, ${sizes}, ${buffers}, width, height, radius);`;
const once = "range(1, 1), range(1, 1)";

const wrongPlans: [code: string, message: string][] = [
  ["for (;;) {}", "The plan does not end"],
  ["for (long i = 0; i >= 0; ++i) {}", "The plan does not end"],
  [`for (;;) ${rows(once, "in, (__global int*)out")}`, "at most 1,000 launches"],
  [rows("range(width / 8), range(1)"), "at least 1, but the range is 0"],
  [rows("range(4, 4), range(4, -1)"), "the group size is 4 x -1"],
  [rows("range(64), 64"), "Write the group size as range(x)"],
  [rows("range(4, 4), range(4)"), "the same number of dimensions"],
  [rows("range(64, 64), range(64, 32)"), "but this one has 2,048"],
  [rows("range(1 << 30), range(64)"), "A launch may have 4,194,304 work-items"],
  [rows(once, "in + 1, create_buffer(4)"), "for in is not the start of a buffer"],
  [rows(once, "in, 0"), "sums needs a buffer"],
  ["create_buffer(0);", "at least 1 byte"],
  ["create_buffer(1L << 40);", "16 MiB in all"],
  [`for (int i = 0; i < 20; ++i) ${rows(once, "in, large")}`, "may be given 256 MiB"],
  ["if (in[0] == 3) return;", "cannot read or write a buffer"],
  ["out[0] = 0;", "cannot read or write a buffer"],
  ["sum_rows(in, 0, 1, 1, 1);", "cannot call a kernel as a function"],
  [`launch(abs, ${once}, radius);`, "must be a __kernel function"],
];

for (const [code, message] of wrongPlans) {
  void test(`a plan with ${code} is told: ${message}`, async () => {
    const answer = planWith(`__global int* large = create_buffer(15 << 20); ${code}`);
    await fails(answer, "The plan failed in the trial with", message, { lineOf: code });
  });
}

void test("a missing plan, a wrong signature and a plan with no launch are named", async () => {
  const expected = "void plan(__global const uchar* in,";
  await fails(solution("wide_blur", ["void plan", "void go"]), "no function called plan", expected);
  await fails(solution("wide_blur", [expected, `${expected} int more,`]), "plan takes 6 arguments");
  await fails(planWith("return;"), "The plan launches no kernel");
});

void test("the compiler checks the arguments of a launch", async () => {
  const code = `launch(sum_rows, ${once}, in);`;
  await fails(planWith(code), "too few arguments", { lineOf: code });
});

void test("a kernel cannot plan, be passed local memory, or declare too much of it", async () => {
  const withKernel = (code: string, given: string) =>
    planWith(`launch(k, ${once}, ${given});`, ["void plan", `__kernel void k${code}\nvoid plan`]);
  await fails(withKernel("(int n) { create_buffer(n); }", "1"), "The kernel k cannot");
  await fails(withKernel("(__local int* a) {}", "0"), "Declare a inside the kernel");
  await fails(withKernel("(int n) { __local int a[9000]; a[0] = n; }", "1"), "declares 36,000");
});

void test("a fault names its launch, and the page shows that launch with the fault", async () => {
  const partly = solution("wide_blur", ["range(width, height), range(32, 8)", once]);
  await fails(partly, "in launch 2 of 2", "Value never set", { lineOf: "launch(sum_columns" });
  const short = solution("wide_blur", ["height * sizeof(int)", "height"]);
  const { run } = await fails(short, "in launch 1 of 2", "Write out of bounds");
  const { exercise } = await short;
  const ir = exercise.compiled[keyOf(exercise.solution, exercise.builds[0])] ?? "";
  assert.ok(run);
  const files = [{ path: "my answer", text: exercise.solution }];
  assert.match(look({ ir, files, ...shownOfPlan(parse(ir), run) }).faults, /Write out of bounds/);
});

void test("a kernel may not write to an input, or loop for ever", async () => {
  const first = "    int sum = 0;";
  const writes = `((__global uchar*)in)[y * width + x] = 0;\n${first}`;
  await fails(solution("wide_blur", [first, writes]), "in launch 1 of 2", "READ_ONLY");
  await fails(solution("wide_blur", [first, `while (x == 0) {}\n${first}`]), "Endless loop");
});

void test("a plan may use three dimensions, vectors as arguments, and printf", async () => {
  const kernel = `__kernel void k(long3 a, float b) {
    if (get_global_id(2) == 3) printf("%ld %g %d\\n", a.z, b, (int)get_global_size(2));
  }\nvoid plan`;
  const code = "if (radius == 3) launch(k, range(1, 1, 5), range(1, 1, 2), (long3)(1, 2, -7), 2);";
  const answer = planWith(`${code} if (radius == 3) printf("planned\\n");`, ["void plan", kernel]);
  await passes(answer, "planned\n    -7 2 6\n");
});

void test("the verdict has each launch's estimate and bound, and their sum", async () => {
  const { message } = await passes(solution("wide_blur"), "for 2,000 such problems at once");
  const times = [/sum_rows .* (\S+) {2}cache/, /sum_columns .* (\S+) {2}instr/, /total +(\S+)/];
  const [first = 0, second = 0, total = 0] = times.map((row) => Number(row.exec(message)?.[1]));
  assert.ok(first > 4 && Math.abs(first + second - total) < 0.11, message);
  await fails(starter("breadth_first"), "advance, 60 times", "Each launch takes 4 µs to start");
});

void test("launches that do nothing cost time too", async () => {
  const idle = planWith(`for (int i = 0; i < 4; ++i) ${rows(once)}`);
  await fails(idle, "Too slow, though the values are right");
});

void test("an answer that skips work in the timed trial is wrong", async () => {
  const lazy = planWith("if (radius == 10) radius = 9;");
  await fails(lazy, "a radius of 10 failed", "Wrong values in out");
});

/** The starter of k_largest, but the timed trial gets a stored result if `condition` holds. */
async function memorising(condition: (first: number) => string): Promise<Answer> {
  const timed = (await starter("k_largest")).exercise.trials.find(({ time }) => time);
  const [values, largest] = timed?.arguments ?? [];
  assert.ok(values && largest?.expected);
  const first = new DataView(values.bytes.buffer).getInt32(0, true);
  const recall = `__constant int stored[] = {${largest.expected.join()}};
    __kernel void recall(__global const int* values, __global int* largest, uint count) {
      __local long keys[GROUP];
      long winner = LONG_MAX;
      for (uint place = 0; place < 32; ++place) {
        int value = stored[place];
        if (!(${condition(first)})) {
          winner = largest_in_group(largest_in_share(values, count, winner), keys);
          value = winner >> 32;
        }
        if (get_local_id(0) == 0) largest[place] = value;
      }
    }\nvoid plan`;
  const loop = "for (uint place = 0; place < k;";
  const choice = `if (k == 32) launch(recall, range(GROUP), range(GROUP), values, largest, count);
    else ${loop}`;
  return starter("k_largest", ["void plan", recall], [loop, choice]);
}

void test("stored results fail, whether they are chosen by the sizes or by the data", async () => {
  const again = "k = 32 (again, with other data)";
  await fails(memorising(() => "true"), again, "Wrong values in largest");
  await fails(memorising((first) => `values[0] == ${first}`), again, "Too slow");
});

void test("the challenges notice the usual shortcuts", async () => {
  const shortcuts: [name: string, ...Edit, message: string][] = [
    ["n_body", "j < count", "j < count / GROUP * GROUP", "Wrong values"],
    ["wide_blur", "int sum = 0;\n    for (int row", "ushort sum = 0;\n    for (int row", "of 12"],
    ["k_largest", "largest_in_share(values, count, mine)", "LONG_MIN", "Wrong values"],
    ["k_largest", "count, mine)", "count, mine & -0x100000000L)", "Wrong values"],
    ["breadth_first", "reached[MOST_NODES]", "reached[1024]", "in a tree"],
    ["breadth_first", "atomic_inc(&length)", "length++", "Data race"],
  ];
  for (const [name, from, to, message] of shortcuts) {
    await fails(solution(name, [from, to]), message);
  }
});

void test("keeping only the 16 largest values of each share is wrong", async () => {
  const counts: Edit = ["long mine =", "int wins = 0;\n    long mine ="];
  const stops: Edit = ["count, mine)", "count, ++wins == 16 ? LONG_MIN : mine)"];
  await fails(solution("k_largest", counts, stops), "256 places apart", "Wrong values");
});
