// The kernel exercises: their text from their folders, and their trials from the checker's runner.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { Trial, TrialArgument } from "../../simulator/judge/trial";
import type { Exercise } from "../content/formats";
import { cached } from "./cache";
import { built, entriesOf, inScratch, outputOf, read } from "./checkout";
import { addressOf, titleOf, withBookLinks } from "./pages";
import { precompiled } from "./precompile";

/** The folders of those that the playground can run, in the order of the course. */
export function exerciseFolders(): string[] {
  return entriesOf("chapters")
    .flatMap((chapter) => entriesOf(`${chapter}/exercises`))
    .filter((entry) => /\/\d+_[^/]+$/.test(entry))
    .filter((folder) => entriesOf(folder).includes(`${folder}/starter.cl`))
    .filter((folder) => !/^Needs: (?!Oclgrind)/m.test(read(`${folder}/task.md`)));
}

export function nameOf(folder: string): string {
  return basename(folder).replace(/^\d+_/, "");
}

/** A project's stage has no solution of its own: it is the chapter's kernel of that name. */
function solutionFile(folder: string): string {
  const own = `${folder}/solution.cl`;
  const kernels = entriesOf(folder.replace(/^chapters(.*)\/exercises\/.*/, "kernels$1"));
  const stage = kernels.find((file) => nameOf(file) === `${nameOf(folder)}.cl`);
  return entriesOf(folder).includes(own) ? own : (stage ?? own);
}

export async function exerciseIn(folder: string): Promise<Exercise> {
  const name = nameOf(folder);
  const markdown = (file: string) => withBookLinks(read(`${folder}/${file}`), folder).trim();
  const task = markdown("task.md");
  const starter = read(`${folder}/starter.cl`);
  const solution = read(solutionFile(folder));
  return {
    kind: "exercise",
    name,
    title: titleOf(task),
    page: addressOf(folder.replace(/exercises\/.*/, "README.md")),
    workspaceFile: `${name}.cl`,
    task: task.replace(/^# .*|\nNeeds: .*/g, "").trim(),
    hints: markdown("hints.md").split("\n\n"),
    starter,
    solution,
    trials: await trialsOf(name),
    compiled: await precompiled([starter, solution]),
  };
}

type Printed = Omit<Trial, "arguments"> & {
  arguments: (Omit<TrialArgument, "bytes"> & { bytes: string })[];
};

function trialsOf(name: string): Promise<Trial[]> {
  const runner = built("tools/exercises/exercises_runner");
  return cached(name, [runner, fileURLToPath(import.meta.url)], async () => {
    const lines = await inScratch((folder) => outputOf([runner, "--trials", name, folder], folder));
    return lines.trim().split("\n").map(parseTrial);
  });
}

function parseTrial(line: string): Trial {
  const trial = JSON.parse(line) as Printed;
  const unpacked = trial.arguments.map((argument) => ({
    ...argument,
    bytes: new Uint8Array(Buffer.from(argument.bytes, "hex")),
  }));
  return { ...trial, arguments: unpacked };
}
