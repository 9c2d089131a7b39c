// Loads the playground's other files. `file://` blocks `fetch`, so each file is a script that
// calls `stepsContent` with its text.
import { html } from "../../inspect/viewer/dom";
import { Trouble } from "./trouble";

const patience = 120_000;
const delivered = new WeakMap<Element, string>();
const loads = new Map<string, Promise<string>>();

Object.assign(globalThis, {
  stepsContent(_name: string, text: string) {
    if (document.currentScript) {
      delivered.set(document.currentScript, text);
    }
  },
});

async function load(path: string): Promise<string> {
  const script = html("script", { src: `playground/${path}` });
  await new Promise((done) => {
    script.addEventListener("load", done);
    script.addEventListener("error", done);
    setTimeout(done, patience);
    document.head.append(script);
  });
  script.remove();
  const text = delivered.get(script);
  if (text === undefined) {
    loads.delete(path);
    const cure = location.protocol === "file:" ? "that the book is complete" : "your connection";
    throw new Trouble(`The file playground/${path} could not be loaded. Check ${cure}.`);
  }
  return text;
}

/** Keeps what it has loaded, and tries again what has failed. */
export function textOf(path: string): Promise<string> {
  const text = loads.get(path) ?? load(path);
  loads.set(path, text);
  return text;
}

export function encodedContent(name: string): Promise<string> {
  return textOf(`content/${name}.js`);
}
