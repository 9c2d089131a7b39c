// Gives each kernel listing of the lessons a launch, and each "Break it" its place in one.
import { basename } from "node:path";
import { type SourceFile, joined } from "../../simulator/base/source";
import type { Example } from "../content/formats";
import { type Edit, editsIn } from "./breakages";
import { read } from "./checkout";
import { spanOf } from "./excerpts";
import { exerciseFolders, solutionFile } from "./exercises";
import { kernelFiles, kernelsIn, stemOf } from "./launches";
import { addressOf, coursePages } from "./pages";
import { precompiled } from "./precompile";
import { firstToReach, type Span } from "./reach";
import { tooLargeToBreak } from "./runs";

export interface Lessons {
  examples: Example[];
  /** By what follows `listing:`, an example for each kernel that it shows. */
  listings: Map<string, Example[]>;
  /** `number` counts an example's breakages from 1. */
  breaks: { edit: Edit; example: Example; number: number }[];
}

/** The launches of the kernels that start in the span, or else one that uses it. */
function launchesFor(file: SourceFile, span: Span, launches: Example[]): Example[] {
  const shown = kernelsIn(file.text.split("\n").slice(span.first - 1, span.last).join("\n"));
  if (shown.length > 0) {
    const own = launches.filter((each) => each.shown === file.path);
    return own.filter(({ launch }) => shown.includes(launch.kernel));
  }
  const user = firstToReach(launches, span);
  return user ? [user] : [];
}

/** The launch, opened at one of its files. Readers' edits are kept under this name. */
function openedAt(launch: Example, path: string, page: string): Example {
  const isHelper = path !== launch.shown;
  return {
    ...launch,
    name: isHelper ? `${launch.name}-${stemOf(path)}` : launch.name,
    title: isHelper ? `${basename(path)}, in ${launch.title}` : launch.title,
    page: addressOf(page),
    shown: path,
    breakages: [],
    compiled: { ...launch.compiled },
  };
}

async function addBreakage(example: Example, edit: Edit): Promise<number> {
  const files = example.files.map((file) => (file.path === edit.file.path ? edit.file : file));
  Object.assign(example.compiled, await precompiled([joined(files)], example.options));
  return example.breakages.push({ title: edit.title, files });
}

/** What needs images or more than OpenCL 1.2 has no launch, and so gets no example. */
export async function readLessons(launches: Example[]): Promise<Lessons> {
  const files = kernelFiles();
  const solutions = exerciseFolders().map(solutionFile);
  const lessons: Lessons = { examples: [], listings: new Map(), breaks: [] };
  const keep = (example: Example): Example => {
    const earlier = lessons.examples.find(({ name }) => name === example.name);
    lessons.examples.push(...(earlier ? [] : [example]));
    return earlier ?? example;
  };

  for (const page of coursePages()) {
    const markdown = read(page);
    const listed: Example[] = [];
    const listings = markdown.matchAll(/^<!-- listing: (kernels\/\S*\.cl\b.*) -->$/gm);
    for (const [, listing = ""] of listings) {
      const [path = "", excerpt] = listing.split(" ");
      const file = files.find((each) => `kernels/${each.path}` === path);
      if (!file) {
        throw new Error(`${page} lists ${listing}, which does not exist.`);
      }
      const span = spanOf({ ...file, text: read(path) }, excerpt);
      const found = launchesFor(file, span, launches);
      listed.push(...found);
      const examples = found.map((launch) => keep(openedAt(launch, file.path, page)));
      // A link from a part of a stage's kernel would give the rest of the answer away.
      if (!solutions.includes(path)) {
        lessons.listings.set(listing, examples);
      }
    }
    for (const edit of await editsIn(markdown, files)) {
      const launch = firstToReach([...listed, ...launches], edit.span);
      if (launch && !tooLargeToBreak.some((text) => edit.fence.includes(text))) {
        const example = keep(openedAt(launch, edit.file.path, page));
        lessons.breaks.push({ edit, example, number: await addBreakage(example, edit) });
      }
    }
  }
  return lessons;
}
