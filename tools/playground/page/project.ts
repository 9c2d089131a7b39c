// The Project tab of a stage: the whole project, run with the reader's stages.
import { html } from "../../inspect/viewer/dom";
import { note } from "../../inspect/views/controls";
import { Refusal } from "../../simulator/base/refusal";
import { joined } from "../../simulator/base/source";
import { decode } from "../content/codec";
import { type Programs, type ProjectName, outlines, stagesWith } from "../projects/catalogue";
import { Player } from "../views/player";
import { textOf } from "./scripts";
import type { Job } from "./subject";
import { messageOf } from "./trouble";
import { compile, simulator } from "./workers";

/** The open stage is the text that ran. Another is the reader's if they have solved it. */
async function chosenPrograms(project: ProjectName, open: string, job: Job) {
  const lessons = decode(await textOf(`projects/${project}.js`)) as Programs;
  const programs: Programs = {};
  const [yours, others]: [string[], string[]] = [[], []];
  for (const name of [...stagesWith(project, open), ...outlines[project].helpers]) {
    const { solved, draft } = job.desk.store.read(name);
    const own = name === open ? job.draft : solved ? draft : undefined;
    const [source, lesson] = [joined(own?.files ?? []), lessons[name]];
    let ir = null;
    if (name === open) {
      ir = job.compiled.ir;
    } else if (own) {
      ir = source === lesson?.source ? lesson.ir : (await compile(source, [], job.signal)).ir;
    }
    if (ir !== null) {
      programs[name] = { source, ir };
      yours.push(name);
    } else if (lesson) {
      programs[name] = lesson;
      others.push(own ? `${name} (yours does not compile)` : name);
    }
  }
  const rest = others.length > 0 ? ` From the lesson: ${others.join(", ")}.` : "";
  return { programs, credits: `Your kernels: ${yours.join(", ")}.${rest}` };
}

/** `open` is the stage that `job` has run. */
export async function showProject(project: ProjectName, open: string, job: Job, panel: Element) {
  const { signal } = job;
  const view = html("div", { class: "view project" }, note("Preparing the kernels…"));
  const problem = html("pre", { class: "wraps", role: "alert", hidden: "" });
  panel.append(problem, view);
  const failed = (error: unknown) => {
    problem.textContent = error instanceof Refusal ? error.message : messageOf(error);
    problem.hidden = signal.aborted;
  };
  try {
    const { programs, credits } = await chosenPrograms(project, open, job);
    const { about, milliseconds } = await simulator.call("project", { project, programs }, signal);
    const next = () => simulator.call("frame", undefined, signal);
    const player = new Player({ milliseconds, next, failed }, signal);
    view.replaceChildren(player.element, note(about), note(credits));
  } catch (error) {
    view.replaceChildren();
    failed(error);
  }
}
