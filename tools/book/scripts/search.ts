// Searches every section of the book.

import { SearchBox } from "./search/box";
import { markArrival } from "./search/marks";

const box = document.querySelector<HTMLInputElement>("#search-box");
const list = document.querySelector<HTMLElement>("#search-results");
if (box && list) {
  new SearchBox(box, list).connect();
}
window.addEventListener("load", markArrival); // By then the pictures have taken their room.
