// From a kernel that the reader pasted, and what they typed about it, to a launch.
import { Refusal } from "../../simulator/base/refusal";
import type { Argument, Launch } from "../../simulator/engine/launch";
import { bytesOf } from "./contents";
import type { Entry, Form, Setup } from "./form";
import { planOf } from "./plan";
import type { Signature } from "./signature";
import { suggest } from "./suggest";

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

function formOf({ kernel, parameters }: Signature, old?: Form): Form {
  const entries = parameters.map(({ name, type }): Entry => {
    const kept = old?.entries.find((entry) => entry.name === name && entry.type === type);
    return kept ?? { name, type, length: "", fill: "suggested", text: "" };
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
    return formOf(signature, same ?? renamed);
  });
  return { kernel: names.find((name) => name === previous?.kernel) ?? names[0] ?? "", forms };
}

function chosenPlan(given: Setup, signatures: Signature[]) {
  const setup = defaultSetup(signatures, given);
  const index = signatures.findIndex(({ kernel }) => kernel === setup.kernel);
  const [form, signature] = [setup.forms[index], signatures[index]];
  if (!form || !signature) {
    throw new Refusal("invalid", "There is no kernel to run. Start a function with __kernel void.");
  }
  return { kernel: setup.kernel, ...planOf(suggest(form, signature), signature) };
}

/** Throws a Refusal that names the field to blame, before any buffer is made. */
export function launchOfSetup(setup: Setup, signatures: Signature[]): Launch {
  const { kernel, global, group, parts } = chosenPlan(setup, signatures);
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
  return { kernel, global, group, arguments: list, buffers, unset };
}
