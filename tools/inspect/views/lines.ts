// Following one work-item line by line.
import type { Variable } from "../../simulator/engine/events";
import { html } from "../viewer/dom";
import { brief, counted } from "../viewer/words";
import { elementsOf, numbersOf } from "../watch/cells";
import type { Step, Stray } from "../watch/recording";
import { elementName } from "../watch/words";
import { note } from "./controls";
import type { Scene } from "./phases";
import { walk } from "./walk";

/** As the simulator writes it. */
const notSet = "not set";

const phrases = {
  load: ["Reads", "from"],
  store: ["Writes", "to"],
  atomic: ["Finds", "in, and atomically updates,"],
};

function accessView({ recording, words }: Scene, access: Step["accesses"][number]): HTMLElement {
  const memory = recording.memories[access.memory];
  if (!memory) {
    return html("li");
  }
  const type = words.element(memory);
  const [first = 0, ...others] = elementsOf(access, type.size);
  const values = numbersOf(access, type);
  const more = access.bytes.length < access.size ? ", …" : "";
  const names = [first, ...others.slice(-1)].map((i) => elementName(memory.name, i, memory.sides));
  const [verb = "", preposition = ""] = phrases[access.use];
  const what = html(
    "code",
    {},
    values.length > 1 ? `(${values.join(", ")}${more})` : values.join(),
  );
  return html(
    "li",
    {},
    `${verb} `,
    access.isUnset ? "a value that was never set" : what,
    ` ${preposition} ${access.size < type.size ? "part of " : ""}`,
    html("code", {}, names.join(" to ")),
  );
}

function strayView({ recording, words }: Scene, { use, memory, name, offset }: Stray): HTMLElement {
  const array = recording.memories[memory];
  const index = Math.floor(offset / (array ? words.element(array).size : 1));
  const place = memory < 0 ? `outside ${name}` : `${name}[${index}], which is out of bounds`;
  return html("li", { class: "stray" }, `Tries to ${use === "load" ? "read" : "write"} ${place}`);
}

function variablesView(before: Variable[], after: Variable[]): HTMLElement {
  const rows = after.flatMap(({ name, value }, i) => {
    const old = before[i]?.value ?? value;
    const row = html(
      "tr",
      { class: old === value ? "" : "changed" },
      html("th", { scope: "row" }, name),
      html("td", {}, value),
      html("td", { class: "note" }, old === value ? "" : `was ${old}`),
    );
    // A pointer to the start of its namesake says nothing.
    return value === notSet || value === name ? [] : [row];
  });
  const unset = after.filter(({ value }) => value === notSet).map(({ name }) => name);
  const caption = html("caption", {}, "Variables after this line");
  return html(
    "div",
    {},
    html("table", { class: "variables" }, caption, html("tbody", {}, ...rows)),
    unset.length > 0 ? note(`Not set yet: ${[...new Set(unset)].join(", ")}.`) : "",
  );
}

export function linesView(scene: Scene): HTMLElement {
  const { recording, words, position } = scene;
  const { steps } = recording;
  if (steps.length === 0) {
    const isPartial = recording.phases.at(-1)?.end === "end";
    const why = isPartial
      ? "This group is smaller than the others, and has no such work-item."
      : "The recording ends before this work-item's turn.";
    scene.showLine(0);
    return note(`${why} Choose an earlier one.`);
  }
  const status = html("p", { class: "status", "aria-live": "polite" });
  const body = html("div");

  const controls = walk("Line", steps.length, position.step, (index) => {
    const step = steps[index];
    if (!step) {
      return;
    }
    position.step = index;
    const next = steps.slice(index + 1).find(({ frame }) => frame === step.frame) ?? step;
    const barriers = step.phase > 0 ? `, after ${counted(step.phase, "barrier")}` : "";
    const accesses = step.accesses.map((one) => accessView(scene, one));
    const strays = step.strays.map((stray) => strayView(scene, stray));
    if (step.isFaulty && strays.length === 0) {
      strays.push(html("li", { class: "stray" }, "Meets a fault on this line"));
    }
    const left = step.accessCount - accesses.length;
    const place = `Step ${brief(index + 1)} of ${brief(steps.length)}`;
    status.textContent = `${place}: ${words.line(step.line)}${barriers}.`;
    body.replaceChildren(
      html("pre", {}, words.text(step.line)),
      accesses.length + strays.length > 0
        ? html("ul", { class: "accesses" }, ...accesses, ...strays)
        : note("This line uses no global or local memory."),
      left > 0 ? note(`And ${counted(left, "more access", "more accesses")}.`) : "",
      next.variables.length > 0 ? variablesView(step.variables, next.variables) : "",
    );
    scene.showLine(step.line);
  });

  const cut = `The recording is cut after ${counted(steps.length, "step")}. The work-item went on.`;
  return html("div", {}, controls, status, recording.cut.steps ? note(cut) : "", body);
}
