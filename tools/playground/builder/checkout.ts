// Reading the checkout, and running what has been built from it.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

/** This machine cannot make the content, though nothing is wrong with the course. */
export class Unavailable extends Error {}

export function read(path: string): string {
  return readFileSync(join(root, path), "utf8");
}

/** The paths of what a folder holds, by name. None if there is no such folder. */
export function entriesOf(folder: string): string[] {
  const names = existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : [];
  return names.sort().map((name) => `${folder}/${name}`);
}

/** The whole path of a file in build/. */
export function built(path: string): string {
  const file = join(root, "build", path);
  if (!existsSync(file)) {
    throw new Unavailable(`build/${path} has not been built. scripts/book builds it, on Linux.`);
  }
  return file;
}

/** Calls `work` with an empty folder, which is removed afterwards. */
export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "steps-playground-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The course's programs end so when the machine fails them, as when it has no OpenCL device. */
const machineFailed = 3;

/** Runs a command in `folder`, and returns what it prints. */
export async function outputOf(
  [program, ...words]: [string, ...string[]],
  folder: string,
  variables: Record<string, string> = {},
): Promise<string> {
  const env = { ...process.env, ...variables };
  try {
    const options = { cwd: folder, env, maxBuffer: 1 << 28, timeout: 600_000 };
    return (await promisify(execFile)(program, words, options)).stdout;
  } catch (error) {
    const { code, message, stdout } = error as Error & { code?: unknown; stdout?: string };
    const text = `${message}${stdout?.slice(-2000) ?? ""}`.trim();
    throw code === machineFailed ? new Unavailable(text) : new Error(text);
  }
}
