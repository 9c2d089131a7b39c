// The reader's own kernels. Each has a title, an address and a history of its own.
import type { Draft } from "./draft";
import type { Store } from "./store";

/** The first kernel's name. Each later one is `own/ID`. */
export const ownName = "own";
export const ownTitle = "Your own kernel";
export const longestTitle = 80;

export function isOwn(name: string): boolean {
  return /^own(\/[a-z\d]{1,20})?$/.test(name);
}

/** By title. `open` is among them even if nothing has been saved for it. */
export function kernelsIn(store: Store, open = ""): { name: string; title: string }[] {
  return [...new Set([...store.names(), open])]
    .filter(isOwn)
    .map((name) => ({ name, title: store.read(name).title ?? ownTitle }))
    .sort((a, b) => a.title.localeCompare(b.title, undefined, { numeric: true }));
}

/** Gives its name. That is random, so that two tabs never choose the same. */
export function addKernel(store: Store, wanted: string, draft?: Draft): string {
  const taken = kernelsIn(store).map(({ title }) => title);
  let title = wanted;
  for (let number = 2; taken.includes(title); ++number) {
    title = `${wanted} ${number}`;
  }
  const name = `${ownName}/${Math.floor(Math.random() * 36 ** 8).toString(36)}`;
  store.update(name, { title, draft });
  return name;
}
