// The faults that the simulator finds, and the launches that it refuses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Refusal } from "../../tools/simulator/base/refusal";
import type { Fault, Outcome } from "../../tools/simulator/engine/events";
import { type Options, run } from "../../tools/simulator/engine/run";
import { type Call, contents, launchFor, local, moduleOf, value } from "./support/simulate";
import * as limits from "../../tools/simulator/engine/limits";

const source = readFileSync(new URL("kernels/faults.cl", import.meta.url), "utf8");
const module = await moduleOf(source);

const ints = (count: number) => new Int32Array(count);
const int = (number: number) => value(Int32Array.of(number));
const long = (number: bigint) => value(BigInt64Array.of(number));

function launch(kernel: string, call: Call, options: Options = {}): Outcome {
  return run(module, launchFor(module, { kernel, ...call }), [], options);
}

function commentAt(line: number): string {
  return source.split("\n")[line - 1]?.split("// ")[1] ?? `line ${line}`;
}

function brief(fault: Fault): string {
  const line = "deed" in fault ? fault.deed.line : "line" in fault ? fault.line : 0;
  return `${fault.kind}${"how" in fault ? ` ${fault.how}` : ""} at ${commentAt(line)}`;
}

function faultsOf(kernel: string, call: Call, options: Options = {}): string[] {
  return launch(kernel, call, options).faults.map(brief);
}

function refuses(kernel: string, call: Call, reason: Refusal["reason"], message: RegExp): void {
  assert.throws(() => launch(kernel, call), { reason, message });
}

void test("out of bounds, however far, a read gives zero and a write is dropped", () => {
  for (const index of [-1n, 2n, 2n ** 30n, 2n ** 32n, 2n ** 42n, 2n ** 62n - 1n, -(2n ** 42n)]) {
    const outcome = launch("overrun", { args: [ints(2).fill(1), ints(2).fill(1), long(index)] });
    const faults = outcome.faults.map(brief);
    assert.deepEqual(faults, ["out-of-bounds at read", "out-of-bounds at write"]);
    assert.deepEqual([0, 1].flatMap((i) => contents(outcome, i, Int32Array)), [1, 1, 0, 1]);
  }
  assert.deepEqual(faultsOf("overrun", { args: [ints(2), ints(2), long(1n)] }), []);
});

void test("an observer hears of every fault, and the outcome has the first of each kind", () => {
  const heard: Fault[] = [];
  const call = { kernel: "overrun", global: [3], args: [ints(1), ints(1), long(1n)] };
  const { faults } = run(module, launchFor(module, call), [{ fault: (it) => heard.push(it) }]);
  assert.equal(heard.length, 6);
  assert.deepEqual(faults, heard.slice(0, 2));
});

void test("a fault names its buffer and its offset", () => {
  const both = ints(2);
  const index = long(-3n);
  const found = [both, null].map((a) => launch("overrun", { args: [a, both, index] }).faults[0]);
  assert.deepEqual(
    found.map((fault) => fault?.kind === "out-of-bounds" && [fault.region?.name, fault.offset]),
    [
      ["a/b", -12],
      [undefined, -12],
    ],
  );
});

void test("a pointer that is made from a number reaches nothing", () => {
  for (const address of [0n, 4096n, -1n, 2n ** 50n, 2n ** 62n, -(2n ** 63n)]) {
    const outcome = launch("forged", { args: [ints(1).fill(1), long(address)] });
    assert.deepEqual(outcome.faults.map(({ kind }) => kind), ["out-of-bounds", "out-of-bounds"]);
    assert.deepEqual(contents(outcome, 0, Int32Array), [0]);
  }
});

void test("an index past its row is a fault, but a pointer to the row's end is not", () => {
  assert.deepEqual(faultsOf("past_the_row", { args: [ints(1), int(3)] }), []);
  assert.deepEqual(faultsOf("past_the_row", { args: [ints(1), int(4)] }), ["bad-index at row"]);
});

