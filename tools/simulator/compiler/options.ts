// Clang's arguments: those that describe the simulator, and those that a program may add.

/** The simulated GPU reports these two lists, and the compiler defines a macro for each name. */
export const extensions = [
  "cl_khr_fp64",
  "cl_khr_byte_addressable_store",
  "cl_khr_global_int32_base_atomics",
  "cl_khr_global_int32_extended_atomics",
  "cl_khr_local_int32_base_atomics",
  "cl_khr_local_int32_extended_atomics",
  "cl_khr_int64_base_atomics",
  "cl_khr_int64_extended_atomics",
  "cl_khr_3d_image_writes",
  "cl_khr_subgroups",
  "cl_khr_subgroup_ballot",
  "cl_khr_subgroup_clustered_reduce",
  "cl_khr_subgroup_extended_types",
  "cl_khr_subgroup_non_uniform_arithmetic",
  "cl_khr_subgroup_non_uniform_vote",
  "cl_khr_subgroup_shuffle",
  "cl_khr_subgroup_shuffle_relative",
];

export const features = [
  "__opencl_c_3d_image_writes",
  "__opencl_c_atomic_order_acq_rel",
  "__opencl_c_atomic_order_seq_cst",
  "__opencl_c_atomic_scope_device",
  "__opencl_c_device_enqueue",
  "__opencl_c_fp64",
  "__opencl_c_generic_address_space",
  "__opencl_c_images",
  "__opencl_c_int64",
  "__opencl_c_program_scope_global_variables",
  "__opencl_c_read_write_images",
  "__opencl_c_subgroups",
  "__opencl_c_work_group_collective_functions",
];

/** Builds an answer that has a `plan`, which judge/plan.ts runs as a kernel of one work-item. */
export const planOption = "-D__PLAN__";

/** Stands before every program. This Clang aborts on its own header's CLK_NULL_EVENT. */
export const prelude = {
  path: "/simulator.h",
  text: `#ifdef __opencl_c_device_enqueue
#undef CLK_NULL_EVENT
clk_event_t __null_event(void);
#define CLK_NULL_EVENT __null_event()
#endif
#ifdef __PLAN__
long4 __attribute__((overloadable)) __range(long x);
long4 __attribute__((overloadable)) __range(long x, long y);
long4 __attribute__((overloadable)) __range(long x, long y, long z);
void __launch(long4 range, long4 group);
__global void* __create_buffer(long bytes);
#define plan(...) __kernel plan(__VA_ARGS__)
#define range(...) __range(__VA_ARGS__)
#define launch(name, items, group, ...) (__launch(items, group), name(__VA_ARGS__))
#define create_buffer(bytes) __create_buffer(bytes)
#endif
`,
};

/** `-cc1` is the compiler itself. Clang's driver would need a run of its own to find these. */
export const fixedArguments = [
  ...["-cc1", "-triple", "spir64", "-x", "cl", "-cl-std=CL1.2", "-O0", "-emit-llvm"],
  ...["-debug-info-kind=limited", "-cl-kernel-arg-info", "-ffp-contract=on"],
  ...["-ferror-limit", "19", "-disable-free", "-disable-llvm-passes", "-disable-llvm-verifier"],
  // By C99's rule a plain `inline` function gets no body at -O0, though every driver runs it.
  "-fgnu89-inline",
  // The older Clang in most drivers only warns of these, so libraries such as clFFT contain them.
  ...["incompatible-pointer-types", "implicit-int"].map((name) => `-Wno-error=${name}`),
  // With no folder to search, this is the only header that has to reach the browser.
  ...["-fdeclare-opencl-builtins", "-include", "/usr/include/opencl-c-base.h"],
  ...["-include", prelude.path],
  `-cl-ext=-all,${[...extensions, ...features].map((name) => `+${name}`).join()}`,
  "-D__OPENCL_VERSION__=300",
];

const passedOn =
  /^-(w|Werror|cl-(single-precision-constant|uniform-work-group-size|std=CL(1\.[012]|[23]\.0)))$/;

/** Most only allow a device to be less exact. The simulator stays exact, so Clang is not told. */
const needless = [
  ...["-g", "-cl-denorms-are-zero", "-cl-finite-math-only", "-cl-kernel-arg-info"],
  ...["-cl-fp32-correctly-rounded-divide-sqrt", "-cl-mad-enable", "-cl-no-signed-zeros"],
  ...["-cl-no-subgroup-ifp", "-cl-opt-disable", "-cl-strict-aliasing"],
  ...["-cl-unsafe-math-optimizations"],
];

export interface Options {
  /** For Clang. */
  added: string[];
  /** Those of `-I`, as they were given. */
  folders: string[];
}

/** The words of the text that clBuildProgram takes. Double quotes keep spaces within a word. */
export function splitOptions(text: string): string[] {
  return (text.match(/(?:\\"|"(?:\\"|[^"])*"|\S)+/g) ?? []).map((word) =>
    word.replace(/\\(")|"/g, "$1"),
  );
}

/** What a program's build options mean, or why they are refused. */
export function readOptions(options: string[]): Options | { refusal: string } {
  const read: Options = { added: [], folders: [] };
  const words = options.values();
  for (const word of words) {
    const value = () => word.slice(2) || (words.next().value ?? "");
    if (passedOn.test(word)) {
      read.added.push(word);
    } else if (word === "-cl-fast-relaxed-math") {
      read.added.push("-D__FAST_RELAXED_MATH__");
    } else if (word.startsWith("-D")) {
      const definition = value();
      if (!/^[A-Za-z_]\w*($|[=(])/.test(definition)) {
        return { refusal: "-D needs the name of a macro, as in -D TILE=16." };
      }
      read.added.push(`-D${definition}`);
    } else if (word.startsWith("-I")) {
      read.folders.push(value());
    } else if (!needless.includes(word)) {
      return {
        refusal:
          `The simulator does not take the build option '${word}'. It takes -D, -I, -w, -Werror, ` +
          "-cl-std= up to CL3.0, and OpenCL's options for math, such as -cl-mad-enable.",
      };
    }
  }
  return read;
}
