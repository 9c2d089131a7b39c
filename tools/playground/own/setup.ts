// From a kernel that the reader pasted, and what they typed about it, to a launch.
import { Refusal } from "../../simulator/base/refusal";
import type { Argument, Launch } from "../../simulator/engine/launch";
import { bytesOf } from "./contents";
import { type Entry, type Form, type Setup, textNames } from "./form";
import { planOf } from "./plan";
import type { KernelParameter, Signature } from "./signature";
import { type Guess, suggest } from "./suggest";
import { splitNumbers } from "./typed";

export { type Setup, setupSchema } from "./form";
export { type Signature, signaturesOf } from "./signature";

export const firstKernel = `\
// Each work-item paints one pixel of a Julia set.
// Change c, and run it again.
__kernel void julia(__global uchar4* picture,
                    int width, int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const float2 c = (float2)(-0.4f, 0.6f);

    float2 z = (float2)(x, y) / (float2)(width, height) * 3 - 1.5f;
    int n = 0;
    while (n < 60 && dot(z, z) < 4) {
        z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        ++n;
    }
    const int4 colour = (int4)(9 * n, 4 * n + 15, 120 - n, 255);
    picture[y * width + x] = convert_uchar4_sat(colour);
}
`;

function withoutPadding(entry: Entry, { element: { isPadding = [] } }: KernelParameter): Entry {
  const words = splitNumbers(entry.text);
  const members = words.filter((_, i) => !isPadding[i % isPadding.length]);
  const isPadded = members.length < words.length && words.length % isPadding.length === 0;
  return isPadded ? { ...entry, text: members.join(" ") } : entry;
}

/** An entry follows its parameter to another type, or else to another name in the same place. */
function formOf({ kernel, parameters }: Signature, old?: Form, withPadding = false): Form {
  const isGone = ({ name }: Entry) => parameters.every((other) => other.name !== name);
  const entries = parameters.map((parameter, i): Entry => {
    const { name, type } = parameter;
    const isAlike = (entry: Entry) => entry.type.endsWith("*") === type.endsWith("*");
    const kept =
      old?.entries.find((entry) => entry.name === name && isAlike(entry)) ??
      old?.entries.find((entry, place) => place === i && entry.type === type && isGone(entry));
    const entry: Entry = { length: "", fill: "suggested", text: "", ...kept, name, type };
    return withPadding ? withoutPadding(entry, parameter) : entry;
  });
  return { kernel, global: old?.global ?? "", group: old?.group ?? "", entries };
}

/** Keeps what was typed for each kernel and parameter that is still there. */
export function defaultSetup(signatures: Signature[], previous?: Setup): Setup {
  const names = signatures.map(({ kernel }) => kernel);
  const list = (items: { name: string }[]) => items.map(({ name }) => name).join();
  const forms = signatures.map((signature) => {
    const same = previous?.forms.find(({ kernel }) => kernel === signature.kernel);
    const renamed = previous?.forms.find(
      (form) => !names.includes(form.kernel) && list(form.entries) === list(signature.parameters),
    );
    return formOf(signature, same ?? renamed, previous?.withPadding);
  });
  return { kernel: names.find((name) => name === previous?.kernel) ?? names[0] ?? "", forms };
}

/** What the form shows: the chosen kernel's fields, and no text that a menu has put away. */
export function shownPart(given: Setup, signatures: Signature[]): Setup {
  const { kernel, forms } = defaultSetup(signatures, given);
  const shown = ({ name, type, length, fill, text }: Entry): Entry => {
    const hasText = textNames[fill] !== undefined && !type.startsWith("__local");
    return type.endsWith("*")
      ? { name, type, length, fill, text: hasText ? text : "" }
      : { name, type, length: "", fill: "suggested", text };
  };
  const chosen = forms.filter((form) => form.kernel === kernel);
  return { kernel, forms: chosen.map((form) => ({ ...form, entries: form.entries.map(shown) })) };
}

export function chosenForm(given: Setup, signatures: Signature[]) {
  const setup = defaultSetup(signatures, given);
  const index = signatures.findIndex(({ kernel }) => kernel === setup.kernel);
  const [form, signature] = [setup.forms[index], signatures[index]];
  if (!form || !signature) {
    throw new Refusal("invalid", "There is no kernel to run. Start a function with __kernel void.");
  }
  return { form, signature };
}

/** Throws a Refusal that names the field to blame, before any buffer is made. */
export function launchOfSetup(setup: Setup, signatures: Signature[], guess?: Guess): Launch {
  const { form, signature } = chosenForm(setup, signatures);
  const { global, group, parts } = planOf(suggest(form, signature, guess), signature);
  const buffers: Uint8Array[] = [];
  const unset: number[] = [];
  const list = parts.map(({ parameter: { kind, element }, contents }): Argument => {
    if (kind === "local") {
      return { kind, size: contents.length * element.size };
    }
    const bytes = bytesOf(contents, element);
    if (kind !== "buffer") {
      return { kind: "value", bytes };
    }
    if (contents.fill === "unset") {
      unset.push(buffers.length);
    }
    return { kind, buffer: buffers.push(bytes) - 1 };
  });
  return { kernel: form.kernel, global, group, arguments: list, buffers, unset };
}
