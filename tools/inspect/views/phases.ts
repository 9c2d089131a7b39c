// Stepping a group from barrier to barrier, with its memory in view.
import { html } from "../viewer/dom";
import { counted } from "../viewer/words";
import { Cells } from "../watch/cells";
import { briefText, type ElementType, elementText } from "../watch/elements";
import type { Memory, Phase, Recording } from "../watch/recording";
import { elementName, type Words } from "../watch/words";
import { note } from "./controls";
import { type Cell, grid, legend, type Mark, unsetCell } from "./grid";
import { sparseLayout, wholeLayout } from "./layout";
import { typeChoice } from "./type-choice";
import { walk } from "./walk";

/** The reader's choice. It outlasts a recording, so another group opens at the same step. */
export interface Position {
  phase: number;
  step: number;
  /** By the name of a memory: its chosen element, and the type to read it as. */
  elements: Map<string, number>;
  types: Map<string, ElementType>;
}

export interface Scene {
  recording: Recording;
  words: Words;
  /** The group's size, and the work-item that is chosen. */
  group: number[];
  item: number;
  position: Position;
  showLine: (line: number) => void;
}

function cellOf(now: Cells, earlier: Cells, type: ElementType, item: number, index: number): Cell {
  const [values, accesses] = [now.at(index), now.accessesTo(index)];
  const isChanged = !now.indices && values.join() !== earlier.at(index).join();
  const marks: [Mark, boolean][] = [
    ["unset", values.every((value) => value === undefined)],
    ["written", isChanged || accesses.some(({ use }) => use !== "load")],
    ["read", accesses.some(({ use }) => use !== "store")],
    ["chosen", accesses.some((access) => access.item === item)],
  ];
  return {
    text: elementText(values, type, briefText),
    marks: marks.filter(([, holds]) => holds).map(([mark]) => mark),
  };
}

function memoryGrid(scene: Scene, memory: Memory, type: ElementType): HTMLElement[] {
  const { recording, words, position } = scene;
  const number = recording.memories.indexOf(memory);
  const now = new Cells(recording.phases[position.phase], number, type);
  const earlier = new Cells(
    memory.isLocal ? recording.phases[position.phase - 1] : undefined,
    number,
    type,
  );
  const length = Math.floor(memory.size / type.size);
  const sides = type.size === words.element(memory).size ? memory.sides : [];
  const usual = Math.max(1, Math.floor((innerWidth < 600 ? 8 : 16) / type.slots.length));
  const width = scene.group.length > 1 ? 36 : usual;
  const layout = now.indices
    ? sparseLayout(now.indices, width)
    : wholeLayout(length, sides.at(-1) ?? usual, sides.length === 2);
  const detail = html("p", { class: "detail" });

  const cell = (index: number) => cellOf(now, earlier, type, scene.item, index);
  const display = grid(memory.name, [{ title: "", cell }], layout, (index) => {
    const [value, old] = [now, earlier].map((cells) => elementText(cells.at(index), type));
    const was = old !== value && old !== "·" ? `, and was ${old ?? ""}` : "";
    const holds = value === "·" ? "has never been set" : `is ${value ?? ""}${was}`;
    const deeds = words.deeds(now.accessesTo(index));
    const isCut = recording.phases[position.phase]?.isCut;
    const unused = deeds.length === 0 && !isCut ? "No work-item used it in this step." : "";
    position.elements.set(memory.name, index);
    detail.replaceChildren(
      html("code", {}, elementName(memory.name, index, sides)),
      ` ${holds}. ${deeds.join(" ")}${unused}`,
    );
  });
  const wanted = Math.min(position.elements.get(memory.name) ?? 0, length - 1);
  display.choose(!now.indices || now.indices.includes(wanted) ? wanted : (now.indices[0] ?? 0));
  detail.setAttribute("aria-live", "polite");
  return [display.element, detail];
}

function memoryView(scene: Scene, memory: Memory): HTMLElement {
  const { types } = scene.position;
  const declared = scene.words.element(memory);
  const sides = memory.sides.length > 0 ? memory.sides : [Math.floor(memory.size / declared.size)];
  const title = `${declared.name} ${memory.name}[${sides.join("][")}]`;
  const body = html("div");
  const show = (type: ElementType) => {
    types.set(memory.name, type);
    body.replaceChildren(...memoryGrid(scene, memory, type));
  };
  const type = types.get(memory.name) ?? declared;
  show(type);
  return html(
    "section",
    { class: "memory", "aria-label": memory.name },
    html(
      "header",
      {},
      html("code", {}, memory.isLocal ? `__local ${title}` : title),
      memory.isLocal
        ? typeChoice(type, memory.size, show)
        : html("span", { class: "note" }, "Only the elements used in this step"),
    ),
    body,
  );
}

function spanOf({ words }: Scene, phase: Phase, previous?: Phase): string {
  const from = previous ? `the barrier on ${words.line(previous.line)}` : "the start";
  const ends = {
    end: "the end",
    fault: "the fault that stopped the launch",
    cut: "where the recording is cut",
  };
  const to = phase.end === "barrier" ? `the barrier on ${words.line(phase.line)}` : ends[phase.end];
  return `from ${from} to ${to === from ? "the same barrier again" : to}.`;
}

export function phasesView(scene: Scene): HTMLElement {
  const { recording, words, position } = scene;
  const { phases, memories } = recording;
  const status = html("p", { class: "status", "aria-live": "polite" });
  const body = html("div", { class: "memories" });

  const controls = walk("Step", phases.length, position.phase, (index) => {
    const phase = phases[index];
    if (!phase) {
      return;
    }
    position.phase = index;
    const views = phase.snapshots.flatMap(({ memory }) => memories[memory] ?? []);
    const span = spanOf(scene, phase, phases[index - 1]);
    status.textContent =
      phases.length === 1 && phase.end === "end"
        ? "This group meets no barrier, so here is all that it did."
        : `Step ${index + 1} of ${phases.length}: ${span}`;
    body.replaceChildren(
      phase.isCut ? note("The recording is full: not every access of this step is marked.") : "",
      views.length === 0 && !phase.isCut ? note("It used no global or local memory here.") : "",
      ...views.map((memory) => memoryView(scene, memory)),
    );
    scene.showLine(phase.line);
  });

  const meanings = legend([
    [{ text: "7", marks: ["written"] }, "written"],
    [{ text: "7", marks: ["read"] }, "read"],
    [{ text: "7", marks: ["chosen"] }, `by work-item ${words.item(scene.item)}`],
    [unsetCell, "never set"],
  ]);
  const cut = `The recording is cut after ${counted(phases.length, "step")}. The group went on.`;
  return html(
    "div",
    {},
    phases.length > 1 ? controls : "",
    status,
    recording.cut.phases ? note(cut) : "",
    meanings,
    body,
  );
}
