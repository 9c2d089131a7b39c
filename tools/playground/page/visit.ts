// What the page knows of this entry in the browser's history. That outlasts a reload and the Back
// button, but following a link makes a new entry.
import { html } from "../../inspect/viewer/dom";

interface Visit {
  /** The place in the book whose link led here. */
  from?: string;
  wasOpened?: boolean;
}

/** By subject, so that the way back is still known after a press on "Break it". */
const origins = new Map<string, string>();

function visit(): Visit {
  const state: unknown = history.state;
  return typeof state === "object" ? { ...state } : {};
}

/** A link in the book ends in `?from=PAGE/ANCHOR`. This takes that out of the address. */
export function takeOrigin(): void {
  const [, hash, page, anchor] = /^([^?]*)\?from=([\w-]+)\/([\w-]+)$/.exec(location.hash) ?? [];
  if (hash && page && anchor) {
    history.replaceState({ from: `${page}.html#${anchor}` }, "", hash);
  }
}

/** A link to the place that the reader came from, or else to `page`. */
export function wayBack(name: string, page: string, label: string): HTMLElement {
  const from = visit().from ?? origins.get(name);
  if (from) {
    origins.set(name, from);
    history.replaceState({ ...visit(), from }, "");
  }
  return html("a", { id: "back", href: from ?? page }, `← ${label}`);
}

/** True once for each entry. */
export function isFirstOpening(): boolean {
  const { wasOpened } = visit();
  history.replaceState({ ...visit(), wasOpened: true }, "");
  return !wasOpened;
}
