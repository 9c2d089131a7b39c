// The buffers of a launch, as numbers or as pictures: before and after, and what was expected.
import { button, html } from "../../inspect/viewer/dom";
import { brief } from "../../inspect/viewer/words";
import { labelled, note, row, select, wholeNumber } from "../../inspect/views/controls";
import {
  type Cell,
  type Display,
  grid,
  legend,
  type Mark,
  unsetCell,
} from "../../inspect/views/grid";
import { wholeLayout } from "../../inspect/views/layout";
import { typeChoice } from "../../inspect/views/type-choice";
import {
  briefText,
  type ElementType,
  elementText,
  shownType,
  type Value,
  vectorOf,
} from "../../inspect/watch/elements";
import { Comparison, type ShownBuffer, type Tally, type Version } from "./comparison";
import { picture } from "./picture";

export type { ShownBuffer };

type Mode = "numbers" | "grey" | "colour";

/** One of the versions that stand side by side. */
interface Side {
  title: string;
  version: Version;
  at(index: number): (Value | undefined)[];
  isUnwritten(index: number): boolean;
  marks(index: number): Mark[];
}

function sidesOf(comparison: Comparison, tally: Tally): Side[] {
  const { before, after, expected } = comparison;
  const plain = (title: string, version: Version): Side => ({
    title,
    version,
    at: (index) => version.at(index),
    isUnwritten: (index) => version.isPoison(index),
    marks: () => [],
  });
  const wasBlank = before.isPoison(0) && before.isPoison(before.length - 1);
  const first = tally.changed > 0 && !wasBlank ? [plain("Before", before)] : [];
  const result: Side = {
    title: expected ? "Got" : first.length > 0 ? "After" : "",
    version: after,
    at: (index) => comparison.writtenAt(index),
    isUnwritten: (index) => comparison.isUnwritten(index),
    marks(index) {
      const isMarked = first.length > 0 && comparison.isChanged(index);
      return comparison.isWrong(index) ? ["wrong"] : isMarked ? ["written"] : [];
    },
  };
  return expected ? [result, plain("Expected", expected), ...first] : [...first, result];
}

function cellOf(side: Side, index: number): Cell {
  const { text, marks } = side.isUnwritten(index)
    ? unsetCell
    : { text: elementText(side.at(index), side.version.type, briefText), marks: [] };
  const more = side.marks(index);
  return { text: more.includes("wrong") ? `✗${text}` : text, marks: [...marks, ...more] };
}

function legendOf(sides: Side[], { wrong, unwritten }: Tally): HTMLElement {
  const hasBefore = sides.some(({ title }) => title === "Before");
  const entries: [Cell, string, boolean][] = [
    [{ text: "✗7", marks: ["wrong"] }, "wrong", wrong > 0],
    [{ text: "7", marks: ["written"] }, "changed", hasBefore],
    [unsetCell, "never written", unwritten > 0],
  ];
  return legend(entries.flatMap(([cell, meaning, isUsed]) => (isUsed ? [[cell, meaning]] : [])));
}

function levelsOf(side: Side, index: number, mode: Mode): number[] | undefined {
  if (side.isUnwritten(index)) {
    return undefined;
  }
  const levels = side.version.at(index).slice(0, 3).map(Number);
  return mode === "colour" ? levels : [levels.reduce((a, b) => a + b, 0) / levels.length];
}

function describe(side: Side, index: number): string {
  const value = elementText(side.at(index), side.version.type);
  return `${side.title.toLowerCase() || "holds"} ${side.isUnwritten(index) ? "no value" : value}`;
}

function summarise(buffer: ShownBuffer, { changed, unwritten, wrong }: Tally): string {
  const verdict = buffer.anyOrder ? "any order is allowed" : "as expected";
  const parts = [
    wrong > 0 ? `${brief(wrong)} wrong` : changed > 0 ? `${brief(changed)} changed` : "unchanged",
    unwritten > 0 ? `${brief(unwritten)} never written` : "",
    buffer.expected && wrong === 0 ? verdict : "",
  ];
  return parts.filter((part) => part !== "").join(", ");
}

/** Scalars that stand side by side as a pixel. A `uchar3` is not that: it takes four bytes. */
function packedTypes({ name, size, slots: [first, second] }: ElementType): ElementType[] {
  const packed = (order: string) => ({
    ...vectorOf(first?.scalar ?? "uchar", order.length),
    name: `${name}, packed ${order}`,
    size: size * order.length,
  });
  return second ? [] : ["RGB", "RGBA"].map(packed);
}

function firstMode({ cols = 0, expected }: ShownBuffer, { type, length }: Version): Mode {
  const side = Math.min(cols, length / cols);
  const hasPixels = /^(uchar[34]?|float[34]|.* RGBA?)$/.test(type.name);
  if (side >= 16 && hasPixels && !Array.isArray(expected)) {
    return type.slots.length > 1 ? "colour" : "grey";
  }
  return side > 32 && !expected ? "grey" : "numbers";
}

function usualWidth({ type, length }: Version, mode: Mode): number {
  const numbers = innerWidth < 600 ? 8 : 16;
  return mode === "numbers"
    ? Math.max(1, Math.floor(numbers / type.slots.length))
    : 2 ** Math.ceil(Math.log2(length) / 2);
}

/** A row keeps its bytes, unless the buffer is long enough for a square at the old width. */
function widthAs({ type, length }: Version, declared: ElementType, cols = 0): number {
  const scaled = (cols * declared.size) / type.size;
  return scaled < cols && length >= cols * cols ? cols : Number.isInteger(scaled) ? scaled : 0;
}

