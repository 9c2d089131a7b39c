// The words for a launch, and for how it ended.
import { brief, counted } from "../../inspect/viewer/words";
import { Refusal } from "../../simulator/base/refusal";
import type { SourceFile } from "../../simulator/base/source";
import { paragraphs, quote } from "../../simulator/base/text";
import type { Launch } from "../../simulator/engine/launch";
import { doesNotCompile } from "../../simulator/judge/advice";
import type { Fitted, Rejected } from "../own/fit";
import type { Look } from "../worker/look";
import type { Report } from "./subject";
import { messageOf } from "./trouble";

export const tour =
  "Buffers shows what it wrote, Costs what each line would cost on a GPU, and Steps one " +
  "work-group at work.";

export function describeLaunch({ kernel, global, group }: Launch | Rejected): string {
  const times = "\u00A0×\u00A0";
  const items = global.every((size) => size === 1) ? "work-item" : "work-items";
  const sizes = `${global.map(brief).join(times)} ${items}, in groups of ${group.join(times)}`;
  return `the kernel “${kernel}” on ${sizes}`;
}

/** `caption` is a sentence on the launch. */
export function withValues(caption: string, { values }: Pick<Look, "values">): string {
  return values === "" ? caption : `${caption.replace(/\.$/, "")}, with ${values}.`;
}

export function notCompiled(files: SourceFile[], log: string): Report {
  const message = doesNotCompile(files, log).replace(/^It does not compile\. /, "");
  return { tone: "bad", heading: "It does not compile", message };
}

/** `success` is for a run with no fault and no difference. */
export function reportOf(
  look: Look,
  caption: string,
  success: Pick<Report, "heading" | "message">,
): Report {
  const { faults, overruns, difference, lines, printed } = look;
  const launch = withValues(caption, look);
  if (faults === "" && difference === "") {
    const message = `${launch}\n${success.message}`;
    return { ...success, message, tone: "good", printed, isQuiet: printed === "" };
  }
  const [fault = ""] = faults.toLowerCase().split(":");
  const heading = fault ? `Fault: ${fault}` : "The result differs from the real runtime's";
  const message = paragraphs([launch, faults, overruns.join(" "), difference]);
  return { tone: "bad", heading, message, lines, printed };
}

/** A launch that works can hide a real fault, so the fault of the first guess stays in view. */
function afterRejection(made: Report, rejected: Rejected): Report {
  const first = withValues(`The first guess was ${describeLaunch(rejected)}.`, rejected);
  if (rejected.ending !== "fault") {
    const why = rejected.ending === "idle" ? "wrote nothing" : "took too many steps";
    return { ...made, message: `${made.message}\n${first} That launch ${why}.`, isQuiet: false };
  }
  const warning =
    `${first} That launch had the fault below. Many kernels are written for certain sizes ` +
    "only. If yours should work with those sizes too, type them under Launch.";
  return {
    ...made,
    tone: "plain",
    heading: "It ran, but not with the first guess",
    message: paragraphs([made.message, warning, rejected.faults]),
    isQuiet: false,
  };
}

/** Under a guess a fault proves nothing, and a longer array may hide a real overrun. */
export function reportOfOwn(look: Look, caption: string, fitted: Fitted): Report {
  const { grown, guessed, rejected } = fitted;
  const lengths = [...grown].map(([name, length]) => `“${name}” has ${counted(length, "element")}`);
  const growth =
    grown.size === 0
      ? ""
      : "The kernel went past the guessed end of an array, so the guess has grown: " +
        `${lengths.join(", ")}. If that is more than you meant, type the length under Launch.\n`;
  const message = `${growth}The playground does not know which values are right. ${tour}`;
  const made = reportOf(look, caption, { heading: "It ran with no fault", message });
  const hasWritten = look.printed !== "" || look.buffers.some(({ written }) => written);
  if (look.faults === "" && !hasWritten && guessed.length > 0) {
    const advice = "A guess may be the reason. Check these fields under Launch";
    const message = `${withValues(caption, look)}\n${advice}: ${guessed.join(", ")}.`;
    return { tone: "plain", heading: "It ran, but wrote nothing", message };
  }
  if (look.faults === "" && rejected) {
    return afterRejection(made, rejected);
  }
  if (look.faults === "" || guessed.length === 0) {
    return { ...made, isQuiet: made.isQuiet && grown.size === 0 };
  }
  return {
    ...made,
    tone: "plain",
    heading: "A guessed launch did not work",
    message:
      "The kernel may be right, and a guess wrong. To be sure, fill in these fields under " +
      `Launch: ${guessed.join(", ")}.\n${made.message}`,
    isUnderGuess: true,
  };
}

/** For a kernel that has a fault on purpose. A repair must also give the right values. */
export function reportOfRepair(look: Look, caption: string): Report {
  const [heading, values] = look.isCompared
    ? ["Repaired: no fault, and the right values", "gives the right values"]
    : ["No fault was found, but the values are not checked", "may still give wrong values"];
  const message = `The lesson's kernel has a fault on purpose. This one ${values}. ${tour}`;
  const made = reportOf(look, caption, { heading, message });
  if (look.faults === "" && look.difference !== "") {
    return { ...made, heading: "Wrong values" };
  }
  return made.tone === "good" && !look.isCompared ? { ...made, tone: "plain" } : made;
}

export function reportOfError(error: unknown, files: SourceFile[]): Report {
  if (!(error instanceof Refusal)) {
    return { tone: "plain", heading: "No result", message: messageOf(error) };
  }
  const headings = {
    unsupported: "The simulator cannot run this",
    "too-large": "This is past the playground's limits",
    invalid: "This cannot be launched",
  };
  return {
    tone: error.reason === "invalid" ? "bad" : "plain",
    heading: headings[error.reason],
    message: `${error.message}\n${quote(files, error.line)}`,
    lines: error.line > 0 ? [error.line] : [],
  };
}
