// Which launch shows a piece of a file at work. A program's files hold more than one kernel uses.
import { joined, locate } from "../../simulator/base/source";
import { keyOf } from "../../simulator/compiler/key";
import { parse } from "../../simulator/ir/parse";
import type { Example } from "../content/formats";

/** Lines of one file under kernels/, counted from 1, with both ends included. */
export interface Span {
  path: string;
  first: number;
  last: number;
}

const known = new WeakMap<Example, { path: string; line: number }[]>();

/** Where the code of the kernel lies, and of each function that it may call. */
function placesOf(example: Example): { path: string; line: number }[] {
  const ir = example.compiled[keyOf(joined(example.files), example.options)];
  if (ir === undefined) {
    throw new Error(`Clang cannot compile ${example.shown}.`);
  }
  const { routines } = parse(ir);
  const reached = new Set([example.launch.kernel]);
  const lines = new Set<number>();
  for (const name of reached) {
    const blocks = routines.get(name)?.blocks ?? [];
    for (const { place, callee } of blocks.flatMap((block) => block.instructions)) {
      lines.add(place.line);
      reached.add(callee ?? name);
    }
  }
  lines.delete(0);
  return [...lines]
    .map((line) => locate(example.files, line))
    .map(({ file, line }) => ({ path: file.path, line }));
}

function reaches(example: Example, { path, first, last }: Span): boolean {
  if (!example.files.some((file) => file.path === path)) {
    return false;
  }
  const places = known.get(example) ?? placesOf(example);
  known.set(example, places);
  return places.some((place) => place.path === path && place.line >= first && place.line <= last);
}

/** The first that has code in the span. For types and macros, the first with code in that file. */
export function firstToReach(launches: Example[], span: Span): Example | undefined {
  return (
    launches.find((launch) => reaches(launch, span)) ??
    launches.find((launch) => reaches(launch, { ...span, first: 1, last: Infinity }))
  );
}
