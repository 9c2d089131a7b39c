// The viewer: a kernel's source with its costs, and the requests of the line that is chosen.
// A page that uses it also needs viewer.css and uncut.css.
import type { Finding, Kernel, Site, Trace } from "../../simulator/report/format";
import { button, html } from "./dom";
import { stepper } from "./stepper";
import { costOf, nameOf, placeOf } from "./words";

/** A branch that seldom splits a warp costs little. */
function isWorthShowing(site: Site): boolean {
  return site.access !== "branch" || site.cost > 1.05;
}

/** Words between backticks are names from the source. */
export function withNames(sentence: string): (Node | string)[] {
  const parts = sentence.split(/`([^`]+)`/);
  return parts.map((part, i) => (i % 2 === 0 ? part : html("code", {}, part)));
}

export function listing(kernel: Kernel, chips = new Map<Site, HTMLElement>()): HTMLElement {
  const source = html("div", { class: "source" });
  kernel.lines.forEach((line, index) => {
    if (line.file !== kernel.lines[index - 1]?.file) {
      source.append(html("div", { class: "file" }, line.file));
    }
    const costs = [...chips].filter(([site]) => site.line === index).map(([, chip]) => chip);
    source.append(
      html(
        "div",
        { class: costs.length > 0 ? "line counted" : "line" },
        html("span", { class: "number" }, String(line.number)),
        html("code", {}, line.text),
        html("div", { class: "costs" }, ...costs),
      ),
    );
  });
  return source;
}

function kernelView(kernel: Kernel): HTMLElement {
  const siteOf = (finding: Finding) => kernel.sites[finding.site ?? -1];
  const costly = kernel.findings.flatMap((finding) => siteOf(finding) ?? []);
  const panel = html("div", { class: "panel" });
  const chips = new Map<Site, HTMLElement>();

  function choose(site: Site) {
    for (const [other, chip] of chips) {
      chip.setAttribute("aria-pressed", String(other === site));
    }
    panel.replaceChildren(stepper(kernel, site));
  }

  const reveal = (site: Site) => () => {
    choose(site);
    chips.get(site)?.scrollIntoView({ block: "nearest" });
    panel.scrollIntoView({ block: "nearest" });
  };

  function findingView(finding: Finding): HTMLElement {
    const site = siteOf(finding);
    const place = placeOf(kernel.lines[finding.line]);
    return html(
      "li",
      {},
      site ? button(place, reveal(site), { class: "costly" }) : html("code", {}, place),
      html("p", {}, ...withNames(`${finding.cause} ${finding.cure}`)),
    );
  }

  for (const site of kernel.sites.filter(isWorthShowing)) {
    const isCostly = costly.includes(site);
    const cost = site.access === "barrier" ? "" : `: ${costOf(site.access, site)}`;
    const label = `${isCostly ? "! " : ""}${nameOf(site)}${cost}`;
    chips.set(site, button(label, reveal(site), { class: isCostly ? "costly" : "" }));
  }
  const [first] = [...costly, ...chips.keys()];
  if (first) {
    choose(first);
  }
  return html(
    "div",
    {},
    html("ol", { class: "findings" }, ...kernel.findings.map(findingView)),
    html("p", {}, ...kernel.summary.flatMap((sentence) => [...withNames(sentence), html("br")])),
    html("p", { class: "note" }, "Choose a cost in the source to see its requests."),
    html("div", { class: "columns" }, listing(kernel, chips), panel),
  );
}

/** A long listing scrolls by itself. This brings its chosen line into view, and not the page. */
function scrollToChosen(view: HTMLElement) {
  const source = view.querySelector(".source");
  const chip = source?.querySelector<HTMLElement>("[aria-pressed=true]");
  if (source && chip) {
    source.scrollTop = chip.offsetTop - source.clientHeight / 2;
  }
}

function press(buttons: HTMLElement[], chosen: number): void {
  buttons.forEach((each, i) => {
    each.setAttribute("aria-pressed", String(i === chosen));
  });
}

/** A second view of each kernel, for a page that has no other place for it. */
interface Debugger {
  view(kernel: Kernel): Element;
  faulty?: Kernel;
}

/**
 * Replaces what `root` holds. It opens at the steps of a faulty kernel, or else at the costs of the
 * first kernel that has a finding.
 */
export function showTrace(root: HTMLElement, trace: Trace, steps?: Debugger): void {
  const view = html("div");
  const heading = html("h2");
  let chosen = steps?.faulty ?? trace.kernels.find(({ findings }) => findings.length > 0);
  let isStepping = trace.faults !== "";
  const tabs = trace.kernels.map((kernel) => {
    const choose = () => {
      chosen = kernel;
      show();
    };
    return button(kernel.title, choose, { class: kernel.findings.length > 0 ? "costly" : "" });
  });
  const modes = ["Costs", "Steps"].map((label) =>
    button(label, () => {
      isStepping = label === "Steps";
      show();
    }),
  );

  function show() {
    const kernel = chosen ?? trace.kernels[0];
    if (kernel) {
      press(tabs, trace.kernels.indexOf(kernel));
      press(modes, Number(isStepping));
      heading.textContent = `Kernel ${kernel.title}`;
      view.replaceChildren(steps && isStepping ? steps.view(kernel) : kernelView(kernel));
      scrollToChosen(view);
    }
  }

  const choice = steps ? html("nav", { "aria-label": "Views" }, ...modes) : "";
  root.classList.add("inspector");
  root.replaceChildren(
    trace.faults === "" ? "" : html("pre", { class: "faults" }, trace.faults.trimEnd()),
    tabs.length > 1 ? html("nav", { "aria-label": "Kernels" }, ...tabs) : "",
    tabs.length > 0 ? html("div", { class: "title" }, heading, choice) : "",
    view,
  );
  show();
}
