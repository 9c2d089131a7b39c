// The kernels that a report is about.
import type { Profile } from "../analysis/profile";
import type { SourceFile } from "../base/source";
import type { Fault } from "../engine/events";
import type { Replay } from "./replay";
import { baseName, lineAt, linesOf } from "./rows";
import { placed } from "./source-map";

/** All launches of one kernel of one program. Programs of equal text and options are one. */
export interface KernelRecord {
  /** The program's text, then each file that it includes. A line counts through all of them. */
  files: SourceFile[];
  /** The sum over its launches. A block that it enqueues has a record of its own. */
  profile: Profile;
  /** The first of each kind. */
  faults: Fault[];
  /** Of the range of the first launch that had a fault. */
  dimensions: number;
  /** One of its launches, if launches are kept and one was small enough. */
  replay?: Replay;
}

export interface Kernel extends KernelRecord {
  /** Its name, and what tells it from another kernel of that name. */
  title: string;
}

/** The compiler calls the blocks of a function `__f_block_invoke`, `__f_block_invoke_2`, ... */
function nameOf({ kernel }: Profile): string {
  const [, owner, number] = /^__(\w+)_block_invoke(?:_(\d+))?$/.exec(kernel) ?? [];
  return owner === undefined ? kernel : `${owner}'s block ${number ?? ""}`.trimEnd();
}

/** Where titles are the same, adds to each what `more` gives for it and its rank among them. */
function tellApart(kernels: Kernel[], more: (kernel: Kernel, rank: number) => string): Kernel[] {
  return kernels.map((kernel) => {
    const same = kernels.filter(({ title }) => title === kernel.title);
    const addition = same.length > 1 ? more(kernel, same.indexOf(kernel) + 1) : "";
    return { ...kernel, title: kernel.title + addition };
  });
}

/** Gives each record a title, and the files among `known` that its program was made from. */
export function kernelsOf(records: KernelRecord[], known: SourceFile[]): Kernel[] {
  const named = records.map((record) => {
    return { ...record, files: placed(record.files, known), title: nameOf(record.profile) };
  });
  const withFiles = tellApart(
    named,
    ({ files, profile }) => ` (${baseName(lineAt(linesOf(files), profile.place.line).file)})`,
  );
  return tellApart(withFiles, (_, rank) => ` #${rank}`);
}
