// The launch form of the reader's own kernel. It follows the text, so that nothing can be typed
// into the form of a kernel that is no longer there.
import { html } from "../../inspect/viewer/dom";
import { note } from "../../inspect/views/controls";
import { joined } from "../../simulator/base/source";
import { withoutComments } from "../../simulator/base/text";
import { type Setup, type Signature, defaultSetup, shownPart } from "../own/setup";
import type { Guess } from "../own/suggest";
import { launchForm } from "../views/launch-form";
import type { Desk } from "./desk";
import type { Draft } from "./draft";
import { messageOf } from "./trouble";
import { simulator } from "./workers";

/** In milliseconds after the last key. */
const pause = 400;

/** Each kernel's name and parameters. While these stay, the form can stay too. */
function headsOf({ files }: Draft): string {
  const heads = withoutComments(joined(files)).match(/\b(__)?kernel\b[^{;]*/g) ?? [];
  return heads.join().replace(/\s+/g, "");
}

function programOf({ files, options }: Draft): string {
  return JSON.stringify([files, options]);
}

export class OwnLaunch {
  readonly element = html("div", { id: "launch" });
  private shown?: { heads: string; signatures: Signature[]; form: ReturnType<typeof launchForm> };
  /** The last program that was sent to the compiler. */
  private asked = "";
  private isReading = false;
  private timer = 0;

  /** `irOf` gives null for a draft that does not compile. */
  constructor(
    private readonly desk: Desk,
    private readonly irOf: (draft: Draft) => Promise<string | null>,
    private readonly signal: AbortSignal,
  ) {
    desk.listen((change) => {
      if (change === "replaced" && this.shown) {
        this.show(this.shown.heads, this.shown.signatures);
      }
      if (change !== "progress") {
        this.follow(pause);
      }
    });
    this.follow(0);
  }

  /** What the form shows of the draft's launch, and nothing else. */
  get setup(): Setup | undefined {
    const { setup } = this.desk.draft;
    return setup && this.shown && shownPart(setup, this.shown.signatures);
  }

  /** Takes the kernels of a draft that has compiled. */
  async take(draft: Draft, ir: string, signal: AbortSignal): Promise<void> {
    const source = joined(draft.files);
    const signatures = await simulator.call("signatures", { ir, source }, signal);
    const isNew = JSON.stringify(signatures) !== JSON.stringify(this.shown?.signatures);
    if (isNew && programOf(draft) === programOf(this.desk.draft)) {
      this.show(headsOf(draft), signatures);
    }
  }

  showGuess(guess: Guess): void {
    this.shown?.form.showGuess(guess);
  }

  private show(heads: string, signatures: Signature[]): void {
    const given = defaultSetup(signatures, this.desk.draft.setup);
    const form = launchForm(signatures, given, (setup) => {
      this.desk.edit({ setup });
    });
    this.shown = { heads, signatures, form };
    this.element.replaceChildren(form.element);
  }

  private follow(delay: number): void {
    if (this.shown?.heads !== headsOf(this.desk.draft)) {
      [this.shown, this.asked] = [undefined, ""];
      this.element.replaceChildren(note("Reading the kernel's arguments…"));
    }
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.read(), delay);
  }

  /** One at a time, and never cut short: to end the compiler would mean to load it again. */
  private async read(): Promise<void> {
    const { draft } = this.desk;
    if (this.isReading || this.signal.aborted || this.asked === programOf(draft)) {
      return;
    }
    [this.isReading, this.asked] = [true, programOf(draft)];
    let why = "The form appears when the text compiles. Run shows the errors.";
    try {
      const ir = await this.irOf(draft);
      if (ir !== null) {
        await this.take(draft, ir, this.signal);
      }
    } catch (error) {
      why = messageOf(error);
    }
    if (!this.shown && programOf(draft) === programOf(this.desk.draft)) {
      this.element.replaceChildren(note(why));
    }
    this.isReading = false;
    await this.read();
  }
}
