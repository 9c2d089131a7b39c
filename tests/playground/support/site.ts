// The playground in a temporary folder: built now, or copied from the book in STEPS_BOOK_DIR.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFile, readFileSync, rmSync } from "node:fs";
import { type Server, createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { root } from "../../../tools/playground/bundle/files";
import { decode } from "../../../tools/playground/content/codec";

export const site = mkdtempSync(join(tmpdir(), "steps playground-"));
process.on("exit", () => {
  rmSync(site, { recursive: true, force: true });
});

function build(): string | false {
  const builder = ["--import", "tsx", "tools/playground/builder/main.ts", site];
  const { status, stderr } = spawnSync(process.execPath, builder, { cwd: root, encoding: "utf8" });
  assert.ok(status === 0 || status === 77, stderr);
  return status === 77 && stderr.trim();
}

function copyFrom(book: string): false {
  for (const part of ["playground", "playground.html"]) {
    cpSync(resolve(root, book, part), join(site, part), { recursive: true });
  }
  return false;
}

const book = process.env.STEPS_BOOK_DIR;

/** The reason to skip the page's tests, or false. */
export const unbuilt = book ? copyFrom(book) : build();

/** What `playground/PATH.js` gives the page. */
export function contentOf(path: string): unknown {
  const script = readFileSync(join(site, `playground/${path}.js`), "utf8");
  return decode(/"([^"]*)"\);\s*$/.exec(script)?.[1] ?? "");
}

const types: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** A static server on a free port of this machine. */
export async function serve(): Promise<Server> {
  const server = createServer(({ url = "" }, response) => {
    readFile(join(site, new URL(url, "file:///").pathname), (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "content-type": types[extname(url)] ?? "" });
      response.end(bytes);
    });
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return server;
}
