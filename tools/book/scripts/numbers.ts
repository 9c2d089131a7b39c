// A table or a listing that is wider than the page scrolls, and never shows a part of a number.

import { keepNumbersIn, keepWhole } from "../../inspect/views/uncut";

const frames = "article .table, article .listing:not(.numbered) pre";
document.querySelectorAll<HTMLElement>(frames).forEach(keepNumbersIn);

const range = document.querySelector<HTMLElement>("#work-items .range");
if (range) {
  new MutationObserver(keepWhole(range)).observe(range, { childList: true });
}
