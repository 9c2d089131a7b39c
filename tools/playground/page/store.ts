// The reader's work, in the browser's storage. Each item has a key of its own, so that two tabs
// on different items never write over each other.
//
// Every later release must read every version. What this one cannot read, it never writes over.
import * as z from "zod/mini";
import { type Draft, draftSchema, fromVersion1, same } from "./draft";

const version = 2;
const prefix = "opencl-steps/playground/";
export const keptDrafts = 50;

/** `time` is when it was replaced, in milliseconds since 1970. Version 1 did not say. */
const keptSchema = z.object({ draft: draftSchema, time: z.optional(z.number()) });

const savedSchema = z.object({
  version: z.literal(version),
  /** What the reader calls a kernel of their own. */
  title: z.optional(z.string()),
  draft: z.optional(draftSchema),
  /** The history: drafts that were replaced, the newest first. */
  earlier: z.array(keptSchema),
  /** How many the reader has asked for. */
  hints: z.int().check(z.nonnegative()),
  solved: z.boolean(),
});

const version1Schema = z.extend(savedSchema, {
  version: z.literal(1),
  earlier: z.array(draftSchema),
});

export type Kept = z.infer<typeof keptSchema>;
export type Saved = z.infer<typeof savedSchema>;
export type Hindrance = "blocked" | "full" | "later" | "damaged";
type Used = "getItem" | "setItem" | "removeItem" | "key" | "length";

const nothing: Saved = { version, earlier: [], hints: 0, solved: false };

/** The history, with `draft` at its start. */
export function keeping(draft: Draft, earlier: Kept[]): Kept[] {
  const others = earlier.filter((each) => !same(each.draft, draft));
  return [{ draft, time: Date.now() }, ...others].slice(0, keptDrafts);
}

function migrated({ draft, earlier, ...rest }: z.infer<typeof version1Schema>): Saved {
  const kept = earlier.map((each) => ({ draft: fromVersion1(each) }));
  return { ...rest, version, draft: draft && fromVersion1(draft), earlier: kept };
}

/** The drafts of an item, the newest first. */
function draftsOf(saved: Saved | Hindrance): Draft[] {
  return typeof saved === "string"
    ? []
    : [...(saved.draft ? [saved.draft] : []), ...saved.earlier.map(({ draft }) => draft)];
}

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
  const old = version1Schema.safeParse(value).data;
  return old ? migrated(old) : (savedSchema.safeParse(value).data ?? "damaged");
}

export class Store {
  /** What could not be written lasts as long as the page does. `over` is what storage held. */
  private readonly unsaved = new Map<string, { saved: Saved; why: Hindrance; over: Draft[] }>();

  /** Even to name `localStorage` can throw, so it comes from a function. */
  constructor(private readonly storage: () => Pick<Storage, Used>) {}

  /** Of all items, saved or not. */
  names(): string[] {
    let keys: string[] = [];
    try {
      const storage = this.storage();
      keys = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "");
    } catch {
      // Storage is blocked, so only this page's items exist.
    }
    const stored = keys.filter((key) => key.startsWith(prefix));
    return [...new Set([...stored.map((key) => key.slice(prefix.length)), ...this.unsaved.keys()])];
  }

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
    return [...this.unsaved.values()].some(({ saved }) => draftsOf(saved).length > 0);
  }

  /** Changes only the given parts, since another tab may have changed the others. */
  update(name: string, changes: Partial<Saved>): void {
    const saved = { ...this.read(name), ...changes };
    const stored = this.stored(name);
    const [over, held] = [this.unsaved.get(name)?.over, draftsOf(stored)];
    // While this tab could not save, another one may have.
    for (const draft of held.filter((each) => over?.every((old) => !same(old, each))).reverse()) {
      saved.earlier = keeping(draft, saved.earlier);
    }
    const why = typeof stored === "string" ? stored : this.write(name, JSON.stringify(saved));
    if (why) {
      this.unsaved.set(name, { saved, why, over: held });
    } else {
      this.unsaved.delete(name);
    }
  }

  /** The room that this frees goes to what could not be saved. */
  remove(name: string): void {
    this.unsaved.delete(name);
    if (this.stored(name) !== "blocked") {
      this.storage().removeItem(prefix + name);
    }
    for (const other of [...this.unsaved.keys()]) {
      this.update(other, {});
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
