// A lesson's kernel with the launch that its chapter makes, whole or broken on purpose.
import { button, html } from "../../inspect/viewer/dom";
import { type SourceFile, joined, locate } from "../../simulator/base/source";
import { keyOf } from "../../simulator/compiler/key";
import type { Example } from "../content/formats";
import { costChange } from "./cost-change";
import type { Desk } from "./desk";
import { applied } from "./draft";
import { openAsOwn } from "./own";
import { describeLaunch, notCompiled, reportOf, reportOfRepair, tour } from "./reports";
import type { Job, Subject } from "./subject";
import { Trouble, messageOf } from "./trouble";
import { wayBack } from "./visit";
import { simulator } from "./workers";

/** The costs of the lesson's own text, unless `files` are that text. */
async function traceBefore(example: Example, files: SourceFile[], signal: AbortSignal) {
  const { launch, options, compiled } = example;
  const ir = compiled[keyOf(joined(example.files), options)];
  if (ir === undefined || joined(files) === joined(example.files)) {
    return undefined;
  }
  return (await simulator.call("look", { ir, files: example.files, launch }, signal)).trace;
}

async function run(example: Example, isBroken: boolean, job: Job) {
  const { draft: { files }, compiled, look, report, signal } = job;
  const { launch } = example;
  if (compiled.ir === null) {
    report(notCompiled(files, compiled.log));
    return;
  }
  const caption = `It ran ${describeLaunch(launch)}.`;
  const seen = await look({ ir: compiled.ir, files, launch, example }, caption);
  if (example.faulty) {
    report(reportOfRepair(seen, caption));
    return;
  }
  const made = reportOf(seen, caption, {
    heading: "The same result as on a real runtime",
    message: `There was no fault, and the buffers hold what the chapter's program got. ${tour}`,
  });
  if (seen.faults !== "" && seen.finished && seen.difference === "") {
    made.message += "\nThe values still equal the real runtime's, but another device may differ.";
  }
  const before = seen.finished ? await traceBefore(example, files, signal) : undefined;
  if (before) {
    made.costs = costChange(before, seen.trace);
    // A lesson's edit that leaves the values right, and prints nothing, can only be about cost.
    if (isBroken && made.isQuiet) {
      made.isAboutCosts = true;
      made.heading = "The same result: compare the costs";
    }
  }
  report(made);
}

/** `chosen` counts from 1, and is 0 for the kernel as it is. */
function breakagesView({ name, breakages, faulty }: Example, chosen: number): Node[] {
  const links = ["As in the lesson", ...breakages.map((each) => each.title)].map((title, i) => {
    const href = i === 0 ? `#${name}` : `#${name}/break/${i}`;
    const label = i === 0 ? title : `${faulty ? "Mend" : "Break"} it: ${title}`;
    return html("a", { class: "button", href, "aria-current": String(i === chosen) }, label);
  });
  return breakages.length > 0 ? [html("nav", { class: "row breakages" }, ...links)] : [];
}

/** The first line that the breakage changed, or else the kernel's own. */
function lineToShow(example: Example, files: SourceFile[]): number | undefined {
  const [original, lines] = [joined(example.files).split("\n"), joined(files).split("\n")];
  const changed = lines.findIndex((line, i) => line !== original[i]);
  const head = new RegExp(String.raw`\bvoid\s+${example.launch.kernel}\s*\(`);
  const line = 1 + (changed >= 0 ? changed : lines.findIndex((each) => head.test(each)));
  return line > 0 && (changed >= 0 || locate(files, line).file.path === example.shown)
    ? line
    : undefined;
}

function ownLaunchView(example: Example, desk: Desk): HTMLElement {
  const note = "It opens as a kernel of your own, where every size and argument can be changed.";
  const said = html("span", { class: "note", role: "status" }, note);
  const open = async () => {
    const { compiled, files, options, launch } = example;
    const ir = compiled[keyOf(joined(files), options)] ?? "";
    const request = { ir, source: joined(files), launch };
    const setup = await simulator.call("setup", request, new AbortController().signal);
    openAsOwn(desk.store, example.title, joined(desk.draft.files), options, setup);
  };
  const change = button("Change the launch", () => {
    open().catch((error: unknown) => (said.textContent = messageOf(error)));
  });
  return html("div", { class: "below" }, html("div", { class: "row" }, change, said));
}

/** A link from the lesson promises the lesson's text, so the page says when it shows another. */
function sayIfEdited(notice: HTMLElement, desk: Desk): void {
  if (desk.isEdited) {
    notice.append("You changed this text earlier. Reset takes that back, and History keeps it.");
    desk.listen(() => (notice.hidden ||= !desk.isEdited));
  }
}

export function exampleSubject(example: Example, chapter: string, broken: number): Subject {
  const { name, title, shown, options, compiled } = example;
  const breakage = example.breakages[broken - 1];
  if (broken > 0 && !breakage) {
    throw new Trouble(`The example “${name}” has no “Break it” with the number ${broken}.`);
  }
  const start = applied({ files: example.files }, breakage && { files: breakage.files });
  const each = options
    .join(" ")
    .split(/ (?=-)/)
    .filter(Boolean);
  const built = each.flatMap((option, i) => [i ? " " : ", built with ", html("code", {}, option)]);
  const warning = example.faulty ? " This kernel has a fault on purpose." : "";
  const savedAs = breakage ? `${name}/break/${broken}` : name;
  const links = breakagesView(example, broken);
  const notice = html("div", { id: "edited", class: "notice" });
  return {
    name,
    savedAs,
    title,
    place: [wayBack(name, example.page, chapter), " · Example"],
    brief: [
      html(
        "p",
        {},
        `The chapter launches ${describeLaunch(example.launch)}`,
        ...built,
        ".",
        warning,
      ),
      ...links,
      notice,
    ],
    start,
    opensFresh: breakage !== undefined,
    shown,
    line: lineToShow(example, start.files),
    compiled,
    runsAtOnce: true,
    promise: "Press Run to launch the kernel, and to compare its result with a real runtime's.",
    options: () => options,
    panel(desk) {
      sayIfEdited(notice, desk);
      // A link to the address that is open does not load the page again. A shared text stays.
      links[0]?.childNodes[broken]?.addEventListener("click", () => {
        if (desk.name === savedAs) {
          desk.replace(start);
        }
      });
      return ownLaunchView(example, desk);
    },
    run: (job) => run(example, broken > 0, job),
    advice: (path) =>
      `Copy the course's kernels/ folder, put this file at ${path} in the copy, and give the ` +
      "copy to the chapter's program with --kernel-dir.",
  };
}
