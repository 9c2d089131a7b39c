// The Steps view of the page: a kernel's source beside the watch, which replays a kept launch.
import { product } from "../../simulator/engine/range";
import type { Kernel } from "../../simulator/report/format";
import { mostKept, type Replay } from "../../simulator/report/replay";
import { link } from "../../simulator/service/link";
import { note } from "../views/controls";
import { watchView } from "../views/watch";
import { record } from "../watch/record";
import type { Choice, Recording } from "../watch/recording";
import type { Steps } from "./contents";
import { html } from "./dom";
import { listing } from "./viewer";

/** About a second's worth. Of a longer launch only the chosen group runs, so that no tab hangs. */
const mostSteps = 30_000_000;

const tooLarge =
  `A launch is kept only if its buffers take at most ${mostKept.each >> 20} MiB, and those of ` +
  `all kernels ${mostKept.all >> 20} MiB. Run the program with a smaller size.`;

export function recorderOf(replay: Replay): (choice: Choice) => Recording {
  const module = link(replay.units);
  return (choice) => {
    // On a device, a launch changes its own buffers.
    const { launch, memory } = structuredClone({ launch: replay.launch, memory: replay.memory });
    const device = memory && { ...memory, globals: new Map(memory.globals), goOn: () => true };
    const groups = replay.steps > mostSteps ? [choice.group] : undefined;
    return record(module, launch, { ...choice, ...replay.order }, { device, groups });
  };
}

function captionOf(replay: Replay, isFaulty: boolean): string {
  const { global, group } = replay.launch;
  const which = replay.isFaulty ? "the first faulty launch" : "one launch";
  return [
    `This is ${which}, with a range of ${global.join(" × ")} in groups of ${group.join(" × ")}.`,
    isFaulty && !replay.isFaulty ? `The faulty launch was another one. ${tooLarge}` : "",
    replay.hasChildren ? "The kernels that it enqueued cannot be followed here." : "",
    replay.steps > mostSteps && product(global) > product(group)
      ? "It is long, so only the chosen group runs again, and finds nothing that others wrote."
      : "",
  ].join(" ");
}

/** Marks a line, and scrolls the listing to it, but not the page. */
function markLine(source: HTMLElement, line: number): void {
  const row = source.querySelectorAll<HTMLElement>(".line")[line - 1];
  source.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row?.setAttribute("aria-current", "step");
  const top = (row?.offsetTop ?? source.scrollTop) - source.scrollTop;
  if (row && (top < 0 || top + 2 * row.offsetHeight > source.clientHeight)) {
    source.scrollTop = row.offsetTop - source.clientHeight / 2;
  }
}

export function stepsView(kernel: Kernel, { files, isFaulty, isChild, replay }: Steps): Element {
  if (!replay) {
    const child = "A kernel enqueued this one. Only a launch by the host can be followed.";
    return html("p", {}, isChild ? child : `No launch of this kernel was kept. ${tooLarge}`);
  }
  const source = listing(kernel);
  const recorder = recorderOf(replay);
  const request = (choice: Choice) => Promise.resolve(choice).then(recorder);
  const showLine = (line: number) => {
    markLine(source, line);
  };
  const { launch, suspect } = replay;
  const watch = watchView(launch, files, request, showLine, suspect, suspect?.line ?? 0);
  return html(
    "div",
    { class: "steps" },
    note(captionOf(replay, isFaulty)),
    html("div", { class: "columns" }, source, watch),
  );
}
