// A text as the reader's own kernel, and a form that is typed into.
import assert from "node:assert/strict";
import type { Entry, Setup } from "../../../tools/playground/own/form";
import { defaultSetup, signaturesOf } from "../../../tools/playground/own/setup";
import { compile } from "../../../tools/simulator/compiler/node";
import { parse } from "../../../tools/simulator/ir/parse";

export interface Typed {
  global?: string;
  group?: string;
  entries?: Record<string, Partial<Entry>>;
}

export async function programOf(text: string) {
  const { ir, log } = await compile(text);
  assert.ok(ir !== null, log);
  const module = parse(ir);
  const signatures = signaturesOf(module, text);

  function setupOf(kernel: string, { global = "", group = "", entries = {} }: Typed = {}): Setup {
    const forms = defaultSetup(signatures).forms.map((form) => {
      const filled = form.entries.map((entry) => ({ ...entry, ...entries[entry.name] }));
      return form.kernel === kernel ? { kernel, global, group, entries: filled } : form;
    });
    return { kernel, forms };
  }
  return { ir, files: [{ path: "kernel.cl", text }], module, signatures, setupOf };
}
