// clBuildProgram, clCompileProgram and clLinkProgram. Each makes a binary, or says why it cannot.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Refusal } from "../base/refusal";
import type { Compiled } from "../compiler/compile";
import { compile } from "../compiler/node";
import { readOptions, splitOptions } from "../compiler/options";
import { executable, packBinary, unpackBinary } from "./binary";
import { linkErrors } from "./link";

export interface Built {
  outcome: "made" | "failed" | "bad-options";
  log: string;
  binary?: string;
  /** If it failed because the source needs something that the simulator lacks. */
  refusal?: Refusal;
}

/** How Clang says that the source needs an extension or a feature which is switched off. */
const lacking = /error: .*(?:requires|without) '?((?:cl|__opencl_c)_\w+)/;

const linkOptions = ["-create-library", "-enable-link-options"];

/** clCompileProgram's headers come as names and texts, in turn. */
async function compileWithHeaders(
  source: string,
  options: string[],
  folder: string,
  headers: string[],
): Promise<Compiled> {
  if (headers.length === 0) {
    return compile(source, options, folder);
  }
  const scratch = mkdtempSync(join(tmpdir(), "steps-headers-"));
  try {
    // Of two headers with one name, the first counts. No name leads out of the folder.
    for (let at = headers.length - 2; at >= 0; at -= 2) {
      const path = join(scratch, join("/", headers[at] ?? ""));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, headers[at + 1] ?? "");
    }
    const { ir, log, included = [] } = await compile(source, ["-I", scratch, ...options], folder);
    const plain = (text: string) => text.replaceAll(scratch.slice(1), "headers");
    const files = included.map((file) => ({ ...file, path: plain(file.path) }));
    return { ir: ir && plain(ir), log: plain(log), included: files };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export async function compileProgram(fields: Buffer[]): Promise<Built> {
  const [type, words = "", source = "", folder = "", ...headers] = fields.map(String);
  const options = splitOptions(words);
  const { ir, log, included = [] } = await compileWithHeaders(source, options, folder, headers);
  if (ir !== null) {
    const files = [{ path: "<source>", text: source }, ...included];
    const binary = packBinary({ type: Number(type), units: [{ files, options, ir }] });
    return { outcome: "made", log, binary };
  }
  const name = lacking.exec(log)?.[1];
  const message = `The program uses ${name ?? ""}, which the simulated GPU lacks.`;
  return {
    outcome: "refusal" in readOptions(options) ? "bad-options" : "failed",
    log,
    ...(name && { refusal: new Refusal("unsupported", message) }),
  };
}

export function linkProgram([type, words, ...binaries]: Buffer[]): Built {
  const read = readOptions(splitOptions(String(words)).filter((w) => !linkOptions.includes(w)));
  if ("refusal" in read) {
    return { outcome: "bad-options", log: `error: ${read.refusal}\n` };
  }
  const inputs = binaries.map(unpackBinary);
  const binary = { type: Number(String(type)), units: inputs.flatMap(({ units }) => units) };
  const isNew = binary.type === executable && inputs[0]?.type !== executable;
  const log = isNew ? linkErrors(binary.units) : "";
  return log ? { outcome: "failed", log } : { outcome: "made", log, binary: packBinary(binary) };
}
