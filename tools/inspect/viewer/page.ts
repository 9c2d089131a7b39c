// The script of the page that `inspect --html` writes, which holds its trace as JSON.
import type { Trace } from "../../simulator/report/format";
import { showTrace } from "./viewer";

const root = document.getElementById("viewer");
const json = document.getElementById("trace")?.textContent;
if (root && json) {
  showTrace(root, JSON.parse(json) as Trace);
}
