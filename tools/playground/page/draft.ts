// All that a reader can change in one exercise, example or kernel. Storage and links hold these.
import * as z from "zod/mini";
import type { SourceFile } from "../../simulator/base/source";
import { setupSchema, typedIn } from "../own/form";

export const longestOptions = 1000;

export const draftSchema = z.object({
  files: z.array(z.object({ path: z.string(), text: z.string() })),
  /** These two only for the reader's own kernel. */
  options: z.optional(z.string().check(z.maxLength(longestOptions))),
  setup: z.optional(setupSchema),
});

export type Draft = z.infer<typeof draftSchema>;

/** Version 1 took a number for each byte of a struct's padding too. */
export function fromVersion1(draft: Draft): Draft {
  return draft.setup ? { ...draft, setup: { ...draft.setup, withPadding: true } } : draft;
}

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

/** How many characters of `old` lie between its first and its last difference from `text`. */
function removed(old: string, text: string): number {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) {
    start++;
  }
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) {
    end++;
  }
  return old.length - start - end;
}

function textsOf({ files, options = "", setup }: Draft): string[] {
  return [...files.map(({ text }) => text), options, ...typedIn(setup).map(([, text]) => text)];
}

/**
 * Whether one edit takes away more than a long line, or most of a text of a few words. What one of
 * the `kept` drafts holds is not lost.
 */
export function loses(old: Draft, draft: Draft, kept: Draft[]): boolean {
  const texts = textsOf(draft);
  const safe = [...texts, ...kept.flatMap(textsOf)];
  return textsOf(old).some((before) => {
    const much = Math.max(6, Math.min(100, before.length / 2));
    return !safe.includes(before) && texts.every((text) => removed(before, text) > much);
  });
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
