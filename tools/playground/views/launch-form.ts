// The form in which the reader sets up a launch of their own kernel.
import { html } from "../../inspect/viewer/dom";
import { counted } from "../../inspect/viewer/words";
import { labelled, note, row, select } from "../../inspect/views/controls";
import { type ElementType, elementNamed } from "../../inspect/watch/elements";
import { type Fill, fills } from "../own/contents";
import { type Entry, fields, type Form, mostTyped, refill, textNames } from "../own/form";
import { planOf } from "../own/plan";
import { defaultSetup, type Setup, type Signature } from "../own/setup";
import type { KernelParameter } from "../own/signature";
import { type FullForm, type Guess, suggest } from "../own/suggest";
import { FieldError, product } from "../own/typed";
import { imageField } from "./image-field";

const fillNames: Record<Fill, string> = {
  counting: "0, 1, 2, …",
  zeros: "Zeros",
  random: "Random numbers",
  constant: "A constant",
  numbers: "Typed numbers",
  picture: "A picture",
  unset: "Left unset",
};

/** In milliseconds. "16x" on the way to "16x16" is not yet a fault. */
const pause = 600;

type Box = HTMLInputElement | HTMLTextAreaElement;

function valueLabel({ name, slots }: ElementType): string {
  if (!elementNamed(name) && slots.length <= 16) {
    return `Members, in order: ${slots.map(({ scalar }) => scalar).join(", ")}`;
  }
  return slots.length > 1 ? `Value: 1 or ${slots.length} numbers` : "Value";
}

/** The form of one kernel. It edits `form` in place. */
class KernelForm {
  readonly element = html("div");
  private readonly boxes = new Map<Box, string>();
  /** Each brings one control up to date with the suggestions. */
  private readonly updates: ((full: FullForm) => void)[] = [];
  private timer = 0;
  /** What the last run found. Any edit makes it stale. */
  private guess?: Guess;
  private readonly total = note();
  private readonly problem = html("p", { class: "problem", id: "launch-problem", role: "alert" });

  constructor(
    private readonly form: Form,
    private readonly signature: Signature,
    private readonly changed: () => void,
  ) {
    const sizes = (["global", "group"] as const).map((key) =>
      labelled(
        fields[key],
        this.box(form, key, fields[key], (full) => full[key]),
      ),
    );
    const rows = signature.parameters.flatMap((parameter, i) => {
      const entry = form.entries[i];
      return entry ? [this.parameterRow(parameter, entry, i)] : [];
    });
    this.element.append(row(...sizes), this.total, ...rows);
    this.update();
  }

  showGuess(guess: Guess): void {
    this.guess = guess;
    this.update();
  }

  private edited(delay = 0): void {
    this.guess = undefined;
    this.update(delay);
    this.changed();
  }

