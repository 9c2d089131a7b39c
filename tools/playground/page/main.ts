// The playground's page. It opens whatever its address names.
import { button, html } from "../../inspect/viewer/dom";
import { subjectAt } from "./addresses";
import { openChooser } from "./chooser";
import { Store } from "./store";
import { messageOf } from "./trouble";
import { takeOrigin } from "./visit";
import { openWorkbench } from "./workbench";

const store = new Store(() => localStorage);
const root = document.querySelector("main") ?? document.body;
let visit = new AbortController();

const choose = () => void openChooser(store);

function failureView(error: unknown): HTMLElement {
  return html(
    "section",
    { class: "failure" },
    html("h1", { tabindex: -1 }, "This cannot be opened"),
    html("p", { role: "alert" }, messageOf(error)),
    html(
      "div",
      { class: "row" },
      button("Choose something else", choose, { class: "primary" }),
      button("Try again", () => void open()),
    ),
  );
}

async function open(): Promise<void> {
  takeOrigin();
  visit.abort();
  const { signal } = (visit = new AbortController());
  root.replaceChildren(html("p", { class: "failure note", role: "status" }, "Loading…"));
  try {
    const subject = await subjectAt(location.hash, signal);
    signal.throwIfAborted();
    openWorkbench(root, subject, store, signal);
  } catch (error) {
    if (!signal.aborted) {
      document.title = "Playground · OpenCL Steps";
      root.replaceChildren(failureView(error));
    }
  }
}

document.getElementById("choose")?.addEventListener("click", choose);
addEventListener("hashchange", () => {
  document.querySelector("dialog")?.close();
  void open().then(() => root.querySelector("h1")?.focus({ preventScroll: true }));
});
addEventListener("beforeunload", (event) => {
  if (store.hasUnsavedText()) {
    event.preventDefault();
  }
});
void open();
