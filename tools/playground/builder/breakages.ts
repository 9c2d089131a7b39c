// A page's "Break it" edits, found by running the page's own commands on a copy of kernels/.
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile } from "../../simulator/base/source";
import { inScratch, outputOf, root } from "./checkout";
import { withoutMarks } from "./excerpts";
import type { Span } from "./reach";

export interface Edit {
  /** What the console fence holds. */
  fence: string;
  /** The program's run in that fence must fail. */
  fails: boolean;
  title: string;
  /** The file as the page has left it so far. */
  file: SourceFile;
  /** The first line of the original that differs. */
  span: Span;
}

/** The commands of a console fence that make or change build/broken. */
function editingCommands(fence: string): string[] {
  return [...fence.matchAll(/^\$ ((?:.*\\\n)*.*)/gm)]
    .map(([, command]) => command ?? "")
    .filter((command) => command.includes("build/broken") && !command.includes("build/bin/"));
}

function compared(original: SourceFile, text: string): Pick<Edit, "title" | "span"> {
  const [before, after] = [original.text.split("\n"), text.split("\n")];
  const index = before.findIndex((line, i) => line !== after[i]);
  const code = (lines: string[]) => (lines[index] ?? "").replace(/\/\/.*/, "").trim();
  const title =
    after.length < before.length
      ? `line ${index + 1} loses ${code(before)}`
      : `line ${index + 1} ${after.length > before.length ? "gains" : "becomes"} ${code(after)}`;
  return { title, span: { path: original.path, first: index + 1, last: index + 1 } };
}

/** One for each fence that edits a kernel file. */
export async function editsIn(markdown: string, originals: SourceFile[]): Promise<Edit[]> {
  const fences = [...markdown.matchAll(/^((?:<!--.*-->\n)*)```console\n([^]*?)^```$/gm)]
    .map(([, directives = "", fence = ""]) => ({ fence, fails: directives.includes("exit:") }))
    .filter(({ fence }) => editingCommands(fence).length > 0);
  if (fences.length === 0) {
    return [];
  }
  return inScratch(async (folder) => {
    cpSync(join(root, "kernels"), join(folder, "kernels"), { recursive: true });
    mkdirSync(join(folder, "build"));
    const edits: Edit[] = [];
    for (const { fence, fails } of fences) {
      await outputOf(["sh", "-e", "-c", editingCommands(fence).join("\n")], folder);
      const textOf = (path: string) =>
        withoutMarks(readFileSync(join(folder, "build/broken", path), "utf8"));
      const [original, ...more] = originals.filter(({ path, text }) => textOf(path) !== text);
      if (!original || more.length > 0) {
        throw new Error(`These commands must leave exactly one kernel file changed:\n${fence}`);
      }
      const file = { path: original.path, text: textOf(original.path) };
      edits.push({ fence, fails, file, ...compared(original, file.text) });
    }
    return edits;
  });
}