void test("a constant cannot be overwritten", () => {
  const outcome = launch("overwrite", { args: [ints(1)] });
  assert.deepEqual(outcome.faults.map(brief), ["read-only at constant"]);
  assert.deepEqual(contents(outcome, 0, Int32Array), [1]);
});

void test("a vector's pointer must be aligned, but vload's need not be", () => {
  assert.deepEqual(faultsOf("misaligned", { args: [ints(8)] }), ["misaligned at cast"]);
});

void test("a division by zero is a fault, and the kernel goes on", () => {
  const outcome = launch("divide", { args: [new BigInt64Array(3), int(0)] });
  assert.deepEqual(outcome.faults.map(brief), ["division-by-zero at divide"]);
  assert.deepEqual(contents(outcome, 0, BigInt64Array), [0n, 0n, 1n]);
});

void test("an unset value is followed through a call and an array to where it does harm", () => {
  for (const [use, how] of ["", "branch", "address", "store"].entries()) {
    const faults = faultsOf("unset", { global: [2], args: [ints(2), int(use)] });
    assert.deepEqual(faults, how ? [`unset ${how} at ${how}`] : []);
  }
});

void test("local memory is unset again in each group", () => {
  assert.deepEqual(faultsOf("unset_local", { args: [ints(1)] }), []);
  const faults = faultsOf("unset_local", { global: [2], group: [1], args: [ints(1)] });
  assert.deepEqual(faults, ["unset store at count"]);
});

void test("a private array is unset again in each work-item", () => {
  assert.deepEqual(faultsOf("unset_array", { args: [ints(1)] }), []);
  const faults = faultsOf("unset_array", { global: [2], args: [ints(1)] });
  assert.deepEqual(faults, ["unset store at mine"]);
});

void test("a buffer that nobody wrote to is unset", () => {
  const call = { args: [ints(1), ints(1), long(0n)], unset: [0] };
  assert.deepEqual(faultsOf("overrun", call), ["unset store at read"]);
});

void test("a vector may be set part by part, and a struct copied when partly set", () => {
  assert.deepEqual(faultsOf("partly_set", { args: [ints(1), int(0)] }), []);
  const faults = faultsOf("partly_set", { args: [ints(1), int(1)] });
  assert.deepEqual(faults, ["unset store at component"]);
});

void test("a barrier is divergent if some work-items end, or wait at another", () => {
  const ways = [int(0), int(1)];
  const found = ways.flatMap((way) => launch("barriers", { global: [8], args: [way] }).faults);
  assert.deepEqual(
    found.map((fault) =>
      fault.kind === "divergent-barrier"
        ? [brief(fault), fault.arrived, fault.groupSize, commentAt(fault.otherLine ?? 0)]
        : fault,
    ),
    [
      ["divergent-barrier at some", 3, 8, "line 0"],
      ["divergent-barrier at some", 3, 8, "others"],
    ],
  );
  assert.deepEqual(faultsOf("barriers", { global: [3], args: [int(1)] }), []);
});

void test("an asynchronous copy must fit, be the same for all, and be waited for", () => {
  for (const [way, kind] of ["out-of-bounds", "divergent-barrier", "unawaited-copy"].entries()) {
    const call = { global: [2], args: [ints(8), int(way)] };
    assert.deepEqual(faultsOf("bad_copy", call), [`${kind} at copy`]);
  }
});

void test("an endless loop is named, and not the loops around it or in it", () => {
  for (const [way, comment] of ["middle", "waiting"].entries()) {
    for (const maxSteps of [100_000, 100_100, 100_333]) {
      const outcome = launch("endless", { global: [4], args: [ints(1), int(way)] }, { maxSteps });
      assert.deepEqual(outcome.faults.map(brief), [`endless-loop at ${comment}`]);
      assert.equal(outcome.finished, false);
    }
  }
});

