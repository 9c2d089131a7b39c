// The formats of the playground's content, and the builder's steps that need nothing built.
import assert from "node:assert/strict";
import { test } from "node:test";
import { editsIn } from "../../tools/playground/builder/breakages";
import { spanOf, withoutMarks } from "../../tools/playground/builder/excerpts";
import { withCostsTab } from "../../tools/playground/builder/exercises";
import { filesOf, kernelFiles } from "../../tools/playground/builder/launches";
import { withBookLinks } from "../../tools/playground/builder/pages";
import { groupFor } from "../../tools/playground/builder/recorder";
import { decode, encode } from "../../tools/playground/content/codec";
import { joined, locate } from "../../tools/simulator/base/source";

const files = [
  { path: "a.cl", text: "one\ntwo\n" },
  { path: "b.cl", text: "three" },
  { path: "c.cl", text: "one\ntwo\nfour\n" },
];

void test("bytes, numbers and text come back from the codec as they were", () => {
  const long = Uint8Array.from({ length: 300_001 }, (_, i) => (i * i) >>> 7);
  const value = {
    text: 'é\0"</script>',
    list: [long, new Uint8Array(), { 2: long.slice(9, 12), 1: Uint8Array.of(0, 255) }, null, -0.1],
  };
  assert.match(encode(value), /^[A-Za-z0-9+/=]+$/);
  assert.deepEqual(decode(encode(value)), value);
  assert.deepEqual(decode(encode([Buffer.from([1, 2])])), [Uint8Array.of(1, 2)]);
});

void test("each line of a program is found in its own file", () => {
  const lines = joined(files).split("\n").slice(0, -1);
  assert.deepEqual(lines, ["one", "two", "three", "one", "two", "four"]);
  const places = [1, 2, 3, 4, 6, 7].map((line) => locate(files, line));
  assert.deepEqual(
    places.map(({ file, line }) => `${file.path}:${line}`),
    ["a.cl:1", "a.cl:2", "b.cl:1", "c.cl:1", "c.cl:3", "c.cl:4"],
  );
});

void test("a recorded source is split into its files, and a stale one is refused", () => {
  const paths = filesOf("one\ntwo\nfour\n\nthree\none\ntwo\n\n", files).map(({ path }) => path);
  assert.deepEqual(paths, ["c.cl", "b.cl", "a.cl"]);
  assert.throws(() => filesOf("three\nfive\n", files), /stale/);
});

void test("a group that is left to the driver divides the range, and fits", () => {
  assert.deepEqual(groupFor([128], 64), [64]);
  assert.deepEqual(groupFor([101], 64), [1]);
  assert.deepEqual(groupFor([6, 35, 4], 64), [6, 7, 1]);
});

void test("a task's links lead to the book's pages", () => {
  const folder = "chapters/09_reduction/exercises/5_mailbox_tree";
  assert.equal(
    withBookLinks("[a](../../one-launch.md#x) [b](../../README.md) [c](https://c.org/)", folder),
    "[a](09-reduction-one-launch.html#x) [b](09-reduction.html) [c](https://c.org/)",
  );
});

void test("a task names the Costs tab in place of the command", () => {
  const command = "`build/bin/exercises inspect pad_tile`";
  assert.equal(
    withCostsTab(`${command} shows it. Run ${command} to see it, or look with\n${command}.`),
    "The Costs tab shows it. Press Run and open the Costs tab to see it, or look with\n" +
      "the Costs tab.",
  );
});

void test("an excerpt's lines are counted without the marks", () => {
  const text = "// [begin a]\none\n// [end a]\ntwo\n  // [begin b]\nthree\nfour\n  // [end b]\n";
  assert.equal(withoutMarks(text), "one\ntwo\nthree\nfour\n");
  assert.deepEqual(spanOf({ path: "a.cl", text }, "b"), { path: "a.cl", first: 3, last: 4 });
});

function fence(...commands: string[]): string {
  return `\`\`\`console\n${commands.map((command) => `$ ${command}\n`).join("")}\`\`\`\n`;
}

const copy = "rm -rf build/broken && cp -R kernels build/broken";
const sed = (edit: string) => `sed -i.bak '${edit}' \\\n build/broken/02_vector_add/vector_add.cl`;

void test("a page's edits build on each other, and its programs are not run", async () => {
  const page =
    fence(copy, sed("s/b\\[i\\]/b[0]/"), "build/bin/absent --kernel-dir build/broken") +
    `<!-- exit: 1 -->\n${fence(sed("s/a\\[i\\]/a[1]/"))}`;
  const edits = await editsIn(page, kernelFiles());
  assert.deepEqual(
    edits.map(({ title, fails }) => [title.replace(/.*= /, ""), fails]),
    [
      ["a[i] + b[0];", false],
      ["a[1] + b[0];", true],
    ],
  );
});

void test("an edit that no longer changes its kernel is an error", async () => {
  await assert.rejects(editsIn(fence(copy, sed("s/absent/x/")), kernelFiles()), /exactly one/);
});
