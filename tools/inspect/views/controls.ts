// The small controls that the views share.
import { html } from "../viewer/dom";

export function labelled(label: string, control: HTMLElement): HTMLElement {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

export function select<Value extends string>(
  options: (readonly [value: Value, label: string])[],
  chosen: Value,
  choose: (value: Value) => void,
): HTMLSelectElement {
  const element = html("select");
  element.append(...options.map(([value, label]) => html("option", { value }, label)));
  element.value = chosen;
  element.addEventListener("change", () => {
    choose(element.value as Value);
  });
  return element;
}

/** A field for a whole number. Anything out of range is marked, and `choose` never sees it. */
export function wholeNumber(
  value: number,
  min: number,
  max: number,
  choose: (value: number) => void,
): HTMLInputElement {
  const input = html("input", { type: "number", min, max, step: 1, required: "", value });
  input.style.minWidth = `calc(${String(max).length}ch + 40px)`;
  input.addEventListener("input", () => {
    if (input.validity.valid) {
      choose(input.valueAsNumber);
    }
  });
  input.addEventListener("change", () => input.reportValidity());
  return input;
}

export function row(...children: (Node | string)[]): HTMLElement {
  return html("div", { class: "fields" }, ...children);
}

export function note(...children: (Node | string)[]): HTMLElement {
  return html("p", { class: "note" }, ...children);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** Where a key moves from a row and a column. The result may lie outside the grid. */
export function moved(event: KeyboardEvent, row: number, col: number): number[] | undefined {
  const moves: Record<string, number[]> = {
    ArrowLeft: [row, col - 1],
    ArrowRight: [row, col + 1],
    ArrowUp: [row - 1, col],
    ArrowDown: [row + 1, col],
    PageUp: [row - 16, col],
    PageDown: [row + 16, col],
    Home: [event.ctrlKey ? 0 : row, 0],
    End: [event.ctrlKey ? Infinity : row, Infinity],
  };
  return event.altKey || event.metaKey ? undefined : moves[event.key];
}
