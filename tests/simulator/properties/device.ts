// Runs a kernel on a real device, through run_kernel.cpp.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../../../build/tests/run_kernel", import.meta.url));

/** The options of a test that calls `runOnDevice`. */
export const needsDevice = { skip: !existsSync(program) && "build/tests/run_kernel is not built" };

/** The kernel is `test`, and its one argument is a buffer that starts with `bytes`. */
export function runOnDevice(source: string, items: number, bytes: Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), "steps-"));
  const [sourceFile, bufferFile] = [join(folder, "test.cl"), join(folder, "buffer")];
  try {
    writeFileSync(sourceFile, source);
    writeFileSync(bufferFile, bytes);
    const printed = execFileSync(program, [sourceFile, String(items), bufferFile]).toString();
    return { bytes: readFileSync(bufferFile), printed };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
