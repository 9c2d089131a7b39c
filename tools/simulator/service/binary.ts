// A program's binary. It holds the source too, so that a later process can quote its lines.
import { createHash } from "node:crypto";
import { Refusal } from "../base/refusal";
import type { SourceFile } from "../base/source";

/** One source, compiled. */
export interface Unit {
  /** Its text, then each file that it includes. */
  files: SourceFile[];
  options: string[];
  ir: string;
}

export interface Binary {
  /** A cl_program_binary_type. */
  type: number;
  units: Unit[];
}

export const executable = 4;

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function packBinary(binary: Binary): string {
  return sealed(JSON.stringify(binary));
}

function sealed(json: string): string {
  return `Simulated GPU binary 1 ${hashOf(json)}\n${json}`;
}

export function unpackBinary(bytes: Buffer | undefined): Binary {
  const text = String(bytes);
  const json = text.slice(text.indexOf("\n") + 1);
  if (sealed(json) !== text) {
    throw new Refusal("invalid", "The binary is damaged, or it is another device's.");
  }
  return JSON.parse(json) as Binary;
}
