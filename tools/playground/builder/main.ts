// Writes the playground into a folder of the book:
//     npx tsx tools/playground/builder/main.ts OUT
// OUT/playground/links.json tells tools/book/playground.py where the book's pages can lead.
// The exit code is 77 if this machine cannot make the content.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../bundle/bundle";
import { asScript } from "../bundle/files";
import { encode } from "../content/codec";
import type { Entry, Example, Exercise } from "../content/formats";
import { projectNames } from "../projects/catalogue";
import { entriesOf, read, Unavailable } from "./checkout";
import { exercises, lessons } from "./content";
import type { Lessons } from "./examples";
import { addressOf, titleOf } from "./pages";
import { programsOf } from "./projects";

/** Chapter by chapter, the examples and then the exercises. */
function indexOf(contents: (Example | Exercise)[]): Entry[] {
  return entriesOf("chapters").flatMap((folder) => {
    const lesson = `${folder}/README.md`;
    const chapter = titleOf(read(lesson));
    return contents
      .filter(({ page }) => page.startsWith(addressOf(lesson).replace(".html", "")))
      .map(({ kind, name, title, page }) => ({ kind, name, title, page, chapter }));
  });
}

/** The book's pages that an example or an exercise links to. */
function pagesOf(content: Example | Exercise): string[] {
  const texts = content.kind === "exercise" ? [content.task, ...content.hints] : [];
  return [content.page, ...(texts.join().match(/(?<=\]\()[\w-]+\.html/g) ?? [])];
}

function linksOf({ examples, listings, breaks }: Lessons, tasks: Exercise[]) {
  const byKernel = (shown: Example[]) =>
    Object.fromEntries(shown.map(({ launch, name }) => [launch.kernel, name]));
  return {
    pages: [...new Set([...examples, ...tasks].flatMap(pagesOf))],
    exercises: tasks.map(({ name }) => name),
    listings: Object.fromEntries([...listings].map(([key, shown]) => [key, byKernel(shown)])),
    breakages: Object.fromEntries(
      breaks.map(({ edit, example, number }) => [edit.fence, `${example.name}/break/${number}`]),
    ),
  };
}

async function build(out: string): Promise<void> {
  const found = await lessons();
  const tasks = await exercises();
  const contents = [...found.examples, ...tasks];

  const folder = join(out, "playground");
  const write = (file: string, name: string, value: unknown) => {
    writeFileSync(join(folder, file), asScript(name, encode(value)));
  };
  mkdirSync(join(folder, "content"), { recursive: true });
  write("index.js", "index", indexOf(contents));
  for (const content of contents) {
    write(`content/${content.name}.js`, content.name, content);
  }
  mkdirSync(join(folder, "projects"), { recursive: true });
  for (const name of projectNames) {
    write(`projects/${name}.js`, name, await programsOf(name));
  }
  writeFileSync(join(folder, "links.json"), JSON.stringify(linksOf(found, tasks)));
  await bundle(out);
}

const [out, ...rest] = process.argv.slice(2);
if (out === undefined || rest.length > 0) {
  console.error("Usage: npx tsx tools/playground/builder/main.ts OUT");
  process.exit(2);
}
try {
  await build(out);
} catch (error) {
  if (!(error instanceof Unavailable)) {
    throw error;
  }
  console.error(error.message);
  process.exitCode = 77;
}
