// Buttons and a slider that go through the parts of a recording.
import { button, html } from "../viewer/dom";
import { clamp } from "./controls";

/** Shows part `first` at once. At either end the button stays focusable, and does nothing. */
export function walk(noun: string, count: number, first: number, show: (index: number) => void) {
  const slider = html("input", { type: "range", min: 0, max: count - 1, "aria-label": noun });
  const goTo = (index: number) => {
    slider.valueAsNumber = clamp(index, 0, count - 1);
    slider.setAttribute("aria-valuetext", `${slider.valueAsNumber + 1} of ${count}`);
    previous.setAttribute("aria-disabled", String(index <= 0));
    next.setAttribute("aria-disabled", String(index >= count - 1));
    show(slider.valueAsNumber);
  };
  const step = (by: number) => () => {
    goTo(slider.valueAsNumber + by);
  };
  const [previous, next] = [button("Previous", step(-1)), button("Next", step(1))];
  slider.addEventListener("input", step(0));
  goTo(first);
  return html("div", { class: "walk" }, previous, slider, next);
}
