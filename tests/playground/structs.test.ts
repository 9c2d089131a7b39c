// Structs in the form, in the buffers and in the Steps tab.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Cells, numbersOf } from "../../tools/inspect/watch/cells";
import { elementText } from "../../tools/inspect/watch/elements";
import { record } from "../../tools/inspect/watch/record";
import { Words } from "../../tools/inspect/watch/words";
import { launchOfSetup } from "../../tools/playground/own/setup";
import { fromVersion1 } from "../../tools/playground/page/draft";
import { Comparison } from "../../tools/playground/views/comparison";
import { look } from "../../tools/playground/worker/look";
import { programOf } from "./support/own";

const { ir, files, module, signatures, setupOf } = await programOf(`
#define WORD unsigned short
typedef uint Id;
typedef struct { char tag; float3 place; Id id; } Body;  // struct { int not, these; };
struct Inner { WORD a, b[2]; signed char c; };
typedef struct __attribute__((aligned(64))) Outer {
    struct Inner inner;
    struct { ulong big; } pair;
    uchar name[2];
    long2 ends;
} Outer;
kernel void nested(Outer outer, global Outer* outers) { outers[0].ends = outer.ends; }
kernel void copy(global Body* out, Body body) {
    local Body held[2];
    held[1] = body;
    out[0] = held[1];
    out[1].id = body.id;
}
`);
const typed = (text: string) =>
  setupOf("copy", { global: "1", entries: { out: { length: "2" }, body: { text } } });
const launch = launchOfSetup(typed("-1  0.5 2 3  4000000000"), signatures);
const body = "(-1, 0.5, 2, 3, 4000000000)";

void test("a struct's members have their declared signs, and its padding is not among them", () => {
  const members = signatures.flatMap(({ parameters }) =>
    parameters.map(({ element }) => element.slots.map(({ scalar }) => scalar).join(" ")),
  );
  const outer = "ushort ushort ushort char ulong uchar uchar long long";
  const inner = "char float float float uint";
  assert.deepEqual(members, [outer, outer, inner, inner]);
});

void test("a buffer shows its members' values, and none for a member that was not written", () => {
  const [buffer] = look({ ir, files, launch }).buffers;
  assert.ok(buffer?.element);
  const comparison = new Comparison(buffer, buffer.element);
  const texts = [0, 1].map((i) => elementText(comparison.writtenAt(i), comparison.type));
  assert.deepEqual(texts, [body, "(·, ·, ·, ·, 4000000000)"]);
});

void test("the Steps tab reads a struct by its members", () => {
  const { memories, phases, steps } = record(module, launch, { group: [0, 0, 0], item: 0 });
  const words = new Words(files, launch.group);
  const types = memories.map((memory) => words.element(memory));
  for (const [name, index] of [["held", 1], ["out", 0]] as const) {
    const number = memories.findIndex((memory) => memory.name === name);
    const type = types[number] ?? assert.fail();
    assert.equal(elementText(new Cells(phases[0], number, type).at(index), type), body);
  }
  const last = steps.flatMap(({ accesses }) => accesses).at(-1) ?? assert.fail();
  assert.deepEqual(numbersOf(last, types[last.memory] ?? assert.fail()), ["4000000000"]);
});

void test("a struct that version 1 saved with its padding reaches the kernel as it did", () => {
  const padded = typed(`255  0.5 2 3  -294967296 ${"0 ".repeat(12)}`);
  const { setup = assert.fail() } = fromVersion1({ files, setup: padded });
  assert.deepEqual(launchOfSetup(setup, signatures), launch);
});
