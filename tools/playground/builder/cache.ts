// Keeps slow results in build/playground/, for as long as what they were made from stays the same.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Deserializer, Serializer } from "node:v8";
import { root } from "./checkout";

const folder = join(root, "build/playground/kept");
const hashes = new Map<string, string>();

function hashOf(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

function hashOfFile(file: string): string {
  const hash = hashes.get(file) ?? hashOf(readFileSync(file));
  hashes.set(file, hash);
  return hash;
}

/** What `make` gives. Each `name` keeps one result, until one of `files` changes. */
export async function cached<T>(name: string, files: string[], make: () => Promise<T>): Promise<T> {
  const key = [process.version, ...files.map(hashOfFile)].join();
  const file = join(folder, hashOf(name).slice(0, 16));
  if (existsSync(`${file}.key`) && readFileSync(`${file}.key`, "utf8") === key) {
    const reader = new Deserializer(readFileSync(file));
    reader.readHeader();
    return reader.readValue() as T;
  }
  const value = await make();
  // Not v8.serialize, whose arrays of bytes come back as views of one shared buffer.
  const writer = new Serializer();
  writer.writeHeader();
  writer.writeValue(value);
  replace(file, writer.releaseBuffer());
  replace(`${file}.key`, key);
  return value;
}

function replace(file: string, data: string | Uint8Array): void {
  const unfinished = join(folder, randomUUID());
  mkdirSync(folder, { recursive: true });
  writeFileSync(unfinished, data);
  renameSync(unfinished, file);
}
