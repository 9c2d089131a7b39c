// The drafts that were replaced, as a list to read and to choose from.
import { button, html } from "../../inspect/viewer/dom";
import { note } from "../../inspect/views/controls";
import { joined } from "../../simulator/base/source";
import { typedIn } from "../own/form";
import { sidesOfImage } from "../own/image";
import type { Desk } from "./desk";
import { openDialog } from "./dialog";
import type { Draft } from "./draft";
import { type Kept, keptDrafts } from "./store";

const longestText = 20_000;
const longestField = 60;

function start(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\s\S*$/, "")} …` : text;
}

function draftView({ files, options, setup }: Draft): HTMLElement[] {
  const fields = [...(options ? [["Build options", options] as const] : []), ...typedIn(setup)];
  const launch = fields.map(([field, text]) => {
    const sides = sidesOfImage(text)?.join(" by ");
    return `${field}: ${sides ? `your picture, ${sides} pixels` : start(text, longestField)}`;
  });
  const text = files.length > 0 ? start(joined(files), longestText) : "The text is unchanged.";
  return [html("pre", { tabindex: 0 }, text), note(launch.join("; "))];
}

export function openHistory(desk: Desk): void {
  const list = html("ul", { class: "list" });
  const about =
    `These texts were replaced. The newest is first, and the last ${keptDrafts} are kept. ` +
    "When you restore one, your present text joins them.";
  const title = html("h2", {}, "History");
  const dialog = openDialog("history", "History", [title], note(about), list);

  function keptView({ draft, time }: Kept): HTMLElement {
    const when = time ? new Date(time).toLocaleString() : "From an earlier release";
    const restore = button("Restore", () => {
      dialog.close();
      desk.replace(draft);
    });
    const forget = button("Delete", () => {
      if (confirm("Delete this text from the history? That cannot be undone.")) {
        desk.forget(draft);
        show();
      }
    });
    const row = html("div", { class: "row" }, html("b", {}, when), restore, forget);
    return html("li", {}, row, ...draftView(draft));
  }
  function show() {
    const items = desk.saved.earlier.map(keptView);
    list.replaceChildren(...(items.length > 0 ? items : [html("li", {}, "There are none.")]));
  }
  show();
}
