// The draft that is open, and its way to and from storage. Nothing replaces a draft unkept.
import { type Draft, applied, changesOf, loses, same } from "./draft";
import { type Saved, type Store, keeping } from "./store";

/** "typed" came from the page's controls; after "replaced" they must show the draft anew. */
export type Change = "typed" | "replaced" | "progress";

export class Desk {
  draft: Draft;
  /** The stored draft, as this tab last saw it. */
  private seen: Draft | undefined;
  private readonly listeners: ((change: Change) => void)[] = [];

  constructor(
    readonly store: Store,
    readonly name: string,
    readonly start: Draft,
  ) {
    this.seen = this.saved.draft;
    this.draft = applied(start, this.seen);
    if (this.seen && this.seen.files.some((file) => !this.has(file.path))) {
      // A later release has renamed a file.
      this.update({ earlier: keeping(this.seen, this.saved.earlier) });
    }
  }

  get saved(): Saved {
    return this.store.read(this.name);
  }

  get isEdited(): boolean {
    return !same(this.draft, this.start);
  }

  listen(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  update(changes: Partial<Saved>, change: Change = "progress"): void {
    this.store.update(this.name, changes);
    this.tell(change);
  }

  /** `isNewText` is for a paste over a whole file, however little that differs. */
  edit(changes: Partial<Draft>, isNewText = false): void {
    const draft = { ...this.draft, ...changes };
    const kept = this.saved.earlier.map((each) => each.draft);
    this.save(draft, "typed", isNewText || loses(this.draft, draft, kept));
  }

  replace(draft: Draft): void {
    this.save(applied(this.start, draft), "replaced", true);
  }

  /** Takes a draft out of the history. */
  forget(draft: Draft): void {
    this.update({ earlier: this.saved.earlier.filter((each) => !same(each.draft, draft)) });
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

  /** One write holds both drafts, so a storage that fills up cannot take only the new one. */
  private save(draft: Draft, change: Change, keepsPresent: boolean): void {
    const { draft: stored, earlier: kept } = this.saved;
    // A tab that the browser had put to sleep has missed what another one wrote.
    let earlier = stored && !same(stored, this.seen) ? keeping(stored, kept) : kept;
    if (keepsPresent && this.isEdited && !same(draft, this.draft)) {
      earlier = keeping(changesOf(this.start, this.draft), earlier);
    }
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
