import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { locate } from "../../tools/simulator/base/source";
import { diagnosticsOf } from "../../tools/simulator/compiler/diagnostics";
import { compile } from "../../tools/simulator/compiler/node";
import { splitOptions } from "../../tools/simulator/compiler/options";
import { parse } from "../../tools/simulator/ir/parse";

void test("the macros tell what the simulator has and lacks", async () => {
  const has = [
    ...["cl_khr_fp64", "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"],
    ...["cl_khr_global_int32_base_atomics", "cl_khr_local_int32_extended_atomics"],
    ...["__ENDIAN_LITTLE__", "__OPENCL_VERSION__", "__IMAGE_SUPPORT__", "cl_khr_3d_image_writes"],
    ...["cl_khr_subgroups", "cl_khr_subgroup_shuffle"],
  ];
  const lacks = ["cl_khr_fp16", "cl_intel_subgroups", "__opencl_c_pipes", "__FAST_RELAXED_MATH__"];
  const probes = [...has, ...lacks].map((name) => `#ifdef ${name}\n#warning ${name}\n#endif`);
  const { log } = await compile(probes.join("\n"), ["-cl-std=CL3.0"]);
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
  for (const options of [["-O2"], ["-cl-std=CL4.0"], ["-D"], ["-D", "-o"], ["x"]]) {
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

void test("a pointer of another type and a missing int are warnings, as on PoCL", async () => {
  const source = "kernel void k(global float2* a) { global float4* p = a; const i = 0; p[i] = 1; }";
  const { ir, log } = await compile(source);
  assert.notEqual(ir, null, log);
  assert.deepEqual(diagnosticsOf(log).map(({ severity }) => severity), ["warning", "warning"]);
});

void test("an expression that exhausts the compiler's stack is an error in the log", async () => {
  const { ir, log } = await compile(`int f(int x) { return ${"x + ".repeat(20_000)}1; }`);
  assert.equal(ir, null);
  assert.match(log, /too long/);
});

void test("build options are split at spaces outside double quotes", () => {
  assert.deepEqual(splitOptions(String.raw` -I "a b"  -I"c d" -D NAME=\"text\" -DE=""`), [
    ...["-I", "a b", "-Ic d", "-D", 'NAME="text"', "-DE="],
  ]);
});

void test("included files are found, and each line keeps its own file", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "with space "));
  context.after(() => {
    rmSync(folder, { recursive: true });
  });
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
  };
  mkdirSync(join(folder, "lib"));
  write("lib/outer.h", '#include "../inner.h"\nint outer(void) { return inner(); }\n');
  write("inner.h", "\ufeff\r\n\r\nint inner(void) { return 1; }\r\n");
  write("named.h", "int named(void) { return 2; }");
  const source = `#include <outer.h>
    #define NAME "named.h"
    #include NAME
    #line 500 "other.cl"
    kernel void k(global int* p) { *p = outer() + named(); }`;
  const placesOf = async () => {
    const { ir, log, included = [] } = await compile(source, ["-Ilib", "-cl-std=CL1.1"], folder);
    assert.ok(ir !== null, log);
    const files = [{ path: "main", text: source }, ...included];
    return [...parse(ir, files).routines.values()].map(({ name, blocks }) => {
      const { file, line } = locate(files, blocks[0]?.instructions.at(-1)?.place.line ?? 0);
      return `${name} ${basename(file.path)}:${line}`;
    });
  };
  const others = ["outer outer.h:2", "named named.h:1", "k main:5"];
  assert.deepEqual(await placesOf(), ["inner inner.h:3", ...others]);

  write("inner.h", "int inner(void) { return 3; }");
  assert.deepEqual(await placesOf(), ["inner inner.h:1", ...others], "a kept result is stale");
});
