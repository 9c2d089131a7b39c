// The list of the reader's own kernels, with New, rename and delete.
import { button, html } from "../../inspect/viewer/dom";
import type { Desk } from "./desk";
import { openDialog } from "./dialog";
import { addKernel, kernelsIn, longestTitle, ownName } from "./kernels";

function newButton({ store }: Desk): HTMLElement {
  return button("New kernel", () => {
    location.hash = addKernel(store, "New kernel");
  });
}

function openKernels(desk: Desk): void {
  const { store } = desk;
  const list = html("ul", { class: "list" });
  const top = [html("h2", {}, "My kernels"), newButton(desk)];
  const about = html("p", { class: "note" }, "To rename a kernel, type over its name.");
  const dialog = openDialog("kernels", "My kernels", top, about, list);

  function kernelView({ name, title }: { name: string; title: string }): HTMLElement {
    const field = html("input", { value: title, maxlength: longestTitle, "aria-label": "Name" });
    field.addEventListener("input", () => {
      store.update(name, { title: field.value.trim() || title });
      desk.refresh();
    });
    const remove = button("Delete", () => {
      if (confirm(`Delete “${field.value}” and its history? That cannot be undone.`)) {
        store.remove(name);
        desk.refresh();
        show();
        if (name === desk.name) {
          dialog.close();
          location.hash = kernelsIn(store)[0]?.name ?? ownName;
        }
      }
    });
    const current = String(name === desk.name);
    const open = html("a", { class: "button", href: `#${name}`, "aria-current": current }, "Open");
    return html("li", { class: "row" }, field, open, remove);
  }
  function show() {
    list.replaceChildren(...kernelsIn(store, desk.name).map(kernelView));
  }
  show();
}

export function kernelButtons(desk: Desk): HTMLElement[] {
  const all = button("My kernels", () => {
    openKernels(desk);
  });
  return [all, newButton(desk)];
}
