import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { exactOf } from "../../tools/simulator/builtins/exact";
import { formatPrintf } from "../../tools/simulator/builtins/printf";
import { draw, drawFloat, pick, seeded, typeOf } from "./properties/values";

void test("random formats give the text of the system's printf", () => {
  const random = seeded(1);
  const some = (choices: string) => (random() < 0.5 ? "" : pick(random, choices.split(",")));
  const cases = Array.from({ length: 3000 }, () => {
    const letter = pick(random, "d i o u x X e E f F g G".split(" "));
    const flags = some("-,+, ,0,-0,+ 0") + ("diu".includes(letter) ? "" : some("#"));
    const format = `%${flags}${some("1,8,30")}${some(".,.0,.1,.2,.9,.17,.40")}`;
    if ("diouxX".includes(letter)) {
      const value = BigInt(draw(random, typeOf("di".includes(letter) ? "long" : "ulong")));
      const ours = formatPrintf(`${format}l${letter}`, [BigInt.asUintN(64, value)]);
      return { format: format + letter, argument: String(value), ours };
    }
    const value = drawFloat(random, pick(random, [32, 64]));
    const { whole, exponent } = exactOf(Math.abs(value));
    const size = Number.isFinite(value) ? `0x${whole.toString(16)}p${exponent}` : Math.abs(value);
    const argument = `${value < 0 || Object.is(value, -0) ? "-" : ""}${size}`;
    return { format: format + letter, argument, ours: formatPrintf(format + letter, [value]) };
  });
  const theirs = execFileSync(
    "printf",
    [cases.map(({ format }) => format).join("\n"), ...cases.map(({ argument }) => argument)],
    { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } },
  ).split("\n");
  const compared = cases.map((each, i) => ({ ...each, theirs: theirs[i] }));
  assert.deepEqual(compared.filter(({ ours, theirs }) => ours !== theirs), []);
});

void test("vectors, small integers, characters, strings and hexadecimal floats", () => {
  assert.equal(formatPrintf("f4 = %2.2v4hlf\n", [[1, 2, 3, 4]]), "f4 = 1.00,2.00,3.00,4.00\n");
  assert.equal(formatPrintf("%#v2hhx %3v2hd", [[0xfa, 0xfb], [0xffff, 7]]), "0xfa,0xfb  -1,  7");
  assert.equal(formatPrintf("%d %u %hhd", [0xffffffff, 0xffffffff, 0x180]), "-1 4294967295 -128");
  assert.equal(formatPrintf("%2c|%-5.2s|%s|100%%", [65, "abc", "%d"]), " A|ab   |%d|100%");
  assert.equal(formatPrintf("%a %.1A %a", [1.5, -10.75, 0]), "0x1.8p+0 -0X1.6P+3 0x0p+0");
});

void test("a format that OpenCL leaves undefined is refused", () => {
  for (const format of ["%zu", "%lld", "%n", "%*d", "%v4f", "%v5hld", "%hld", "50%"]) {
    assert.throws(() => formatPrintf(format, [1]), { reason: "invalid", message: /has no %/ });
  }
  assert.throws(() => formatPrintf("%d %d", [1]), /has no argument/);
  for (const [format, value] of [["%d", 1.5], ["%s", 1], ["%f", 1n], ["%d", "a"]] as const) {
    assert.throws(() => formatPrintf(format, [value]), /another type/);
  }
  assert.throws(() => formatPrintf("%v4hlf", [[1, 2]]), /another type/);
  assert.throws(() => formatPrintf("%2000000000d", [1]), { reason: "too-large" });
});
