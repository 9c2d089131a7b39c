// The reader's own kernel, with a form for its launch.
import { html } from "../../inspect/viewer/dom";
import { joined } from "../../simulator/base/source";
import { keyOf } from "../../simulator/compiler/key";
import { type Setup, type Signature, defaultSetup, firstKernel } from "../own/setup";
import { launchForm } from "../views/launch-form";
import { built } from "./built";
import { Desk } from "./desk";
import { longestOptions } from "./draft";
import { describeLaunch, notCompiled, reportOf, tour } from "./reports";
import type { Store } from "./store";
import type { Job, Subject } from "./subject";
import { simulator } from "./workers";

export const ownName = "own";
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

/** Opens a text as the reader's own kernel. The one that was there can be restored. */
export function openAsOwn(store: Store, text: string, options: string[], setup: Setup): void {
  const draft = { files: [{ path, text }], options: options.join(" ") || undefined, setup };
  new Desk(store, ownName, { files }).replace(draft);
  location.hash = ownName;
}

export function ownSubject(): Subject {
  const form = html("div", { id: "launch" });
  let signatures: Signature[] | undefined;

  function showForm(desk: Desk) {
    form.replaceChildren(
      signatures?.length
        ? launchForm(signatures, defaultSetup(signatures, desk.draft.setup), (setup) => {
            desk.edit({ setup: structuredClone(setup) });
          })
        : html("p", { class: "note" }, "Run the kernel, and its sizes and arguments appear here."),
    );
  }

  async function run({ draft, compiled: { ir, log }, desk, signal, look, report }: Job) {
    if (ir === null) {
      report(notCompiled(draft.files, log));
      return;
    }
    const found = await simulator.call("signatures", ir, signal);
    if (JSON.stringify(found) !== JSON.stringify(signatures)) {
      signatures = found;
      showForm(desk);
    }
    const launch = await simulator.call("launch", { ir, setup: draft.setup }, signal);
    const caption = `It ran ${describeLaunch(launch)}.`;
    const seen = await look({ ir, files: draft.files, launch }, caption);
    const made = reportOf(seen, caption, { heading: "It ran with no fault", message: tour });
    if (seen.overruns.length > 0) {
      made.message +=
        "\nThe kernel may be right. Under Launch, each size in grey italics is only a guess.";
    }
    report(made);
  }

  const brief =
    "Write or paste a kernel in OpenCL C 1.2, and run it. Its sizes and arguments are below " +
    "the editor.";
  return {
    name: ownName,
    savedAs: ownName,
    title: "Your own kernel",
    place: ["Playground"],
    brief: [html("p", {}, brief)],
    start: { files },
    shown: path,
    compiled: { [keyOf(joined(files))]: built.firstIr },
    runsAtOnce: true,
    promise: "Press Run to compile the kernel and launch it.",
    options: (draft) => wordsOf(draft.options ?? ""),
    run,
    advice: () => `The file is ${path}. The launch is not in it; a link from Share holds both.`,
    panel(desk) {
      showForm(desk);
      desk.listen((change) => {
        if (change === "replaced") {
          showForm(desk);
        }
      });
      return html("div", { class: "below" }, html("h2", {}, "Launch"), form, optionsField(desk));
    },
  };
}
