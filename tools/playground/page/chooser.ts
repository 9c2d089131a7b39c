// The list of everything that the playground can open, by chapter, with a filter.
import { html } from "../../inspect/viewer/dom";
import type { Entry } from "../content/formats";
import { loadIndex } from "./addresses";
import { openDialog } from "./dialog";
import type { Store } from "./store";
import { messageOf } from "./trouble";

function entryView({ kind, name, title }: Entry, store: Store): HTMLElement {
  const { solved, draft } = store.read(name);
  const state = solved ? "✓ solved" : draft ? (kind === "exercise" ? "started" : "edited") : "";
  const isOpen = location.hash.split("/break/")[0] === `#${name}`;
  const link = html(
    "a",
    { href: `#${name}`, "aria-current": String(isOpen) },
    html("span", {}, title),
    html("small", { class: solved ? "solved" : "" }, state),
  );
  return html("li", {}, link);
}

function chapterView(chapter: string, entries: Entry[], store: Store): HTMLElement {
  const column = (kind: Entry["kind"], title: string) => {
    const items = entries.filter((each) => each.kind === kind).map((e) => entryView(e, store));
    const parts = items.length > 0 ? [html("h4", {}, title), html("ul", {}, ...items)] : [];
    return html("div", {}, ...parts);
  };
  const columns = [column("exercise", "Exercises"), column("example", "Examples")];
  return html("section", {}, html("h3", {}, chapter), ...columns);
}

function listView(index: Entry[], filter: string, store: Store): HTMLElement[] {
  const words = filter.toLowerCase().split(/\s+/);
  const found = index.filter(({ kind, name, title, chapter }) =>
    words.every((word) => `${kind} ${name} ${title} ${chapter}`.toLowerCase().includes(word)),
  );
  const chapters = [...new Set(found.map((entry) => entry.chapter))].map((chapter) =>
    chapterView(chapter, found.filter((entry) => entry.chapter === chapter), store),
  );
  return chapters.length > 0 ? chapters : [html("p", { class: "note" }, "Nothing matches.")];
}

export async function openChooser(store: Store): Promise<void> {
  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  const count = html("span", { class: "note" });
  const list = html("div", { class: "list" }, html("p", { class: "note" }, "Loading…"));
  const own = html("a", { href: "#", class: "button" }, "Your own kernel");
  const row = html("div", { class: "row" }, own, count);
  openDialog("chooser", "Exercises and examples", [filter], row, list);

  try {
    const index = await loadIndex();
    const exercises = index.filter((entry) => entry.kind === "exercise");
    const solved = exercises.filter((entry) => store.read(entry.name).solved);
    count.append(`${solved.length} of ${exercises.length} exercises solved`);
    const show = () => {
      list.replaceChildren(...listView(index, filter.value, store));
    };
    filter.addEventListener("input", show);
    filter.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && filter.value !== "") {
        event.preventDefault();
        list.querySelector("a")?.click();
      }
    });
    show();
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
  } catch (error) {
    list.replaceChildren(html("p", { class: "notice warning" }, messageOf(error)));
  }
}
