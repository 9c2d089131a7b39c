// The edge of a frame that scrolls can cut 141 down to 14. Such a number shows as "…" until it is
// scrolled into view.
import { html } from "../viewer/dom";

/** `text`, with each number in an element that `keepWhole` looks after. */
export function withNumbers(text: string): (Node | string)[] {
  const parts = text.split(/(-?\d(?:[.,]?\d|e[-+]\d)*)/);
  return parts.map((part, i) => (i % 2 === 1 ? html("span", { class: "whole" }, part) : part));
}

/** Gives a function to call when the frame's contents have changed. */
export function keepWhole(frame: HTMLElement): () => void {
  const mark = () => {
    const start = frame.getBoundingClientRect().left + frame.clientLeft;
    // A grid's row headings stay in place, and cover what scrolls below them.
    const heading = frame.querySelector("tbody th")?.getBoundingClientRect().right ?? start;
    const numbers = [...frame.querySelectorAll(".whole")].map((number) => {
      const { left, right } = number.getBoundingClientRect();
      const crosses = (edge: number) => left < edge - 0.5 && right > edge + 0.5;
      return { number, isLeft: crosses(heading), isRight: crosses(start + frame.clientWidth) };
    });
    for (const { number, isLeft, isRight } of numbers) {
      number.classList.toggle("cut", isLeft || isRight);
      number.classList.toggle("at-left", isLeft);
    }
  };
  frame.addEventListener("scroll", mark);
  new ResizeObserver(mark).observe(frame);
  return mark;
}
