// Clang's files, packed so that a page can load them from `file://`: gzipped, and as scripts.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync } from "node:fs";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { ClangPart } from "../worker/messages";
import { asScript, root } from "./files";

const from = join(root, "node_modules/@yowasp/clang");
/** Each part that arrives moves the progress bar, and a retry fetches only the missing ones. */
const partSize = 1_500_000;

/** A tar archive with only the entry `name`. The other headers and libraries weigh 29 MB. */
function onlyEntry(archive: Buffer, name: string): Buffer {
  const field = (at: number, size: number) =>
    archive.toString("latin1", at, at + size).split("\0")[0] ?? "";
  const kept: Buffer[] = [];
  for (let at = 0; field(at, 100) !== ""; ) {
    const end = at + 512 + 512 * Math.ceil(parseInt(field(at + 124, 12), 8) / 512);
    const entry = field(at, 100);
    if (entry === name || name.startsWith(entry.replace(/\/?$/, "/"))) {
      kept.push(archive.subarray(at, end));
    }
    if (entry === name) {
      return Buffer.concat([...kept, Buffer.alloc(1024)]);
    }
    at = end;
  }
  throw new Error(`Clang's resources have no ${name}`);
}

function pack(folder: string): void {
  const parts: ClangPart[] = [];
  for (const file of readdirSync(join(from, "gen")).filter((name) => !name.endsWith(".js"))) {
    const bytes = readFileSync(join(from, "gen", file));
    const packed = gzipSync(
      file.endsWith(".tar") ? onlyEntry(bytes, "include/opencl-c-base.h") : bytes,
    );
    for (let at = 0; at < packed.length; at += partSize) {
      const text = packed.toString("base64", at, at + partSize);
      const part = { file, script: `${parts.length}.js`, size: text.length };
      writeFileSync(join(folder, part.script), asScript(part.script, text));
      parts.push(part);
    }
  }
  writeFileSync(join(folder, "parts.json"), JSON.stringify(parts));
}

/** The folder's name changes with its content, so a browser never mixes two releases. */
export function packedClang(): { folder: string; parts: ClangPart[] } {
  const hash = createHash("sha256")
    .update(readFileSync(join(from, "package.json")))
    .update(readFileSync(new URL(import.meta.url)))
    .update(asScript("", ""));
  const folder = join(root, "build/playground", `clang-${hash.digest("hex").slice(0, 8)}`);
  if (!existsSync(folder)) {
    const unfinished = `${folder}.${randomUUID()}`;
    mkdirSync(unfinished, { recursive: true });
    try {
      pack(unfinished);
      if (!existsSync(folder)) {
        renameSync(unfinished, folder);
      }
    } finally {
      rmSync(unfinished, { recursive: true, force: true });
    }
  }
  const parts = JSON.parse(readFileSync(join(folder, "parts.json"), "utf8")) as ClangPart[];
  return { folder, parts };
}
