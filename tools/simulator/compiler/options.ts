// Clang's arguments: those that describe the simulator, and those that a program may add.

const extensions = [
  "cl_khr_fp64",
  "cl_khr_byte_addressable_store",
  "cl_khr_global_int32_base_atomics",
  "cl_khr_global_int32_extended_atomics",
  "cl_khr_local_int32_base_atomics",
  "cl_khr_local_int32_extended_atomics",
  "cl_khr_int64_base_atomics",
  "cl_khr_int64_extended_atomics",
];

/** `-cc1` is the compiler itself. Clang's driver would need a run of its own to find these. */
export const fixedArguments = [
  ...["-cc1", "-triple", "spir64", "-x", "cl", "-cl-std=CL1.2", "-O0", "-emit-llvm"],
  ...["-debug-info-kind=line-tables-only", "-cl-kernel-arg-info", "-ffp-contract=on"],
  ...["-ferror-limit", "19", "-disable-free", "-disable-llvm-passes", "-disable-llvm-verifier"],
  // By C99's rule a plain `inline` function gets no body at -O0, though every driver runs it.
  "-fgnu89-inline",
  // With no folder to search, this is the only header that has to reach the browser.
  ...["-fdeclare-opencl-builtins", "-include", "/usr/include/opencl-c-base.h"],
  `-cl-ext=-all,${extensions.map((name) => `+${name}`).join()}`,
  ...["-U__IMAGE_SUPPORT__", "-D__OPENCL_VERSION__=120"],
];

/** Most only allow a device to be less exact. The simulator stays exact, so Clang is not told. */
const known = new Map<string, string[]>([
  ["-w", ["-w"]],
  ["-Werror", ["-Werror"]],
  ["-cl-single-precision-constant", ["-cl-single-precision-constant"]],
  ["-cl-fast-relaxed-math", ["-D__FAST_RELAXED_MATH__"]],
  ["-cl-denorms-are-zero", []],
  ["-cl-finite-math-only", []],
  ["-cl-fp32-correctly-rounded-divide-sqrt", []],
  ["-cl-kernel-arg-info", []],
  ["-cl-mad-enable", []],
  ["-cl-no-signed-zeros", []],
  ["-cl-opt-disable", []],
  ["-cl-std=CL1.2", []],
  ["-cl-strict-aliasing", []],
  ["-cl-unsafe-math-optimizations", []],
]);

/** What to tell Clang for a program's build options, or why they are refused. */
export function argumentsFor(options: string[]): string[] | { refusal: string } {
  const result: string[] = [];
  const words = options.values();
  for (const word of words) {
    const meaning = known.get(word);
    if (meaning) {
      result.push(...meaning);
    } else if (word.startsWith("-D")) {
      const definition = word.slice(2) || (words.next().value ?? "");
      if (!/^[A-Za-z_]\w*($|[=(])/.test(definition)) {
        return { refusal: "-D needs the name of a macro, as in -D TILE=16." };
      }
      result.push(`-D${definition}`);
    } else if (word.startsWith("-cl-std=")) {
      return { refusal: `The playground has only OpenCL C 1.2, so it cannot build with ${word}.` };
    } else {
      return {
        refusal:
          `The playground does not take the build option '${word}'. It takes -D NAME=value, ` +
          "-w, -Werror and OpenCL's options for math, such as -cl-mad-enable.",
      };
    }
  }
  return result;
}
