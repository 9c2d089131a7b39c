// One subject on the page: its words, its editor with the buttons around it, and its results.
import { button, html } from "../../inspect/viewer/dom";
import { hasImage } from "../own/image";
import { Desk } from "./desk";
import { Editor } from "./editor";
import { openHistory } from "./history";
import { Results } from "./results";
import { Runner } from "./runner";
import { download, share, storageNotice } from "./saving";
import type { Store } from "./store";
import type { Subject } from "./subject";
import { isFirstOpening } from "./visit";

function toolbar(subject: Subject, desk: Desk, editor: Editor, runner: Runner): HTMLElement[] {
  const said = html("div", { id: "said", class: "notice", role: "status" });
  const say = (...words: (Node | string)[]) => {
    said.replaceChildren(...words);
  };
  const reset = button("Reset", () => {
    desk.replace(subject.start);
    earlier.focus();
  });
  const earlier = button("History", () => {
    openHistory(desk);
  });
  const save = button("Download", () => {
    download(desk.draft.files.find((file) => file.path === editor.shown));
    say(subject.advice(editor.shown));
  });
  const link = button("Share", () => {
    const draft = { files: desk.draft.files, ...subject.inPanel?.(desk.draft) };
    void share({ name: subject.name, draft }, hasImage(desk.draft.setup), say);
  });
  const update = () => {
    reset.disabled = !desk.isEdited;
    const { length } = desk.saved.earlier;
    earlier.textContent = length > 0 ? `History (${length})` : "History";
  };
  desk.listen((change) => {
    update();
    if (change !== "progress") {
      say();
    }
  });
  update();
  const running = html("div", { class: "row" }, runner.runButton, runner.stopButton, runner.status);
  const keeping = html("div", { class: "row" }, earlier, reset, save, link);
  return [html("div", { class: "toolbar" }, running, keeping), said];
}

function footnote(): HTMLElement {
  return html(
    "p",
    { class: "note footnote" },
    "Kernels run here in a simulator, so the time that one takes says nothing about a real ",
    "device. Your work stays in this browser. ",
    html("a", { href: "playground/licences.txt" }, "Licences"),
  );
}

/** Replaces what `root` holds. It works until `signal` is given. */
export function openWorkbench(root: Element, subject: Subject, store: Store, signal: AbortSignal) {
  const desk = new Desk(store, subject.savedAs, subject.start);
  if (subject.opensFresh && isFirstOpening() && desk.isEdited) {
    desk.replace(subject.start);
  }
  const editor: Editor = new Editor(desk.draft.files, subject.shown, (isNewText) => {
    desk.edit({ files: editor.files }, isNewText);
  });
  const results = new Results(subject.promise, editor.step.bind(editor), subject.isStage);
  const runner = new Runner(subject, desk, editor, results);
  desk.listen((change) => {
    if (change === "replaced") {
      editor.files = desk.draft.files;
    }
  });

  const title = html("h1", { tabindex: -1 });
  const showTitle = () => {
    title.textContent = desk.saved.title ?? subject.title;
    document.title = `${title.textContent} · Playground · OpenCL Steps`;
  };
  desk.listen(showTitle);
  showTitle();

  const keys = "Ctrl+Enter runs. Ctrl+] and Ctrl+[ indent. Tab leaves the editor.";
  results.element.prepend(subject.help?.(desk) ?? "");
  results.element.append(footnote());
  root.replaceChildren(
    html(
      "section",
      { class: "work" },
      html("p", { class: "place" }, ...subject.place),
      title,
      ...subject.brief,
      storageNotice(desk),
      ...toolbar(subject, desk, editor, runner),
      editor.element,
      html("p", { class: "note keys" }, keys),
      subject.panel?.(desk, signal) ?? "",
    ),
    results.element,
    results.shortcut,
  );

  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !isOnLink(event)) {
      event.preventDefault();
      void runner.run();
    }
  };
  addEventListener("keydown", onKey, { signal });
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, desk.refresh.bind(desk), { signal });
  }
  signal.addEventListener("abort", () => {
    runner.cancel();
    editor.destroy();
  });
  if (subject.line) {
    editor.reveal(subject.line);
  }
  if (subject.runsAtOnce && !desk.isEdited && runner.precompiled()) {
    void runner.run(false);
  }
}

/** There, Ctrl+Enter opens a new tab. */
function isOnLink(event: Event): boolean {
  return event.target instanceof HTMLAnchorElement;
}
