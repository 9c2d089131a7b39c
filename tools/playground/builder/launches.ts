// One launch of each kernel under kernels/, as its chapter makes it.
import { basename } from "node:path";
import { type SourceFile, joined } from "../../simulator/base/source";
import type { Example } from "../content/formats";
import { entriesOf, read } from "./checkout";
import { withoutMarks } from "./excerpts";
import { addressOf } from "./pages";
import { precompiled } from "./precompile";
import { record, type Recorded } from "./recorder";
import { isRecorded, runs } from "./runs";

/** As the playground shows them. */
export function kernelFiles(): SourceFile[] {
  return entriesOf("kernels")
    .flatMap(entriesOf)
    .flatMap((path) => (path.endsWith("/tuned") ? entriesOf(path) : [path]))
    .filter((path) => path.endsWith(".cl"))
    .map((path) => ({ path: path.slice("kernels/".length), text: withoutMarks(read(path)) }));
}

/** The names of the kernels that a text defines. */
export function kernelsIn(text: string): string[] {
  const heads = text.matchAll(/^__kernel\b[^;{]*?\bvoid\s+(\w+)\s*\(/gm);
  return [...heads].map(([, name = ""]) => name);
}

/** "04_matrix_multiply/04_tiled.cl" gives "tiled". */
export function stemOf(path: string): string {
  return basename(path, ".cl").replace(/^\d+_/, "");
}

/** Splits a program's source back into the files that the host joined. */
export function filesOf(source: string, candidates: SourceFile[]): SourceFile[] {
  const files: SourceFile[] = [];
  for (let rest = source; rest !== ""; ) {
    const fitting = candidates.filter(({ text }) => rest.startsWith(text));
    const file = fitting.sort((a, b) => b.text.length - a.text.length)[0];
    if (!file) {
      const start = rest.slice(0, 200);
      throw new Error(`No file under kernels/ starts so. Is the build stale?\n${start}`);
    }
    files.push(file);
    rest = rest.slice(file.text.length).replace(/^\n/, "");
  }
  return files;
}

/** The kernels of `file` that its chapter launches. */
export async function launchesOf(file: SourceFile, all: SourceFile[]): Promise<Example[]> {
  const run = runs.find(({ files }) => file.path.startsWith(files));
  const kernels = kernelsIn(file.text);
  if (!run || !isRecorded(file.path) || kernels.length === 0) {
    return [];
  }
  const chapter = file.path.slice(0, file.path.indexOf("/"));
  const { options, largestGroup = 64, faulty } = run;
  const recording = await record({ chapter, options, largestGroup, unrun: faulty });
  const programs = recording.map((each) => ({
    ...each,
    files: filesOf(withoutMarks(each.source), all),
  }));

  const examples: Example[] = [];
  for (const kernel of kernels) {
    const chosen = largestOf(
      programs.filter(({ launch, files }) => launch.kernel === kernel && files.includes(file)),
    );
    const mended = largestOf(programs.filter(({ launch }) => launch.kernel === run.mendedBy));
    if (chosen) {
      const words = [chapter.split("_")[0], stemOf(file.path), ...(kernels[1] ? [kernel] : [])];
      examples.push({
        kind: "example",
        name: words.join("-"),
        title: kernels[1] ? `${basename(file.path)}: ${kernel}` : basename(file.path),
        page: addressOf(`chapters/${chapter}/README.md`),
        files: chosen.files,
        shown: file.path,
        options: chosen.options,
        launch: chosen.launch,
        ...(kernel === faulty ? { expected: [], faulty: true } : { expected: chosen.after }),
        ...(mended && { expected: mended.after, faulty: true }),
        ...(run.unordered && { unordered: run.unordered }),
        breakages: [],
        compiled: await precompiled([joined(chosen.files)], chosen.options),
      });
    }
  }
  return examples;
}

/** The first of those with the most work-items, and then the most data. */
function largestOf<T extends Recorded>(launches: T[]): T | undefined {
  const items = ({ launch }: T) => launch.global.reduce((product, size) => product * size);
  const bytes = ({ launch }: T) => launch.buffers.reduce((sum, { length }) => sum + length, 0);
  return [...launches].sort((a, b) => items(b) - items(a) || bytes(b) - bytes(a))[0];
}
