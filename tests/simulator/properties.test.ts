// Seeded arguments for some thousand expressions, in the simulator and on a real device.
// STEPS_SEED chooses other arguments.
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Batch, type Property, batchOf } from "./properties/batch";
import { conversions } from "./properties/conversions";
import { needsDevice, runOnDevice } from "./properties/device";
import { floatFunctions, floatOperators } from "./properties/floats";
import { integerFunctions, integerOperators, within } from "./properties/integers";
import { seeded } from "./properties/values";
import { vectorOperations } from "./properties/vectors";
import { simulate } from "./support/simulate";

const seed = Number(process.env.STEPS_SEED ?? 1);
const items = 128;

/** Only the simulator gets the macros of `mistakes`. */
async function differences(batch: Batch, mistakes = ""): Promise<string[]> {
  const real = runOnDevice(batch.source, items, batch.bytes).bytes;
  const call = { global: [items], group: [1], args: [batch.bytes] };
  const { buffers, faults } = await simulate(mistakes + batch.source, call);
  assert.deepEqual(faults.map(({ kind }) => kind), []);
  return batch.differences(buffers[0] ?? batch.bytes, real);
}

const groups: Record<string, Property[]> = {
  "operators": [...integerOperators, ...floatOperators],
  "integer functions": integerFunctions,
  "floating-point functions": floatFunctions,
  "casts and conversions": conversions,
  "vector operations": vectorOperations,
};

for (const [name, properties] of Object.entries(groups)) {
  void test(`${name} give the device's results`, needsDevice, async () => {
    assert.deepEqual(await differences(batchOf(properties, items, seeded(seed))), []);
  });
}

void test("the comparison finds each function that is slightly wrong", needsDevice, async () => {
  const mistakes = [
    "#define hadd rhadd",
    "#define rint round",
    "#define exp(x) (exp(x) * (1 + 4 * FLT_EPSILON))",
    "#define ceil(x) (ceil(x) + 0.0f)",
    "",
  ];
  const properties = [
    within("ulong2", "hadd(a, b)"),
    within("double", "rint(a)"),
    within("float", "exp(a)", { ulps: 3 }),
    within("float", "ceil(a)"),
    within("float", "floor(a)"),
  ];
  const found = await differences(batchOf(properties, items, seeded(1)), mistakes.join("\n"));
  assert.deepEqual(found.map((line) => line.split("(")[0]), ["hadd", "rint", "exp", "ceil"]);
});
