// All that a reader can change in one exercise, example or kernel. Storage and links hold these.
import * as z from "zod/mini";
import type { SourceFile } from "../../simulator/base/source";
import { setupSchema } from "../own/setup";

export const longestOptions = 1000;

export const draftSchema = z.object({
  files: z.array(z.object({ path: z.string(), text: z.string() })),
  /** These two only for the reader's own kernel. */
  options: z.optional(z.string().check(z.maxLength(longestOptions))),
  setup: z.optional(setupSchema),
});

export type Draft = z.infer<typeof draftSchema>;

/** As the checker reads a file: with no byte-order mark, and no carriage returns. */
export function plain(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r", "");
}

function sortedKeys(_: string, value: unknown): unknown {
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

export function same(a: Draft | undefined, b: Draft | undefined): boolean {
  return JSON.stringify(a, sortedKeys) === JSON.stringify(b, sortedKeys);
}

/** `start`, with those of its files that `changes` has too, and with the rest of `changes`. */
export function applied(start: Draft, changes: Draft | undefined): Draft {
  const changed = ({ path, text }: SourceFile) => ({
    path,
    text: plain(changes?.files.find((file) => file.path === path)?.text ?? text),
  });
  return { ...start, ...changes, files: start.files.map(changed) };
}

/** Leaves out the unedited files, so that those follow later releases of the book. */
export function changesOf(start: Draft, draft: Draft): Draft {
  const isEdited = ({ path, text }: SourceFile) =>
    text !== start.files.find((file) => file.path === path)?.text;
  return { ...draft, files: draft.files.filter(isEdited) };
}
