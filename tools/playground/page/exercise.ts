// An exercise: its task, its hints and solution, and the checker's verdict.
import { button, html } from "../../inspect/viewer/dom";
import type { Entry, Exercise } from "../content/formats";
import { projectOf } from "../projects/catalogue";
import type { Desk } from "./desk";
import type { Draft } from "./draft";
import { listing } from "./highlight";
import { markdown } from "./markdown";
import { showProject } from "./project";
import { describeLaunch } from "./reports";
import { encodedContent } from "./scripts";
import type { Job, Subject } from "./subject";
import { wayBack } from "./visit";
import { simulator } from "./workers";

/** The hints and the solution share a box that scrolls by itself. The page stays still. */
function scrollTo(part: Element | null): void {
  const box = part?.closest(".shown");
  if (part && box) {
    box.scrollTop += part.getBoundingClientRect().top - box.getBoundingClientRect().top;
  }
}

function hintsView({ hints }: Exercise, desk: Desk): [view: HTMLElement, more: HTMLElement] {
  const list = html("ol", { class: "hints", "aria-live": "polite" });
  const view = html("details", { open: "" }, html("summary", {}, "Hints"), list);
  const more = button("", () => {
    desk.update({ hints: Math.min(hints.length, desk.saved.hints + 1) });
    view.open = true;
    scrollTo(list.lastElementChild);
  });
  const update = () => {
    for (const hint of hints.slice(list.children.length, desk.saved.hints)) {
      list.append(html("li", {}, markdown(hint)));
    }
    const shown = list.children.length;
    view.hidden = shown === 0;
    more.textContent =
      shown < hints.length ? `Hint ${shown + 1} of ${hints.length}` : "No more hints";
    more.setAttribute("aria-disabled", String(shown === hints.length));
  };
  desk.listen(update);
  update();
  return [view, more];
}

function solutionView(text: string, take: () => void): [view: HTMLElement, toggle: HTMLElement] {
  const view = html(
    "div",
    { id: "solution", hidden: "" },
    html(
      "div",
      { class: "row" },
      button("Put it in the editor", take),
      html("span", { class: "note" }, "History keeps your own text."),
    ),
    listing(text.trimEnd()),
  );
  const toggle = button("Show the solution", () => {
    view.hidden = !view.hidden;
    toggle.textContent = view.hidden ? "Show the solution" : "Hide the solution";
    scrollTo(view.hidden ? null : view);
  });
  return [view, toggle];
}

function linkTo(next: Entry | undefined): HTMLElement | undefined {
  return next && html("a", { class: "next", href: `#${next.name}` }, `Next: ${next.title} →`);
}

async function check(exercise: Exercise, next: Entry | undefined, job: Job): Promise<void> {
  const { draft, signal } = job;
  const source = draft.files[0]?.text ?? "";
  const compiled = [job.compiled];
  for (const options of job.compiled.ir === null ? [] : exercise.builds.slice(1)) {
    compiled.push(await job.compileWith(options));
  }
  const encoded = await encodedContent(exercise.name);
  const verdict = await simulator.call("judge", { encoded, source, compiled }, signal);
  const { status, message, lines, shown } = verdict;
  const project = projectOf(exercise.name);
  if (project && shown) {
    job.project((panel) => void showProject(project, exercise.name, job, panel));
  }
  if (status === "pass") {
    const watch = project ? button("Watch it run in the project", job.openProject) : "";
    const offer = html("span", { class: "row" }, watch, linkTo(next) ?? "");
    job.desk.update({ solved: true });
    job.report({ tone: "good", heading: "PASS: solved", message, offer });
  } else if (status === "fail") {
    job.report({ tone: "bad", heading: "FAIL: not solved yet", message, lines });
  } else {
    job.report({ tone: "plain", heading: "The simulator cannot check this", message, lines });
  }
  if (shown) {
    const caption = `The trial with ${shown.trial.label}: ${describeLaunch(shown.launch)}.`;
    await job.look({ ...shown, files: draft.files }, caption);
  }
}

export function exerciseSubject(exercise: Exercise, chapter: string, next?: Entry): Subject {
  const { name, title, workspaceFile: path, compiled } = exercise;
  const draftOf = (text: string): Draft => ({ files: [{ path, text }] });
  const badge = html("span", { class: "badge", hidden: "" }, "✓ Solved");
  return {
    name,
    savedAs: name,
    title,
    place: [wayBack(name, `${exercise.page}#exercises`, chapter), ` · Exercise ${name} `, badge],
    brief: [markdown(exercise.task)],
    start: draftOf(exercise.starter),
    shown: path,
    compiled,
    runsAtOnce: false,
    isStage: projectOf(name) !== undefined,
    promise: "Press Run to check your answer on the checker's trials.",
    options: () => exercise.builds[0] ?? [],
    run: (job) => check(exercise, next, job),
    advice: () =>
      `Put the file at workspace/${path} in your copy of the course. ` +
      `Then build/bin/exercises check ${name} tries it on a real device.`,
    help(desk) {
      const showBadge = () => (badge.hidden = !desk.saved.solved);
      desk.listen(showBadge);
      showBadge();
      const [hints, more] = hintsView(exercise, desk);
      const [solution, toggle] = solutionView(exercise.solution, () => {
        desk.replace(draftOf(exercise.solution));
      });
      const row = html("div", { class: "row" }, more, toggle, linkTo(next) ?? "");
      return html("div", { class: "help" }, row, html("div", { class: "shown" }, hints, solution));
    },
  };
}