/** Everything below a buffer's heading, for one type of element. */
function contents(buffer: ShownBuffer, comparison: Comparison, tally: Tally, cols: number) {
  const { after, type } = comparison;
  const sides = sidesOf(comparison, tally);
  const stage = html("div");
  const detail = html("p", { class: "detail", "aria-live": "polite" });
  let mode = firstMode({ ...buffer, cols }, after);
  let index = tally.firstWrong[0] ?? 0;
  let display: Display;

  const widthField = wholeNumber(1, 1, after.length, (width) => {
    cols = width;
    draw();
  });
  const indexField = wholeNumber(index, 0, after.length - 1, (typed) => {
    display.choose(typed);
  });

  function draw() {
    const layout = wholeLayout(after.length, cols || usualWidth(after, mode), cols > 0);
    const chosen = (next: number) => {
      index = indexField.valueAsNumber = next;
      const place = `, in row ${layout.rowOf(index)} and column ${index % layout.cols}`;
      const values = sides.map((side) => describe(side, index)).join(", ");
      detail.textContent = `${buffer.name}[${index}]${cols > 0 ? place : ""}: ${values}.`;
    };
    if (mode === "numbers") {
      const panes = sides.map((side) => ({ ...side, cell: (i: number) => cellOf(side, i) }));
      display = grid(buffer.name, panes, layout, chosen);
    } else {
      const plates = sides.map((side) => ({
        ...side,
        levels: (i: number) => levelsOf(side, i, mode),
      }));
      const range = type.name.startsWith("uchar") ? ([0, 255] as [number, number]) : undefined;
      const wrong = tally.firstWrong;
      const hasAlpha = type.slots.length > 3;
      display = picture({ name: buffer.name, plates, layout, range, wrong, hasAlpha }, chosen);
    }
    widthField.valueAsNumber = layout.cols;
    stage.replaceChildren(display.element, mode === "numbers" ? legendOf(sides, tally) : "");
    display.choose(index);
  }

  const modes: [Mode, string][] = [
    ["numbers", "Numbers"],
    ["grey", "Grey picture"],
    ["colour", "Colour picture"],
  ];
  const modeField = select(modes.slice(0, type.slots.length < 3 ? 2 : 3), mode, (next) => {
    mode = next;
    draw();
  });
  const nextWrong = button("Next wrong", () => {
    display.choose(tally.firstWrong.find((other) => other > index) ?? tally.firstWrong[0] ?? 0);
  });
  draw();
  const fields = [
    labelled("Show", modeField),
    labelled("Width", widthField),
    labelled("Index", indexField),
    tally.wrong > 1 ? nextWrong : "",
  ];
  return { fields, body: [stage, detail] };
}

async function bufferView(buffer: ShownBuffer, details: HTMLDetailsElement): Promise<Tally> {
  const { element, type: spelling, after } = buffer;
  const declared =
    element && element.size <= after.length ? element : shownType(spelling, after.length);
  const first = new Comparison(buffer, declared);
  const state = html("span", { class: "note" }, "counting…");
  const title = `${declared.name} ${buffer.name}[${first.after.length}]`;
  details.append(html("summary", {}, html("code", {}, title), " ", state));
  const firstTally = await first.tally();
  state.textContent = summarise(buffer, firstTally);

  const [fields, body] = [html("span", { class: "more" }), html("div")];
  const packed = packedTypes(declared);
  const pixel = packed.find(({ slots }) => slots.length === buffer.channels);
  let latest = first;
  async function show(type: ElementType) {
    const comparison = (latest = type === declared ? first : new Comparison(buffer, type));
    const tally = comparison === first ? firstTally : await comparison.tally();
    const cols =
      type === pixel
        ? (buffer.cols ?? 0) / type.slots.length
        : widthAs(comparison.after, declared, buffer.cols);
    if (comparison === latest) {
      const made = contents(buffer, comparison, tally, cols);
      fields.replaceChildren(...made.fields);
      body.replaceChildren(...made.body);
    }
  }
  const open = () => {
    const choice = typeChoice(pixel ?? declared, after.length, (type) => void show(type), packed);
    details.append(row(choice, fields), body);
    void show(pixel ?? declared);
  };
  if (first.after.length > 0 && details.open) {
    open();
  } else if (first.after.length > 0) {
    details.addEventListener("toggle", open, { once: true });
  }
  return firstTally;
}

/** What the launch wrote comes first, and is open. What it only read opens on request. */
export function buffersView(buffers: ShownBuffer[]): HTMLElement {
  const root = html("div", { class: "view buffers" });
  if (buffers.length === 0) {
    root.append(note("This launch has no buffers."));
    return root;
  }
  const views = buffers.map((buffer) => ({ buffer, details: html("details") }));
  root.append(...views.map(({ details }) => details));
  const ranked = views.map(async ({ buffer, details }) => {
    const { wrong, changed, unwritten } = await bufferView(buffer, details);
    const isOutput = changed + unwritten > 0 || Array.isArray(buffer.expected);
    return { details, rank: wrong > 0 ? 0 : isOutput ? 1 : 2 };
  });
  void Promise.all(ranked).then((sorted) => {
    sorted.sort((a, b) => a.rank - b.rank);
    sorted.forEach(({ details, rank }, i) => (details.open ||= rank < 2 || i === 0));
    root.replaceChildren(...sorted.map(({ details }) => details));
  });
  return root;
}
