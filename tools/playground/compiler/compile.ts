// OpenCL C to the text of LLVM IR, with Clang. The page and Node each bring their own way to run it.
import type { Command } from "@yowasp/clang";

/** What Clang calls the text that it is given. */
export const sourceName = "input.cl";

export interface Compiled {
  /** Null if the source does not compile. */
  ir: string | null;
  /** Clang's own errors and warnings. */
  log: string;
}

/** `options` are a program's build options, already split into words. */
export type Compile = (source: string, options?: string[]) => Promise<Compiled>;

const fixedOptions = [
  ...["-x", "cl", "-cl-std=CL1.2", "--target=spir64", "-O0", "-S", "-emit-llvm"],
  ...["-gline-tables-only", "-fno-discard-value-names", "-cl-kernel-arg-info"],
];

export function compilerOf(clang: Command): Compile {
  return async (source, options = []) => {
    const decoder = new TextDecoder();
    let log = "";
    const stderr = (bytes: Uint8Array | null) => {
      log += bytes ? decoder.decode(bytes, { stream: true }) : "";
    };
    try {
      const files = await clang(
        [...fixedOptions, ...options, sourceName, "-o", "output.ll"],
        { [sourceName]: `${source}\n` },
        { stderr, fetchProgress: () => undefined },
      );
      const ir = files?.["output.ll"];
      return { ir: ir instanceof Uint8Array ? decoder.decode(ir) : (ir as string), log };
    } catch (error) {
      if (error instanceof Error && "code" in error && log !== "") {
        return { ir: null, log };
      }
      throw error;
    }
  };
}
