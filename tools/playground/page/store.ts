// The reader's work, in the browser's storage. Each item has a key of its own, so that two tabs
// on different items never write over each other.
//
// Every later release must read version 1. What this release cannot read, it never writes over.
import * as z from "zod/mini";
import { draftSchema } from "./draft";

const version = 1;
const prefix = "opencl-steps/playground/";

const savedSchema = z.object({
  version: z.literal(version),
  draft: z.optional(draftSchema),
  /** Drafts that Reset, a solution or a link has replaced, the newest first. */
  earlier: z.array(draftSchema),
  /** How many the reader has asked for. */
  hints: z.int().check(z.nonnegative()),
  solved: z.boolean(),
});

export type Saved = z.infer<typeof savedSchema>;
export type Hindrance = "blocked" | "full" | "later" | "damaged";

const nothing: Saved = { version, earlier: [], hints: 0, solved: false };

function parsed(text: string): Saved | Hindrance {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return "damaged";
  }
  if (z.object({ version: z.number().check(z.gt(version)) }).safeParse(value).success) {
    return "later";
  }
  return savedSchema.safeParse(value).data ?? "damaged";
}

export class Store {
  /** What could not be written lasts as long as the page does. */
  private readonly unsaved = new Map<string, { saved: Saved; why: Hindrance }>();

  /** Even to name `localStorage` can throw, so it comes from a function. */
  constructor(
    private readonly storage: () => Pick<Storage, "getItem" | "setItem" | "removeItem">,
  ) {}

  read(name: string): Saved {
    const stored = this.unsaved.get(name)?.saved ?? this.stored(name);
    return typeof stored === "string" ? nothing : stored;
  }

  /** Why this item is not being saved. */
  hindrance(name: string): Hindrance | undefined {
    const stored = this.stored(name);
    return typeof stored === "string" ? stored : this.unsaved.get(name)?.why;
  }

  hasUnsavedText(): boolean {
    return [...this.unsaved.values()].some(({ saved }) => saved.draft !== undefined);
  }

  /** Changes only the given parts, since another tab may have changed the others. */
  update(name: string, changes: Partial<Saved>): void {
    const saved = { ...this.read(name), ...changes };
    const stored = this.stored(name);
    const why = typeof stored === "string" ? stored : this.write(name, JSON.stringify(saved));
    if (why) {
      this.unsaved.set(name, { saved, why });
    } else {
      this.unsaved.delete(name);
    }
  }

  /** Moves damaged data to another key, so that the item can be saved again. */
  setAside(name: string): void {
    const text = this.storage().getItem(prefix + name) ?? "";
    if (this.stored(name) === "damaged" && !this.write(`damaged/${Date.now()}/${name}`, text)) {
      this.storage().removeItem(prefix + name);
      this.update(name, {});
    }
  }

  private stored(name: string): Saved | Hindrance {
    try {
      const text = this.storage().getItem(prefix + name);
      return text === null ? nothing : parsed(text);
    } catch {
      return "blocked";
    }
  }

  private write(name: string, text: string): Hindrance | undefined {
    try {
      this.storage().setItem(prefix + name, text);
      return undefined;
    } catch (error) {
      return error instanceof Error && error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }
}
