// All that the playground offers. The book's builder and the tests take it from here.
import type { Example, Exercise } from "../content/formats";
import { type Lessons, readLessons } from "./examples";
import { exerciseFolders, exerciseIn } from "./exercises";
import { kernelFiles, launchesOf } from "./launches";

/** Every kernel exercise. */
export async function exercises(): Promise<Exercise[]> {
  const all: Exercise[] = [];
  for (const folder of exerciseFolders()) {
    all.push(await exerciseIn(folder));
  }
  return all;
}

/** One launch of each kernel in OpenCL C 1.2 that needs no images. */
export async function recordedLaunches(): Promise<Example[]> {
  const files = kernelFiles();
  const all: Example[] = [];
  for (const file of files) {
    all.push(...(await launchesOf(file, files)));
  }
  return all;
}

/** The examples, and the listings and edits of the lessons that lead to them. */
export async function lessons(): Promise<Lessons> {
  return readLessons(await recordedLaunches());
}

export async function examples(): Promise<Example[]> {
  return (await lessons()).examples;
}
