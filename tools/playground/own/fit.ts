// Finds a launch that a kernel works with, by changing only what the reader has not typed.
import { Refusal } from "../../simulator/base/refusal";
import type { SourceFile } from "../../simulator/base/source";
import type { Launch } from "../../simulator/engine/launch";
import type { Module } from "../../simulator/ir/module";
import { describeFaults } from "../../simulator/report/faults";
import { describeValues, valuesOf } from "./arguments";
import { type Entry, type Form, type Setup, fields } from "./form";
import { chosenForm, launchOfSetup } from "./setup";
import type { KernelParameter, Signature } from "./signature";
import { type Guess, suggest } from "./suggest";
import { type Trial, tryGuess } from "./trial";
import { type Variant, idleVariants, variantsFor } from "./variants";

/** In the simulator's steps: for one run of a variant, and for the search as a whole. */
const searchLimits = { run: 20_000_000, all: 100_000_000 };

/** The first guess, where another has taken its place. */
export interface Rejected extends Pick<Launch, "kernel" | "global" | "group"> {
  /** "m = 17, n = 31" */
  values: string;
  ending: Trial["ending"];
  faults: string;
}

export interface Fitted extends Guess {
  launch: Launch;
  /** The fields that the reader left to the playground, and that could cause a fault. */
  guessed: string[];
  rejected?: Rejected;
  /** The width and height of the picture, if a buffer is filled with one. */
  plane?: [number, number];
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

/** The first variant that works, if the search comes to one within its limit. */
function search(variants: Variant[], attempt: (variant: Variant) => Trial | undefined) {
  let steps = 0;
  for (const variant of variants) {
    const trial = attempt(variant);
    if (trial?.ending === "worked") {
      // Several groups show more of a kernel than one does.
      const several = { ...variant, isOneGroup: false };
      const wider = attempt(several);
      return wider?.ending === "worked" ? { ...wider, variant: several } : { ...trial, variant };
    }
    steps += trial?.steps ?? 0;
    if (steps > searchLimits.all) {
      break;
    }
  }
  return undefined;
}

/** `files` are the module's source, for quoting the faults of a guess that is rejected. */
export function fit(
  module: Module,
  setup: Setup,
  signatures: Signature[],
  files: SourceFile[],
): Fitted {
  const { form, signature } = chosenForm(setup, signatures);
  const guessed = guessesIn(form, signature);
  const arrays = signature.parameters.filter((each, i) => hasGuessedLength(each, form.entries[i]));
  const fitted = (launch: Launch, guess: Guess): Fitted => {
    const { entries, plane } = suggest(form, signature, guess);
    const hasPicture = entries.some(({ fill }) => fill === "picture") && plane[1] > 1;
    return { ...guess, launch, guessed, plane: hasPicture ? plane : undefined };
  };
  if (guessed.length === 0) {
    return fitted(launchOfSetup(setup, signatures), { grown: new Map(), variant: {} });
  }
  const attempt = (variant: Variant, maxSteps?: number) =>
    tryGuess(
      module,
      (grown) => launchOfSetup(setup, signatures, { grown, variant }),
      arrays,
      maxSteps,
    );
  const keyOf = (variant: Variant) =>
    JSON.stringify(suggest(form, signature, { grown: new Map(), variant }));
  const tried = new Set([keyOf({})]);
  /** Undefined for a launch that has been tried, or that cannot be made. */
  const attemptNew = (variant: Variant) => {
    try {
      const isNew = tried.size < tried.add(keyOf(variant)).size;
      return isNew ? attempt(variant, searchLimits.run) : undefined;
    } catch (error) {
      if (error instanceof Refusal) {
        return undefined;
      }
      throw error;
    }
  };
  const first = attempt({});
  const variants =
    first.ending === "idle" ? idleVariants : variantsFor(first.launch.global.length);
  const other = first.ending !== "worked" && search(variants, attemptNew);
  if (!other) {
    return fitted(first.launch, { grown: first.grown, variant: {} });
  }
  const { kernel, global, group } = first.launch;
  const values = describeValues(valuesOf(first.launch, signature));
  const faults = describeFaults(first.faults, files, global.length);
  return {
    ...fitted(other.launch, { grown: other.grown, variant: other.variant }),
    rejected: { kernel, global, group, values, ending: first.ending, faults },
  };
}
