import assert from "node:assert/strict";
import { test } from "node:test";
import { diagnosticsOf } from "../../tools/simulator/compiler/diagnostics";
import { compile } from "../../tools/simulator/compiler/node";

void test("the macros tell what the simulator has and lacks", async () => {
  const has = [
    ...["cl_khr_fp64", "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"],
    ...["cl_khr_global_int32_base_atomics", "cl_khr_local_int32_extended_atomics"],
    ...["__ENDIAN_LITTLE__", "__OPENCL_VERSION__"],
  ];
  const lacks = [
    ...["cl_khr_fp16", "cl_khr_subgroups", "cl_intel_subgroups", "cl_khr_subgroup_shuffle"],
    ...["__IMAGE_SUPPORT__", "cl_khr_3d_image_writes", "__FAST_RELAXED_MATH__"],
  ];
  const probes = [...has, ...lacks].map((name) => `#ifdef ${name}\n#warning ${name}\n#endif`);
  const { log } = await compile(probes.join("\n"));
  assert.deepEqual(diagnosticsOf(log).map(({ message }) => message.split(" ")[0]), has);
});

void test("macros and OpenCL's options reach the source, and leave the math exact", async () => {
  const source = `inline float twice(float x) { return x * 2; }
    kernel void k(global float* p) { *p = twice(*p) / (A + B(1) + __FAST_RELAXED_MATH__); }`;
  const options = ["-D", "A=4", "-DB(x)=x", "-cl-fast-relaxed-math", "-cl-std=CL1.2", "-Werror"];
  const { ir, log } = await compile(source, options);
  assert.equal(log, "");
  assert.match(ir ?? "", /fdiv float %\w+, 6\.0/);
  assert.match(ir ?? "", /define .* @twice\(/);
});

void test("any other build option is refused by name", async () => {
  for (const options of [["-O2"], ["-I", "/usr"], ["-cl-std=CL2.0"], ["-D"], ["-D", "-o"], ["x"]]) {
    const { ir, log } = await compile("", options);
    assert.equal(ir, null);
    assert.ok(log.startsWith("error: ") && log.includes(options[0] ?? "?"), log);
  }
});

void test("errors, warnings and notes have their places in the source", async () => {
  const source = `kernel void k(global int* p) {
    int x; int x;
    p[0] == as_int(1.0); p[1] == 2;
    // input.cl:9:9: error: only a comment
}
#include <stdio.h>`;
  const { ir, log } = await compile(source);
  assert.equal(ir, null);
  const found = diagnosticsOf(log);
  assert.deepEqual(found.map(({ line, column, severity }) => `${line}:${column} ${severity}`), [
    ...["2:16 error", "2:9 note", "3:13 error", "3:31 warning", "3:31 note", "6:10 error"],
  ]);
  assert.equal(found[0]?.message, "redefinition of 'x'");
  assert.equal(found.at(-1)?.message, "'stdio.h' file not found");
});

void test("an expression that exhausts the compiler's stack is an error in the log", async () => {
  const { ir, log } = await compile(`int f(int x) { return ${"x + ".repeat(20_000)}1; }`);
  assert.equal(ir, null);
  assert.match(log, /too long/);
});
