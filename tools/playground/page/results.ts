// What a run gave: the verdict, and one launch's buffers, costs and steps.
import { button, html } from "../../inspect/viewer/dom";
import { showTrace, withNames } from "../../inspect/viewer/viewer";
import { keepNumbersIn } from "../../inspect/views/uncut";
import { watchView } from "../../inspect/views/watch";
import type { Choice } from "../../inspect/watch/recording";
import { buffersView } from "../views/buffers";
import type { Look, Run } from "../worker/look";
import { withValues } from "./reports";
import type { Report } from "./subject";
import { Tabs } from "./tabs";
import { simulator } from "./workers";

const details = ["Buffers", "Costs", "Steps", "Project"] as const;

function note(text: string): HTMLElement {
  return html("p", { class: "note" }, text);
}

function tableView(text: string): HTMLElement {
  const frame = html("pre", { tabindex: 0 }, text);
  keepNumbersIn(frame);
  return frame;
}

/** Sentences wrap. Indented lines are code or tables, and keep their columns. */
function messageView(message: string): HTMLElement[] {
  const blocks = message.match(/(^ .*\n?)+|^[^ \n].*/gm) ?? [];
  return blocks.map((block) => {
    if (!block.startsWith(" ")) {
      return html("p", {}, ...withNames(block));
    }
    const lines = block.trimEnd().split("\n");
    const margin = Math.min(...lines.map((line) => line.search(/\S|$/)));
    const text = lines.map((line) => line.slice(margin)).join("\n");
    const isQuote = lines.every((line) => /^ +\S+\.cl:\d+: /.test(line));
    return isQuote ? html("pre", { class: "wraps" }, text) : tableView(text);
  });
}

function reportView({ message, printed, offer }: Report, log: string): Node[] {
  return [
    ...messageView(message),
    ...(offer ? [html("p", {}, offer)] : []),
    ...(printed ? [html("h3", {}, "Printed"), html("pre", { class: "wraps" }, printed)] : []),
    ...(log ? [html("h3", {}, "Clang's warnings"), tableView(log)] : []),
  ];
}

export class Results {
  readonly element: HTMLElement;
  /** On a narrow screen the results stand below all else. This repeats the verdict until then. */
  readonly shortcut = button("", this.bringIntoView.bind(this), { id: "to-result" });
  private readonly costChange = html("div");
  private readonly tabs: Tabs<"Result" | (typeof details)[number]>;
  private readonly staleNote = html("p", { class: "notice", role: "status", hidden: "" });
  private readonly verdict = html("h2");
  private steppedLine = 0;
  private hasResult = false;

  constructor(
    promise: string,
    private readonly showLine: (line: number) => void,
    hasProject = false,
  ) {
    const shown = details.filter((name) => hasProject || name !== "Project");
    this.tabs = new Tabs(["Result", ...shown], "Result", () => {
      this.showStep();
    });
    this.staleNote.append("This is from before your last change. Run again.");
    const { list, panels } = this.tabs;
    const parts = [this.verdict, this.staleNote, list, panels];
    this.element = html("section", { class: "results" }, ...parts);
    this.clear("Not run yet", promise);
    // The margin makes all that has scrolled off the top count as seen.
    const observer = new IntersectionObserver(
      (changes) => this.shortcut.classList.toggle("wanted", !changes.at(-1)?.isIntersecting),
      { root: document, rootMargin: "100000px 0px -60px" },
    );
    observer.observe(this.verdict);
  }

  set stale(isStale: boolean) {
    this.staleNote.hidden = !(isStale && this.hasResult);
    this.element.classList.toggle("stale", !this.staleNote.hidden);
    this.shortcut.hidden = isStale || !this.hasResult;
    this.showStep();
  }

  /** Every tab says `text`. */
  clear(heading: string, text: string): void {
    this.verdict.className = "verdict none";
    this.verdict.textContent = heading;
    this.costChange.replaceChildren();
    this.hasResult = false;
    this.stale = false;
    this.tabs.fill("Result", (panel) => {
      panel.append(note(text));
    });
    this.noDetails(text);
  }

  noDetails(text: string): void {
    this.steppedLine = 0;
    this.showStep();
    for (const name of details) {
      this.tabs.fill(name, (panel) => {
        panel.append(note(text));
      });
    }
  }

  /** `warnings` are those of a text that compiled. */
  report(report: Report, warnings: string): void {
    this.hasResult = true;
    this.verdict.className = `verdict ${report.tone}`;
    this.verdict.textContent = this.shortcut.textContent = report.heading;
    this.shortcut.dataset.tone = report.tone;
    this.costChange.replaceChildren(report.costs ?? "");
    this.tabs.fill("Result", (panel) => {
      panel.append(...reportView(report, warnings));
    });
    const isQuiet = report.isQuiet && warnings === "";
    const first = report.isAboutCosts ? "Costs" : isQuiet ? "Buffers" : "Result";
    this.tabs.choose(this.tabs.preferred ?? first);
  }

  /** Scrolls the page, if the verdict is below the screen or close to its end. */
  bringIntoView(): void {
    if (this.verdict.getBoundingClientRect().bottom > innerHeight - 150) {
      this.verdict.scrollIntoView({ block: "start" });
    }
  }

  /** Only the Result tab has anything to show. */
  nothingRan(why: string): void {
    this.noDetails(why);
    this.tabs.choose("Result");
  }

  /** `signal` is given when these results are replaced. */
  details(run: Run, look: Look, sizes: string, signal: AbortSignal): void {
    const caption = withValues(sizes, look);
    const { ir, launch, order, files } = run;
    const request = (choice: Choice) =>
      simulator.call("record", { ir, launch, order, choice }, signal);
    const stepTo = (line: number) => {
      if (!signal.aborted) {
        this.steppedLine = line;
        this.showStep();
      }
    };
    this.tabs.fill("Buffers", (panel) => {
      panel.append(note(caption), buffersView(look.buffers));
    });
    this.tabs.fill("Costs", (panel) => {
      const viewer = html("div");
      panel.append(note(caption), this.costChange, viewer);
      showTrace(viewer, look.trace);
    });
    this.tabs.fill("Steps", (panel) => {
      panel.append(note(caption), watchView(launch, files, request, stepTo, look.suspect));
    });
  }

  project(fill: (panel: HTMLElement) => void): void {
    this.tabs.fill("Project", fill);
  }

  openProject(): void {
    this.tabs.choose("Project");
    this.element.querySelector<HTMLElement>("#project-tab")?.focus();
    this.verdict.scrollIntoView({ block: "start" });
  }

  /** A step's line is one of the text that ran, so it is marked only in that text. */
  private showStep(): void {
    this.showLine(this.tabs.chosen === "Steps" && this.staleNote.hidden ? this.steppedLine : 0);
  }
}
