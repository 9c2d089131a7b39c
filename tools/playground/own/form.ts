// What the reader has typed about a launch. It is saved and shared, so it must stay readable.
// An empty text, or the fill "suggested", means that the suggestion holds.
import * as z from "zod/mini";
import { fills } from "./contents";

/** In characters. */
export const mostTyped = { field: 1000, list: 500_000 };

const field = z.string().check(z.maxLength(mostTyped.field));

const entrySchema = z.object({
  name: z.string(),
  type: z.string(),
  /** Of a buffer or a local array, in elements. */
  length: field,
  fill: z.enum(["suggested", ...fills]),
  /** A value, or what a buffer's fill needs: its constant, its numbers or its seed. */
  text: z.string().check(z.maxLength(mostTyped.list)),
});

const formSchema = z.object({
  kernel: z.string(),
  global: field,
  group: field,
  entries: z.array(entrySchema),
});

/** A form for each kernel of the program, and the name of the one to run. */
export const setupSchema = z.object({ kernel: z.string(), forms: z.array(formSchema) });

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
