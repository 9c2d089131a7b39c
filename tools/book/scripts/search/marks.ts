// Marks the words that were searched for: in a result, and on the page that it opens.

import { html } from "../../../inspect/viewer/dom";
import { patternOf, wordsOf } from "./words";

/** The part of a result's address that carries the words. */
export const WORDS_PARAMETER = "mark";

export function marked(text: string, pattern: RegExp): (Node | string)[] {
  const pieces = text.split(new RegExp(`(${pattern.source})`, pattern.flags));
  return pieces.map((piece, index) => (index % 2 ? html("mark", {}, piece) : piece));
}

function markWithin(node: Node, pattern: RegExp): void {
  for (const child of [...node.childNodes]) {
    if (child instanceof Text) {
      child.replaceWith(...marked(child.data, pattern));
    } else {
      markWithin(child, pattern);
    }
  }
}

/** A listing can be taller or wider than the screen, so its anchor alone may not show the word. */
export function markArrival(): void {
  const words = wordsOf(new URLSearchParams(location.search).get(WORDS_PARAMETER) ?? "");
  const target = document.querySelector("article :target");
  if (!target || words.length === 0) {
    return;
  }
  markWithin(target, patternOf(words));
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // After Back or a reload, the reader wants the place where they were.
  if (visit?.type === "navigate" && !(target instanceof HTMLHeadingElement)) {
    (target.querySelector("mark") ?? target).scrollIntoView({ block: "center" });
  }
}