void test("a launch of which only the start is wanted ends unfinished, with no fault", () => {
  const options = { maxSteps: 1000, onlyStart: true };
  const { faults, finished } = launch("endless", { args: [ints(1), int(0)] }, options);
  assert.deepEqual({ faults, finished }, { faults: [], finished: false });
});

void test("an endless loop cannot print without end", () => {
  const options = { maxSteps: 10_000_000, onlyStart: true };
  const { printed } = launch("endless", { args: [ints(1), int(2)] }, options);
  assert.equal(printed.length, limits.maxPrintedCharacters);
});

void test("work-items that end but use up the budget are too much work, not a loop", () => {
  const call = { global: [1000], args: [ints(1), int(3)] };
  assert.throws(() => launch("endless", call, { maxSteps: 10_000 }), { reason: "too-large" });
});

void test("what the simulator cannot run is refused with its line, even if not reached", () => {
  const cases = [
    ["recursive", "invalid", /factorial calls itself/, "recursion"],
    ["calls_missing", "unsupported", /a call of missing/, "missing"],
    ["assembly", "unsupported", /inline assembly/, "assembly"],
    ["half_sum", "unsupported", /vload_half/, "half"],
  ] as const;
  for (const [kernel, reason, message, comment] of cases) {
    const line = source.split("\n").findIndex((text) => text.endsWith(`// ${comment}`)) + 1;
    assert.throws(() => launch(kernel, { args: [ints(2)] }), { reason, message, line });
  }
});

void test("a launch past a limit is refused", () => {
  const args = [ints(1)];
  const tooLarge = (kernel: string, call: Call, message: RegExp) => {
    refuses(kernel, call, "too-large", message);
  };
  tooLarge("overwrite", { global: [2 ** 20, 2 ** 20], group: [1, 1], args }, /The launch has/);
  tooLarge("overwrite", { global: [33, 32], args }, /1,056 work-items.* at most 1,024\./);
  tooLarge("overwrite", { args: [new Uint8Array(limits.maxBufferBytes + 1)] }, /The buffers/);
  tooLarge("huge_private", { args }, /work-item's private/);
  tooLarge("large_private", { global: [1024], args }, /work-group's private/);
  tooLarge("huge_local", { args }, /local memory/);
  tooLarge("fixed", { global: [4, 2], args: [local(limits.maxLocalBytes + 1)] }, /local memory/);
  assert.ok(launch("fixed", { global: [4, 2], args: [local(limits.maxLocalBytes)] }).finished);
});

void test("sizes that OpenCL forbids are refused", () => {
  const args = [ints(1)];
  refuses("overwrite", { global: [10], group: [4], args }, "invalid", /10.*not a multiple.*-54/);
  refuses("overwrite", { global: [], args }, "invalid", /dimensions/);
  refuses("overwrite", { global: [4, 4], group: [4], args }, "invalid", /dimensions/);
  refuses("overwrite", { offset: [-1], args }, "invalid", /offset/);
  for (const size of [0, -4, 1.5, NaN]) {
    refuses("overwrite", { global: [size], group: [1], args }, "invalid", /whole number/);
  }
  refuses("fixed", { global: [8], args: [local(4)] }, "invalid", /requires groups of 4 x 2 x 1/);
});

void test("arguments that do not fit the kernel are refused", () => {
  refuses("passed", { args: [int(1)] }, "invalid", /no kernel called passed/);
  refuses("divide", { args: [ints(6)] }, "invalid", /2 parameters, but the launch gives 1/);
  refuses("divide", { args: [ints(6), long(1n)] }, "invalid", /by needs a value of 4 bytes/);
  refuses("divide", { args: [int(1), int(1)] }, "invalid", /out needs a buffer/);
  refuses("overwrite", { args: [{ kind: "buffer", buffer: 3 }] }, "invalid", /needs a buffer/);
  refuses("fixed", { global: [4, 2], args: [local(0)] }, "invalid", /scratch needs a size/);
});
