// The edge of a frame that scrolls can cut 141 down to 14. Such a number shows as "…" until it is
// scrolled into view. A page that uses this also needs uncut.css.
import { html } from "../viewer/dom";

/** `text`, with each number in an element that `keepWhole` looks after. */
export function withNumbers(text: string): (Node | string)[] {
  const parts = text.split(/((?:(?<!\w)-)?\b\d(?:[.,]\d|e[-+]\d|\w)*)/);
  return parts.map((part, i) => (i % 2 === 1 ? html("span", { class: "whole" }, part) : part));
}

function markerOf(frame: HTMLElement): () => void {
  return () => {
    const start = frame.getBoundingClientRect().left + frame.clientLeft;
    const end = start + frame.clientWidth;
    const outside = frame.scrollWidth - frame.clientWidth;
    // A grid's row headings stay in place, and cover what scrolls below them.
    const heading = frame.querySelector("tbody th")?.getBoundingClientRect().right ?? start;
    const numbers = [...frame.querySelectorAll(".whole")].map((number) => {
      const { left, right } = number.getBoundingClientRect();
      const crosses = (edge: number) => left < edge - 0.5 && right > edge + 0.5;
      return { number, isLeft: crosses(heading), isRight: crosses(end) };
    });
    frame.classList.toggle("scrolls", outside > 1);
    frame.classList.toggle("goes-on", outside - frame.scrollLeft > 1);
    for (const { number, isLeft, isRight } of numbers) {
      number.classList.toggle("cut", isLeft || isRight);
      number.classList.toggle("at-left", isLeft);
    }
  };
}

function follow(frame: HTMLElement, update: () => void): void {
  frame.addEventListener("scroll", update);
  new ResizeObserver(update).observe(frame);
}

/** Gives a function to call when the frame's contents have changed. */
export function keepWhole(frame: HTMLElement): () => void {
  const mark = markerOf(frame);
  follow(frame, mark);
  return mark;
}

function wrapNumbers(node: Node): void {
  for (const child of [...node.childNodes]) {
    if (!(child instanceof Text)) {
      wrapNumbers(child);
    } else if (/\d/.test(child.data)) {
      child.replaceWith(...withNumbers(child.data));
    }
  }
}

/** For a frame whose contents are complete. Its numbers are looked for once it is too narrow. */
export function keepNumbersIn(frame: HTMLElement): void {
  let mark: (() => void) | undefined;
  const update = () => {
    if (!mark && frame.scrollWidth > frame.clientWidth) {
      wrapNumbers(frame);
      mark = markerOf(frame);
    }
    mark?.();
  };
  follow(frame, update);
}
