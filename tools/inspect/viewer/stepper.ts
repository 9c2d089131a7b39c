// The panel in which the reader steps through the requests of one site.
import type { Kernel, Sample, Site, Touch } from "../../simulator/report/format";
import { keepWhole } from "../views/uncut";
import { button, html } from "./dom";
import { drawRequest } from "./picture";
import { targetsOf } from "./targets";
import { brief, costOf, counted, nameOf, placeOf } from "./words";

function describeTouch([lane, address, bytes]: Touch, site: Site): string {
  if (bytes > 0) {
    return `Lane ${lane}: ${counted(bytes, "byte")} at ${brief(address)}`;
  }
  return `Lane ${lane}: ${site.access === "branch" ? `way ${address + 1}` : "waits"}`;
}

function costliest(samples: Sample[]): number {
  const wastes = samples.map((sample) => sample.cost - sample.ideal);
  return wastes.indexOf(Math.max(...wastes));
}

export function stepper(kernel: Kernel, site: Site): HTMLElement {
  const status = html("p", { class: "status", "aria-live": "polite" });
  const picture = html("div", { class: "picture", tabindex: 0 });
  const markCuts = keepWhole(picture);
  const explanation = html("p", { class: "note" });
  const list = html("ul");
  const last = site.samples.length - 1;
  const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Example" });

  function show(index: number) {
    const sample = site.samples[index];
    if (!sample) {
      return;
    }
    const lanes = new Set(sample.touches.map(([lane]) => lane)).size;
    const text =
      `Example ${index + 1} of ${last + 1}: group ${sample.group}, warp ${sample.warp}, ` +
      `${counted(lanes, "lane")}, ${costOf(site.access, sample)}.`;
    const targets = targetsOf(site.access, sample.touches);
    slider.value = String(index);
    status.textContent = text;
    explanation.textContent = targets.explanation;
    picture.replaceChildren(drawRequest(kernel.warp, targets, sample.ideal, text));
    markCuts();
    const items = sample.touches.map((touch) => html("li", {}, describeTouch(touch, site)));
    list.replaceChildren(...items);
  }

  const step = (by: number) => () => {
    show((slider.valueAsNumber + by + last + 1) % (last + 1));
  };
  const showCostliest = () => {
    show(costliest(site.samples));
  };
  slider.addEventListener("input", step(0));
  showCostliest();

  const means =
    `${placeOf(kernel.lines[site.line])}: ${counted(site.requests, "request")}, on average with ` +
    `${counted(site.lanes, "lane")} and ${costOf(site.access, site)}.`;
  return html(
    "section",
    { class: "stepper" },
    html("h3", {}, nameOf(site)),
    html("p", {}, means),
    html(
      "div",
      { class: "controls" },
      button("Previous", step(-1)),
      slider,
      button("Next", step(1)),
      button("Costliest", showCostliest),
    ),
    status,
    picture,
    explanation,
    html("details", {}, html("summary", {}, "This request as text"), list),
  );
}
