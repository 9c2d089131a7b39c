// Tries a guessed launch, and makes each guessed array as long as the kernel turns out to need.
import type { Fault } from "../../simulator/engine/events";
import type { Launch } from "../../simulator/engine/launch";
import { run } from "../../simulator/engine/run";
import type { Module } from "../../simulator/ir/module";
import { type Entry, type Form, type Setup, fields } from "./form";
import { chosenForm, launchOfSetup } from "./setup";
import type { KernelParameter, Signature } from "./signature";
import type { Grown } from "./suggest";
import { FieldError } from "./typed";

/** Longer data can lead a kernel further still, as when one buffer holds indices into another. */
const mostRounds = 4;

export interface Fitted {
  launch: Launch;
  grown: Grown;
  /** The fields that the reader left to the playground, and that could cause a fault. */
  guessed: string[];
}

function hasGuessedLength({ kind }: KernelParameter, entry?: Entry): boolean {
  return kind !== "value" && entry?.length.trim() === "" && entry.fill !== "numbers";
}

function guessesIn(form: Form, { parameters, requiredGroup }: Signature): string[] {
  const isEmpty = (text = "") => text.trim() === "";
  const ofParameters = parameters.flatMap((parameter, i) => {
    const [{ name, kind, reads }, entry] = [parameter, form.entries[i]];
    const { fill, text } = entry ?? {};
    const isOpen = fill === "suggested" || (fill === "constant" && isEmpty(text));
    return [
      kind === "value" && isEmpty(text) && fields.value(name),
      hasGuessedLength(parameter, entry) && fields.length(name),
      kind === "buffer" && reads && isOpen && fields.contents(name),
    ];
  });
  return [
    isEmpty(form.global) && fields.global,
    isEmpty(form.group) && !requiredGroup && fields.group,
    ...ofParameters,
  ].filter((field) => field !== false);
}

/** For each of `arrays` that is overrun, the length that it needs. An endless loop gives none. */
function overruns(module: Module, launch: Launch, arrays: KernelParameter[]): Grown {
  const needed: Grown = new Map();
  const fault = (found: Fault) => {
    if (found.kind === "out-of-bounds" && found.offset >= 0 && found.region?.space !== "private") {
      const array = arrays.find(({ name }) => name === found.region?.name);
      if (array) {
        const length = Math.ceil((found.offset + found.size) / array.element.size);
        needed.set(array.name, Math.max(length, needed.get(array.name) ?? 0));
      }
    }
  };
  const ends = arrays.length > 0 && run(module, launch, [{ fault }], { onlyStart: true }).finished;
  return ends ? needed : new Map<string, number>();
}

export function fit(module: Module, setup: Setup, signatures: Signature[]): Fitted {
  const { form, signature } = chosenForm(setup, signatures);
  const arrays = signature.parameters.filter((each, i) => hasGuessedLength(each, form.entries[i]));
  let grown: Grown = new Map();
  let launch = launchOfSetup(setup, signatures);
  for (let round = 0; round < mostRounds; ++round) {
    const needed = overruns(module, launch, arrays);
    if (needed.size === 0) {
      break;
    }
    const larger = new Map([...grown, ...needed]);
    try {
      [launch, grown] = [launchOfSetup(setup, signatures, larger), larger];
    } catch (error) {
      if (!(error instanceof FieldError)) {
        throw error;
      }
      break; // No array can be that long, so the run shows the overrun.
    }
  }
  return { launch, grown, guessed: guessesIn(form, signature) };
}
