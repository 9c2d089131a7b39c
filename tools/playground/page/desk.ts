// The draft that is open, and its way to and from storage. Nothing replaces a draft unkept.
import { type Draft, applied, changesOf, same } from "./draft";
import type { Saved, Store } from "./store";

const keptDrafts = 20;

/** "typed" came from the page's controls; after "replaced" they must show the draft anew. */
export type Change = "typed" | "replaced" | "progress";

export class Desk {
  draft: Draft;
  /** The stored draft, as this tab last saw it. */
  private seen: Draft | undefined;
  private readonly listeners: ((change: Change) => void)[] = [];

  /** `given` are other drafts that the book supplies, which are not worth keeping. */
  constructor(
    readonly store: Store,
    readonly name: string,
    readonly start: Draft,
    private readonly given: Draft[] = [],
  ) {
    this.seen = this.saved.draft;
    this.draft = applied(start, this.seen);
    if (this.seen && this.seen.files.some((file) => !this.has(file.path))) {
      this.update({ earlier: this.keeping(this.seen) }); // A later release has renamed a file.
    }
  }

  get saved(): Saved {
    return this.store.read(this.name);
  }

  get isEdited(): boolean {
    return !same(this.draft, this.start);
  }

  /** The newest of the kept drafts that would change something. */
  get restorable(): Draft | undefined {
    return this.saved.earlier.find((each) => {
      const draft = applied(this.start, each);
      return !same(draft, this.draft) && !same(draft, this.start);
    });
  }

  listen(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  update(changes: Partial<Saved>, change: Change = "progress"): void {
    this.store.update(this.name, changes);
    this.tell(change);
  }

  edit(changes: Partial<Draft>): void {
    this.save({ ...this.draft, ...changes }, "typed");
  }

  replace(draft: Draft): void {
    if (this.isOwnWork()) {
      this.update({ earlier: this.keeping(changesOf(this.start, this.draft)) });
    }
    this.save(applied(this.start, draft), "replaced");
  }

  /** The present draft goes to the end of the line, so that each kept one comes in its turn. */
  restore(): void {
    const wanted = this.restorable;
    if (wanted) {
      const present = this.isOwnWork() ? [changesOf(this.start, this.draft)] : [];
      const others = this.saved.earlier.filter((e) => !same(e, wanted) && !same(e, present[0]));
      this.update({ earlier: [...others, ...present] });
      this.save(applied(this.start, wanted), "replaced");
    }
  }

  /** Takes over what another tab has saved. */
  refresh(): void {
    const isNew = !same(this.saved.draft, this.seen);
    this.seen = this.saved.draft;
    this.draft = isNew ? applied(this.start, this.seen) : this.draft;
    this.tell(isNew ? "replaced" : "progress");
  }

  private has(path: string): boolean {
    return this.start.files.some((file) => file.path === path);
  }

  private isOwnWork(): boolean {
    return this.isEdited && !this.given.some((each) => same(each, this.draft));
  }

  private keeping(draft: Draft): Draft[] {
    const others = this.saved.earlier.filter((each) => !same(each, draft));
    return [draft, ...others].slice(0, keptDrafts);
  }

  private save(draft: Draft, change: Change): void {
    const stored = this.saved.draft;
    // A tab that the browser had put to sleep has missed what another one wrote.
    const earlier = stored && !same(stored, this.seen) ? this.keeping(stored) : this.saved.earlier;
    this.draft = draft;
    this.seen = this.isEdited ? changesOf(this.start, draft) : undefined;
    this.update({ draft: this.seen, earlier }, change);
  }

  private tell(change: Change): void {
    for (const listener of this.listeners) {
      listener(change);
    }
  }
}
