// All that the playground offers. The book's builder and the tests take it from here.
import type { Example, Exercise } from "../content/formats";
import { exerciseFolders, exerciseIn } from "./exercises";
import { kernelFiles, launchesOf } from "./launches";

/** Every kernel exercise without device enqueue. */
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

export function examples(): Promise<Example[]> {
  return recordedLaunches();
}
