// The playground, built into a temporary folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFile, readFileSync, rmSync } from "node:fs";
import { type Server, createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { root } from "../../../tools/playground/bundle/files";
import { decode } from "../../../tools/playground/content/codec";

export const site = mkdtempSync(join(tmpdir(), "steps playground-"));
process.on("exit", () => {
  rmSync(site, { recursive: true, force: true });
});

const builder = ["--import", "tsx", "tools/playground/builder/main.ts", site];
const { status, stderr } = spawnSync(process.execPath, builder, { cwd: root, encoding: "utf8" });
assert.ok(status === 0 || status === 77, stderr);

/** The reason to skip the page's tests, or false. */
export const unbuilt = status === 77 && stderr.trim();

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
