// What the reader has typed about a launch. It is saved and shared, so it must stay readable.
// An empty text, or the fill "suggested", means that the suggestion holds.
import * as z from "zod/mini";
import { fills } from "./contents";

/** In characters. */
export const mostTyped = { field: 1000, list: 500_000 };

const field = z.string().check(z.maxLength(mostTyped.field));
const list = z.string().check(z.maxLength(mostTyped.list));
const fillSchema = z.enum(["suggested", ...fills]);

const entrySchema = z.object({
  name: z.string(),
  type: z.string(),
  /** Of a buffer or a local array, in elements. */
  length: field,
  fill: fillSchema,
  /** A value, or what a buffer's fill needs: its constant, its numbers or its seed. */
  text: list,
  /** The texts of the fills that were chosen before. The page does not show them. */
  aside: z.optional(z.partialRecord(fillSchema, list)),
});

const formSchema = z.object({
  kernel: z.string(),
  global: field,
  group: field,
  entries: z.array(entrySchema),
});

/** A form for each kernel of the program, and the name of the one to run. */
export const setupSchema = z.object({
  kernel: z.string(),
  forms: z.array(formSchema),
  /** The numbers for a struct include one for each byte of its padding. */
  withPadding: z.optional(z.boolean()),
});

export type Entry = z.infer<typeof entrySchema>;
export type Form = z.infer<typeof formSchema>;
export type Setup = z.infer<typeof setupSchema>;

/** What the form and its messages call each field. */
export const fields = {
  global: "Global size",
  group: "Group size",
  value: (name: string) => `Value of ${name}`,
  length: (name: string) => `Length of ${name}`,
  contents: (name: string) => `Contents of ${name}`,
};

/** The fills that need something typed, and what that is. */
export const textNames: Partial<Record<Entry["fill"], string>> = {
  random: "Seed",
  constant: "Constant",
  numbers: "Numbers, with spaces or commas between",
};

/** Each fill keeps its own text, so a trip through the menu loses nothing. */
export function refill(entry: Entry, fill: Entry["fill"]): void {
  const { [fill]: text = "", ...aside } = { ...entry.aside, [entry.fill]: entry.text };
  Object.assign(entry, { fill, text, aside });
}

/** All that was typed, shown or not, each with the name of its field. */
export function typedIn(setup: Setup | undefined): (readonly [field: string, text: string])[] {
  const ofEntry = ({ name, length, text, aside }: Entry) => [
    [fields.length(name), length] as const,
    ...[text, ...Object.values(aside ?? {})].map((each) => [name, each] as const),
  ];
  const all = (setup?.forms ?? []).flatMap(({ global, group, entries }) => [
    [fields.global, global] as const,
    [fields.group, group] as const,
    ...entries.flatMap(ofEntry),
  ]);
  return all.filter(([, text]) => text !== "");
}