  private box<Key extends string>(
    owner: Record<Key, string>,
    key: Key,
    field: string,
    suggestion: (full: FullForm) => string | undefined,
    tag: "input" | "textarea" = "input",
  ): Box {
    const box = html(tag, { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    box.setAttribute("name", field);
    box.addEventListener("input", () => {
      const isTooLong = box.value.length > mostTyped[tag === "input" ? "field" : "list"];
      if (isTooLong) {
        box.value = owner[key];
        this.complain(new FieldError(field, "That text is too long, and was not taken."), box);
      } else {
        owner[key] = box.value;
        this.edited(pause);
      }
    });
    this.boxes.set(box, field);
    this.updates.push((full) => {
      box.placeholder = suggestion(full) ?? "";
      if (box.value !== owner[key]) {
        box.value = owner[key];
      }
    });
    return box;
  }

  private contentsFields(entry: Entry, i: number): HTMLElement[] {
    const field = fields.contents(entry.name);
    const options = fills.map((fill) => [fill, fillNames[fill]] as const);
    const choice = select<Entry["fill"]>([["suggested", ""], ...options], entry.fill, (fill) => {
      refill(entry, fill);
      this.edited();
    });
    choice.name = `Fill of ${entry.name}`;
    const texts = (["input", "textarea"] as const).map((tag) =>
      labelled(
        "",
        this.box(entry, "text", field, (full) => full.entries[i]?.text, tag),
      ),
    );
    const image = imageField(entry, () => {
      choice.value = entry.fill;
      this.edited();
    });
    this.updates.push((full) => {
      const fill = full.entries[i]?.fill ?? "zeros";
      image.show(fill === "picture");
      const guess = entry.fill === "suggested" ? `Guess: ${fillNames[fill]}` : "Guess";
      choice.options[0]?.replaceChildren(guess);
      texts.forEach((label, isList) => {
        label.hidden = !textNames[fill] || (fill === "numbers") !== Boolean(isList);
        label.firstElementChild?.replaceChildren(textNames[fill] ?? "");
      });
    });
    return [labelled("Contents", choice), ...texts, image.element];
  }

  private parameterRow({ name, type, kind, element }: KernelParameter, entry: Entry, i: number) {
    const controls: HTMLElement[] = [];
    if (kind === "value") {
      const label = valueLabel(element);
      const suggestion = (full: FullForm) => full.entries[i]?.text;
      controls.push(labelled(label, this.box(entry, "text", fields.value(name), suggestion)));
    } else if (kind === "unsupported") {
      controls.push(note("The simulator cannot pass this type."));
    } else {
      const suggestion = (full: FullForm) => full.entries[i]?.length;
      const box = this.box(entry, "length", fields.length(name), suggestion);
      controls.push(
        labelled("Length", box),
        ...(kind === "buffer" ? this.contentsFields(entry, i) : []),
      );
    }
    return html(
      "div",
      { class: "parameter", role: "group", "aria-label": name },
      html("code", {}, `${type} `, html("b", {}, name)),
      row(...controls),
    );
  }

  /** Puts the message just below the row of the field that it names. */
  private complain(error: FieldError, box?: Box) {
    box?.setAttribute("aria-invalid", "true");
    box?.setAttribute("aria-describedby", this.problem.id);
    this.problem.textContent = error.message;
    (box?.closest(".fields") ?? this.total).after(this.problem);
  }

  /** A message waits for `delay` milliseconds. */
  private update(delay = 0) {
    clearTimeout(this.timer);
    const full = suggest(this.form, this.signature, this.guess);
    for (const update of this.updates) {
      update(full);
    }
    for (const box of this.boxes.keys()) {
      box.removeAttribute("aria-invalid");
      box.removeAttribute("aria-describedby");
    }
    try {
      const { global, group } = planOf(full, this.signature);
      const groups = counted(product(global) / product(group), "group");
      this.total.textContent = `${counted(product(global), "work-item")} in ${groups}.`;
      this.problem.remove();
    } catch (error) {
      if (!(error instanceof FieldError)) {
        throw error;
      }
      const blamed = [...this.boxes].find(
        ([box, field]) => field === error.field && !box.closest("[hidden]"),
      );
      this.timer = window.setTimeout(() => {
        this.total.textContent = "";
        this.complain(error, blamed?.[0]);
      }, delay);
    }
  }
}

/** Calls `changed` after every edit, also one that leaves a field faulty. */
export function launchForm(
  signatures: Signature[],
  given: Setup,
  changed: (setup: Setup) => void,
): { element: HTMLElement; showGuess: (guess: Guess) => void } {
  const setup = structuredClone(defaultSetup(signatures, given));
  const body = html("div");
  let shown: KernelForm | undefined;
  const report = () => {
    changed(structuredClone(setup));
  };

  function show() {
    const index = signatures.findIndex(({ kernel }) => kernel === setup.kernel);
    const [form, signature] = [setup.forms[index], signatures[index]];
    shown = form && signature && new KernelForm(form, signature, report);
    body.replaceChildren(
      shown?.element ?? note("There is no kernel yet. Start a function with __kernel void."),
    );
  }

  const kernels = signatures.map(({ kernel }) => [kernel, kernel] as const);
  const choice = select(kernels, setup.kernel, (kernel) => {
    setup.kernel = kernel;
    show();
    report();
  });
  choice.name = "Kernel";
  show();
  const element = html(
    "div",
    { class: "view launch" },
    kernels.length > 1 ? row(labelled("Kernel", choice)) : "",
    body,
    note(
      "An empty field takes the guess that it shows in grey italics. " +
        "A size is written like 64 or 16x16, and a length counts elements.",
    ),
  );
  return { element, showGuess: (guess) => shown?.showGuess(guess) };
}
