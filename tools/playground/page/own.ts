// The reader's own kernel, with a form for its launch.
import { html } from "../../inspect/viewer/dom";
import { joined } from "../../simulator/base/source";
import { keyOf } from "../../simulator/compiler/key";
import { type Setup, firstKernel } from "../own/setup";
import { built } from "./built";
import type { Desk } from "./desk";
import { type Draft, longestOptions, same } from "./draft";
import { kernelButtons } from "./kernel-list";
import { addKernel, ownName, ownTitle } from "./kernels";
import { OwnLaunch } from "./own-launch";
import { describeLaunch, notCompiled, reportOfOwn } from "./reports";
import type { Store } from "./store";
import type { Job, Subject } from "./subject";
import { compile, simulator } from "./workers";

const path = "kernel.cl";

/** Quotes keep spaces in a word, as in `-D "SUM=a + b"`. */
function wordsOf(options: string): string[] {
  return (options.match(/("[^"]*"?|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ""));
}

function optionsField(desk: Desk): HTMLElement {
  const field = html("input", {
    id: "options",
    placeholder: "-D TILE=16",
    maxlength: longestOptions,
    spellcheck: "false",
    autocapitalize: "off",
  });
  field.value = desk.draft.options ?? "";
  field.addEventListener("input", () => {
    desk.edit({ options: field.value || undefined });
  });
  desk.listen((change) => {
    if (change === "replaced") {
      field.value = desk.draft.options ?? "";
    }
  });
  return html("label", { class: "options" }, "Build options", field);
}

const files = [{ path, text: firstKernel }];
const compiled = { [keyOf(joined(files))]: built.firstIr };

function optionsOf(draft: Draft): string[] {
  return wordsOf(draft.options ?? "");
}

async function irOf(draft: Draft, signal: AbortSignal): Promise<string | null> {
  const [source, options] = [joined(draft.files), optionsOf(draft)];
  return compiled[keyOf(source, options)] ?? (await compile(source, options, signal)).ir;
}

/** Opens a text as a new kernel of the reader's own. */
export function openAsOwn(
  store: Store,
  title: string,
  text: string,
  options: string[],
  setup: Setup,
): void {
  const draft = { files: [{ path, text }], options: options.join(" ") || undefined, setup };
  location.hash = addKernel(store, title, draft);
}

async function run(job: Job, form: OwnLaunch | undefined): Promise<void> {
  const { draft, compiled: { ir, log }, desk, signal, look, report } = job;
  if (ir === null) {
    report(notCompiled(draft.files, log));
    return;
  }
  await form?.take(draft, ir, signal);
  const { files, setup } = draft;
  const fitted = await simulator.call("launch", { ir, files, setup }, signal);
  if (same(draft, desk.draft)) {
    form?.showGuess(fitted);
  }
  const { launch, guessed, plane } = fitted;
  const caption = `It ran ${describeLaunch(launch)}.`;
  const seen = await look({ ir, files, launch, guessed, plane }, caption);
  report(reportOfOwn(seen, caption, fitted));
}

export function ownSubject(savedAs: string): Subject {
  const lead = "Write or paste a kernel in OpenCL C 1.2. Its launch is below the editor.";
  const buttons = html("div", { class: "row" });
  let form: OwnLaunch | undefined;
  return {
    name: ownName,
    savedAs,
    title: ownTitle,
    place: ["Playground"],
    brief: [html("p", {}, lead), buttons],
    start: { files },
    shown: path,
    compiled,
    runsAtOnce: true,
    promise: "Press Run to compile the kernel and launch it.",
    options: optionsOf,
    run: (job) => run(job, form),
    advice: () => `The file is ${path}. The launch is not in it; a link from Share holds both.`,
    inPanel: ({ options }) => ({ options, setup: form?.setup }),
    panel(desk, signal) {
      buttons.append(...kernelButtons(desk));
      form = new OwnLaunch(desk, (draft) => irOf(draft, signal), signal);
      const title = html("h2", {}, "Launch");
      return html("div", { class: "below" }, title, form.element, optionsField(desk));
    },
  };
}
