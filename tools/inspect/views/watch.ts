// Watching one work-group: from barrier to barrier, or one of its work-items line by line.
import type { SourceFile } from "../../simulator/base/source";
import type { Item } from "../../simulator/engine/events";
import type { Launch } from "../../simulator/engine/launch";
import { button, html } from "../viewer/dom";
import type { Choice, Recording } from "../watch/recording";
import { idOf, indexOf, Words } from "../watch/words";
import { note, row, wholeNumber } from "./controls";
import { linesView } from "./lines";
import { phasesView, type Position, type Scene } from "./phases";

const modes = [
  { label: "Barrier to barrier", view: phasesView },
  { label: "Line by line", view: linesView },
];

/** A field for each dimension of `id`, which it edits in place. */
function idFields(label: string, id: number[], sizes: number[], changed: () => void) {
  const inputs = sizes.map((size, dimension) => {
    const input = wholeNumber(id[dimension] ?? 0, 0, size - 1, (value) => {
      id[dimension] = value;
      changed();
    });
    input.setAttribute(
      "aria-label",
      sizes.length > 1 ? `${label} ${"xyz".charAt(dimension)}` : label,
    );
    return input;
  });
  const title = html("span", {}, `${label} (of ${sizes.join(" × ")})`);
  return html("div", { class: "field id" }, title, html("div", {}, ...inputs));
}

/** Where the work-item meets its fault on `line`, or else where it first comes to that line. */
function stepAt({ steps }: Recording, line: number): number {
  const faulty = steps.findIndex((step) => step.line === line && step.isFaulty);
  return faulty >= 0 ? faulty : Math.max(0, steps.findIndex((step) => step.line === line));
}

/**
 * `showLine` gets a line of the joined files, or 0 for none. It starts with the work-item `first`.
 * With `firstLine` it starts line by line, at that line if the work-item comes to it.
 */
export function watchView(
  launch: Launch,
  files: SourceFile[],
  request: (choice: Choice) => Promise<Recording>,
  showLine: (line: number) => void,
  first?: Pick<Item, "group" | "local">,
  firstLine?: number,
): HTMLElement {
  const groups = launch.global.map((size, i) => Math.ceil(size / (launch.group[i] ?? 1)));
  const [groupId, localId] = [[...(first?.group ?? [])], [...(first?.local ?? [])]];
  const words = new Words(files, launch.group);
  const position: Position = { phase: 0, step: 0, elements: new Map(), types: new Map() };
  const body = html("div", {}, note("Recording…"));
  let scene: Scene | undefined;
  let mode = modes[firstLine === undefined ? 0 : 1];
  const globalId = html("span", { class: "note" });
  let [isBusy, isStale] = [false, false];

  function show() {
    tabs.forEach((tab, i) => {
      tab.setAttribute("aria-pressed", String(modes[i] === mode));
    });
    if (scene && mode) {
      const stopped = "A fault stopped the launch before this group began. Choose another group.";
      body.replaceChildren(scene.recording.phases.length > 0 ? mode.view(scene) : note(stopped));
    }
  }

  /** Asks for one recording at a time, and then for the latest choice if that has changed. */
  async function load() {
    isStale = isBusy;
    if (isBusy) {
      return;
    }
    isBusy = true;
    body.setAttribute("aria-busy", "true");
    const item = indexOf(localId, launch.group);
    const ids = launch.group.map(
      (size, i) => (launch.offset?.[i] ?? 0) + (groupId[i] ?? 0) * size + (localId[i] ?? 0),
    );
    globalId.textContent = `Global id ${ids.length > 1 ? `(${ids.join(", ")})` : ids.join()}`;
    try {
      const recording = await request({ group: idOf(indexOf(groupId, groups), groups), item });
      position.step = firstLine ? stepAt(recording, firstLine) : position.step;
      firstLine = 0;
      scene = { recording, words, group: launch.group, item, position, showLine };
      show();
    } catch (error) {
      scene = undefined;
      const message = error instanceof Error ? error.message : String(error);
      body.replaceChildren(html("p", { class: "problem", role: "alert" }, message));
    }
    isBusy = false;
    body.removeAttribute("aria-busy");
    loadIfStale();
  }

  function loadIfStale() {
    if (isStale) {
      void load();
    }
  }

  const tabs = modes.map((other) =>
    button(other.label, () => {
      mode = other;
      show();
    }),
  );
  show();
  void load();
  return html(
    "div",
    { class: "view watch" },
    row(
      idFields("Group", groupId, groups, () => void load()),
      idFields("Work-item", localId, launch.group, () => void load()),
      globalId,
      html("div", { class: "modes", role: "group", "aria-label": "How to step" }, ...tabs),
    ),
    body,
  );
}
