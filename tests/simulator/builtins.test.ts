// What random arguments seldom reach, and what the specification says outright.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fromHalf, toHalf } from "../../tools/simulator/builtins/half";
import { type Plain, pointerBuiltin, pureBuiltin } from "../../tools/simulator/builtins/pure";
import { signatureOf } from "../../tools/simulator/builtins/signature";

function call(mangled: string, ...args: Plain[]): unknown {
  const builtin = pureBuiltin(mangled) ?? pointerBuiltin(mangled);
  assert.ok(builtin, mangled);
  return builtin(args);
}

void test("a substitution stands for the type that was spelt before", () => {
  const shapes = (mangled: string) =>
    signatureOf(mangled)?.parameters.map(
      ({ scalar, length, pointer }) =>
        `${length} ${scalar.kind}${scalar.bits}${pointer ? "*" : ""}`,
    );
  assert.deepEqual(shapes("_Z6remquoDv4_fS_PU3AS1Dv4_i"), ["4 float32", "4 float32", "4 int32*"]);
  assert.deepEqual(shapes("_Z5fractDv3_dPU3AS3S_"), ["3 float64", "3 float64*"]);
  assert.deepEqual(shapes("_Z1fDv2_cDv8_mS0_S_"), ["2 int8", "8 int64", "8 int64", "2 int8"]);
});

void test("a function that the simulator lacks is not found", () => {
  const lacking = [
    ...["_Z3sinDh", "_Z12convert_halff", "_Z3ffsi", "_Z3sini", "_Z8toStringf", "_Z3sinS_", "sin"],
    ...["_Z13get_global_idj", "_Z5fractfPf", "llvm.fmuladd.f16", "llvm.memset.p0.i64"],
  ];
  assert.deepEqual(lacking.filter(pureBuiltin), []);
  assert.equal(pointerBuiltin("_Z10atomic_incPU3AS1Vi"), undefined);
});

void test("fma and the conversion of a long round only once", () => {
  // In a double, each of these lands exactly half way between two floats.
  const [a, b] = [1 + 2 ** -23, 2 ** -24 - 2 ** -47];
  assert.equal(call("llvm.fmuladd.f32", a, b, a), a);
  assert.notEqual(Math.fround(a * b + a), a);
  assert.equal(call("_Z13convert_floatm", 2n ** 63n + 2n ** 39n + 1n), 2 ** 63 + 2 ** 40);
});

void test("LLVM's intrinsics take their types from their names", () => {
  assert.deepEqual(call("llvm.fmuladd.v2f64", [2, 3], [4, 5], [1, -1]), [9, 14]);
  assert.equal(call("llvm.smax.i8", 0xff, 1), 1);
  assert.equal(call("llvm.umax.i8", 0xff, 1), 0xff);
  assert.equal(call("llvm.ctlz.i64", 1n, 0), 63n);
  assert.equal(call("llvm.sadd.sat.i16", 0x7000, 0x7000), 0x7fff);
  assert.equal(call("llvm.ldexp.f32.i32", 3, 0xffffffff), 1.5);
});

void test("edge cases give the results that the specification lists", () => {
  const cases: [mangled: string, args: Plain[], expected: unknown][] = [
    ["_Z5sinpiDv4_f", [[-0, 3, -3, Infinity]], [-0, 0, -0, NaN]],
    ["_Z5cospiDv4_f", [[-0, 0.5, 1.5, -2.5]], [1, 0, 0, 0]],
    ["_Z5tanpiDv4_f", [[2, -2, 1, -1]], [0, -0, -0, 0]],
    ["_Z5tanpiDv3_f", [[0.5, 1.5, -0.5]], [Infinity, -Infinity, -Infinity]],
    [
      "_Z3powDv2_fS_",
      [
        [1, -1],
        [NaN, Infinity],
      ],
      [1, 1],
    ],
    [
      "_Z4powrDv4_fS_",
      [
        [0, 1, -1, -0],
        [0, Infinity, 2, -1],
      ],
      [NaN, NaN, NaN, Infinity],
    ],
    [
      "_Z5rootnDv4_fDv4_i",
      [
        [-8, -8, 8, -0],
        [3, 2, 0, -3 >>> 0],
      ],
      [-2, NaN, NaN, -Infinity],
    ],
    ["_Z6atanpiDv2_d", [[-0, -Infinity]], [-0, -0.5]],
    ["_Z6tgammaDv4_d", [[-0, -1, 6, -Infinity]], [-Infinity, NaN, 120, NaN]],
    [
      "_Z8lgamma_rDv4_fPDv4_i",
      [[0, -2, 1, 2]],
      [
        [Infinity, Infinity, 0, 0],
        [0, 0, 1, 1],
      ],
    ],
    [
      "_Z5fractDv3_fPS_",
      [[-0, -Infinity, -1e-30]],
      [
        [-0, -0, 1 - 2 ** -24],
        [-0, -Infinity, -1],
      ],
    ],
    [
      "_Z5frexpDv2_fPDv2_i",
      [[-Infinity, NaN]],
      [
        [-Infinity, NaN],
        [0, 0],
      ],
    ],
    [
      "_Z6remquoDv3_fS_PDv3_i",
      [
        [200, 1, -4],
        [1, 0, 2],
      ],
      [
        [0, NaN, -0],
        [72, 0, -2 >>> 0],
      ],
    ],
    ["_Z5ilogbDv3_f", [[0, NaN, Infinity]], [0x80000000, 0x7fffffff, 0x7fffffff]],
    [
      "_Z9nextafterDv2_fS_",
      [
        [-0, -(2 ** -149)],
        [1, 1],
      ],
      [2 ** -149, -0],
    ],
    ["_Z9normalizeDv2_f", [[-Infinity, 5]], [-1, 0]],
    ["_Z9normalizeDv2_f", [[Infinity, NaN]], [NaN, NaN]],
    ["_Z6lengthDv2_d", [[3 * 2 ** 1000, 4 * 2 ** 1000]], 5 * 2 ** 1000],
  ];
  for (const [mangled, args, expected] of cases) {
    assert.deepEqual([mangled, call(mangled, ...args)], [mangled, expected]);
  }
});

void test("every half comes back from its value, and each midpoint rounds as asked", () => {
  assert.deepEqual([1, 0x3c00, 0x7bff, 0xfc00].map(fromHalf), [2 ** -24, 1, 65504, -Infinity]);
  assert.equal(fromHalf(toHalf(NaN)), NaN);
  for (let bits = 0; bits < 0x7c00; bits++) {
    const value = fromHalf(bits);
    const middle = (value + Math.min(fromHalf(bits + 1), 65536)) / 2;
    const got = [toHalf(value), toHalf(middle), toHalf(middle, "rtz"), toHalf(-middle, "rtn")];
    assert.equal(got.join(), [bits, bits + (bits & 1), bits, 0x8001 + bits].join());
  }
});
