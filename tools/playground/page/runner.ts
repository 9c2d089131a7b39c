// Run and Stop: takes a draft through the compiler and the simulator to the results.
import { button, html } from "../../inspect/viewer/dom";
import { type SourceFile, joined, locate } from "../../simulator/base/source";
import { type Compiled, sourceName } from "../../simulator/compiler/compile";
import { diagnosticsOf } from "../../simulator/compiler/diagnostics";
import { keyOf } from "../../simulator/compiler/key";
import type { Run } from "../worker/look";
import type { Desk } from "./desk";
import { type Draft, same } from "./draft";
import type { Editor, Mark } from "./editor";
import { reportOfError } from "./reports";
import type { Results } from "./results";
import type { Report, Subject } from "./subject";
import { Trouble } from "./trouble";
import { type Progress, compile, simulator } from "./workers";

const mostMarks = 100;

function marksOf(report: Report, { log }: Compiled): Mark[] {
  const message = report.message.split("\n").filter((line) => /^\S/.test(line));
  const faults = (report.lines ?? []).map((line): Mark => ({
    line,
    severity: report.isUnderGuess ? "warning" : "error",
    message: message.slice(0, 4).join("\n").replace(/`([^`]+)`/g, "“$1”"),
  }));
  const clangs = diagnosticsOf(log).flatMap(({ severity, ...rest }) =>
    severity === "note" ? [] : { severity, ...rest },
  );
  const isNew = ({ line }: Mark) => !clangs.some((c) => c.line === line && c.severity === "error");
  return [...faults.filter(isNew), ...clangs].slice(0, mostMarks);
}

function warningsOf({ ir, log }: Compiled, files: SourceFile[]): string {
  const located = (_: string, line: string) => {
    const place = locate(files, Number(line));
    return `${place.file.path}:${place.line}:`;
  };
  const start = log.split("\n").slice(0, 40).join("\n");
  return ir === null ? "" : start.replace(new RegExp(`^${sourceName}:(\\d+):`, "gm"), located);
}

export class Runner {
  readonly runButton = button("Run", () => void this.run(), {
    id: "run",
    class: "primary",
    title: "Ctrl+Enter",
  });
  readonly stopButton = button("Stop", this.stop.bind(this), { id: "stop", disabled: "" });
  readonly status = html("div", { id: "status", "data-state": "idle" });
  private readonly words = html("span", { role: "status" });
  private readonly bar = html("progress", { hidden: "", "aria-label": "Progress" });
  /** Aborted when its results are no longer wanted. */
  private current = new AbortController();
  private ran: Draft | undefined;
  private hasVerdict = false;

  constructor(
    private readonly subject: Subject,
    private readonly desk: Desk,
    private readonly editor: Editor,
    private readonly results: Results,
  ) {
    this.status.append(this.bar, this.words);
    desk.listen(() => {
      this.showAge();
    });
  }

  private get isBusy(): boolean {
    return !this.stopButton.disabled;
  }

  /** The IR that came with the book, if the draft is one of the book's. */
  precompiled(): string | undefined {
    const { draft } = this.desk;
    return this.subject.compiled[keyOf(joined(draft.files), this.subject.options(draft))];
  }

  /** `asked` is false when the page runs a kernel that has just been opened. */
  async run(asked = true): Promise<void> {
    const { desk } = this;
    const { draft } = desk;
    if (this.isBusy && same(draft, this.ran)) {
      return;
    }
    this.cancel();
    const { signal } = (this.current = new AbortController());
    [this.ran, this.hasVerdict] = [draft, false];
    this.results.clear("Running…", "");
    this.editor.mark([]);
    this.editor.element.classList.remove("stale");
    let compiled: Compiled = { ir: null, log: "" };
    let heading = "";
    const seen = { launch: false };
    const progress: Progress = (doing, fraction) => {
      if (!signal.aborted) {
        this.show("busy", `${doing}…`, fraction);
      }
    };
    const report = (made: Report) => {
      this.results.report(made, warningsOf(compiled, draft.files));
      if (same(draft, this.desk.draft)) {
        this.editor.mark(marksOf(made, compiled));
      }
      if (asked && same(draft, this.desk.draft)) {
        this.results.bringIntoView();
      }
      [this.hasVerdict, heading] = [true, made.heading];
      this.showAge();
    };
    const look = async (run: Run, caption: string) => {
      const made = await simulator.call("look", run, signal);
      this.results.details(run, made, caption, signal);
      seen.launch = true;
      return made;
    };
    const compileWith = async (options: string[]) => {
      const made = await this.compiled(draft, options, signal, progress);
      progress("Running");
      return made;
    };

    try {
      progress("Running");
      compiled = await compileWith(this.subject.options(draft));
      const project = this.results.project.bind(this.results);
      const openProject = this.results.openProject.bind(this.results);
      const tabs = { report, look, project, openProject };
      await this.subject.run({ draft, compiled, compileWith, desk, signal, ...tabs });
      if (!seen.launch) {
        this.results.nothingRan("No kernel ran. The Result tab says why.");
      }
    } catch (error) {
      if (signal.aborted) {
        return;
      }
      const failure = reportOfError(error, draft.files);
      if (heading === "") {
        const offer = error instanceof Trouble ? button("Try again", () => void this.run()) : null;
        report(offer ? { ...failure, offer } : failure);
      }
      this.results.nothingRan(failure.message);
    }
    this.show("done", heading);
    this.showAge();
  }

  cancel(): void {
    this.current.abort();
  }

  private stop(): void {
    this.cancel();
    if (this.hasVerdict) {
      this.results.noDetails("You stopped the run.");
    } else {
      this.results.clear("Stopped", "You stopped the run.");
    }
    this.show("stopped", "Stopped");
  }

  private async compiled(draft: Draft, options: string[], signal: AbortSignal, progress: Progress) {
    const source = joined(draft.files);
    const ir = this.subject.compiled[keyOf(source, options)];
    return ir ? { ir, log: "" } : compile(source, options, signal, progress);
  }

  private showAge(): void {
    const isStale = this.ran !== undefined && !same(this.ran, this.desk.draft);
    this.results.stale = isStale;
    this.editor.element.classList.toggle("stale", isStale);
    this.words.hidden = isStale && !this.isBusy;
  }

  private show(state: "busy" | "done" | "stopped", words: string, fraction?: number): void {
    if (state !== "busy" && document.activeElement === this.stopButton) {
      this.runButton.focus({ preventScroll: true });
    }
    this.status.dataset.state = state;
    this.stopButton.disabled = this.bar.hidden = state !== "busy";
    this.words.hidden = false;
    this.words.textContent = words;
    if (fraction === undefined) {
      this.bar.removeAttribute("value");
    } else {
      this.bar.value = fraction;
    }
  }
}
