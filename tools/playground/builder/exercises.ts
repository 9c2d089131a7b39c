// The kernel exercises: their text from their folders, and their trials from the checker's runner.
import { basename, join } from "node:path";
import { buildsOf } from "../../simulator/judge/builds";
import { type Trial, parseTrials } from "../../simulator/judge/trial";
import type { Exercise } from "../content/formats";
import { cached } from "./cache";
import { built, entriesOf, outputOf, read, root } from "./checkout";
import { withoutMarks } from "./excerpts";
import { addressOf, titleOf, withBookLinks } from "./pages";
import { precompiled } from "./precompile";

/** The folders of the kernel exercises, in the order of the course. */
export function exerciseFolders(): string[] {
  return entriesOf("chapters")
    .flatMap((chapter) => entriesOf(`${chapter}/exercises`))
    .filter((entry) => /\/\d+_[^/]+$/.test(entry))
    .filter((folder) => entriesOf(folder).includes(`${folder}/starter.cl`));
}

export function nameOf(folder: string): string {
  return basename(folder).replace(/^\d+_/, "");
}

/** A project's stage has no solution of its own: it is the chapter's kernel of that name. */
export function solutionFile(folder: string): string {
  const own = `${folder}/solution.cl`;
  const kernels = entriesOf(folder.replace(/^chapters(.*)\/exercises\/.*/, "kernels$1"));
  const stage = kernels.find((file) => nameOf(file) === `${nameOf(folder)}.cl`);
  return entriesOf(folder).includes(own) ? own : (stage ?? own);
}

/** What a task finds out with a command in a terminal, the playground shows in a tab. */
export function withCostsTab(markdown: string): string {
  return markdown
    .replace(/Run\s`build\/bin\/exercises inspect \w+`/g, "Press Run and open the Costs tab")
    .replace(/(?<=^|\n\n|\.\s)`build\/bin\/exercises inspect \w+`/g, "The Costs tab")
    .replace(/`build\/bin\/exercises inspect \w+`/g, "the Costs tab");
}

export async function exerciseIn(folder: string): Promise<Exercise> {
  const name = nameOf(folder);
  const markdown = (file: string) =>
    withCostsTab(withBookLinks(read(`${folder}/${file}`), folder)).trim();
  const task = markdown("task.md");
  const starter = read(`${folder}/starter.cl`);
  const solution = withoutMarks(read(solutionFile(folder)));
  const trials = await trialsOf(name);
  const builds = buildsOf({ trials });
  const compiled = {};
  for (const options of builds) {
    Object.assign(compiled, await precompiled([starter, solution], options));
  }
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
    trials,
    builds,
    compiled,
  };
}

function trialsOf(name: string): Promise<Trial[]> {
  const runner = built("tools/exercises/exercises_runner");
  return cached(name, [runner, join(root, "tools/simulator/judge/trial.ts")], async () =>
    parseTrials(await outputOf([runner, "--trials", name], root)),
  );
}
