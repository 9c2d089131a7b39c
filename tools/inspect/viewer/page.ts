// The script of the page that `inspect --html` writes.
import { type Steps, unpack } from "./contents";
import { stepsView } from "./steps";
import { showTrace } from "./viewer";

const root = document.getElementById("viewer");
const text = document.getElementById("contents")?.textContent;
if (root && text) {
  const { trace, steps } = unpack(text);
  showTrace(root, trace, {
    view: (kernel) => stepsView(kernel, steps[trace.kernels.indexOf(kernel)] as Steps),
    faulty: trace.kernels[steps.findIndex(({ isFaulty }) => isFaulty)],
  });
}
