// The simulator's faults in the checker's words. The twin of tools/support/oclgrind_log.cpp.
import { type SourceFile, joined } from "../base/source";
import { paragraphs, quote, withoutComments } from "../base/text";
import type { Fault, Item } from "../engine/events";

type Race = Extract<Fault, { kind: "race" }>;

/** A message is its heading, the lines to blame, and its advice. */
type Words = [heading: string, advice: string];

/** Leaves out the zeros at the end of its id, down to `dimensions`. */
function nameOf({ global }: Item, dimensions: number): string {
  const id = global.slice(0, Math.max(dimensions, global.findLastIndex(Boolean) + 1));
  return id.length === 1 ? `work-item ${global[0]}` : `work-item (${id.join(", ")})`;
}

/** Names a call in `code` that looks as if it ordered the memory of the race, and does not. */
function explainWeakFence(race: Race, code: string): string {
  const { space } = race.region;
  const fences = ["CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE"] as const;
  const [needed, other] = space === "local" ? fences : [fences[1], fences[0]];
  const written = new RegExp(String.raw`\bbarrier\s*\(\s*(0|${other})\s*\)`).exec(code)?.[1];
  if (written !== undefined || race.wrongFence) {
    const barrier = written === undefined ? "The barrier's fence" : `barrier(${written})`;
    return `${barrier} does not order ${space} memory. A barrier between the two needs ${needed}.`;
  }
  return code.includes("mem_fence(")
    ? `mem_fence makes no work-item wait. Put barrier(${needed}) between the two.`
    : "";
}

function adviseOnRace(race: Race, code: string): string {
  if (race.first.item.group.join() !== race.second.item.group.join()) {
    return (
      "No barrier orders different work-groups. Give each element one writer, or update it " +
      "atomically."
    );
  }
  const weakFence = explainWeakFence(race, code);
  if (race.region.space === "local") {
    return (
      weakFence ||
      "Most likely a barrier is missing between the two. But if several work-items update one " +
        "value, each update must be atomic."
    );
  }
  return (
    "Give each element one writer, and read none that another work-item writes, or update it " +
    `atomically.\n${weakFence}`
  );
}

function explain(fault: Fault, code: string, dimensions: number): Words {
  const who = (item: Item) => nameOf(item, dimensions);
  switch (fault.kind) {
    case "out-of-bounds": {
      const [noun, verb] = fault.deed.use === "load" ? ["Read", "reads"] : ["Write", "writes"];
      const start = `${noun} out of bounds: ${who(fault.deed.item)} ${verb}`;
      if (fault.region === null) {
        return [`${start} through a pointer to no array.`, "Check what that pointer was set to."];
      }
      return [
        `${start} outside an array in ${fault.region.space} memory.`,
        "Check that index at both ends, and the array's size. If the range is rounded up, some " +
          "work-items have no element.",
      ];
    }
    case "bad-index":
      return [
        `Index out of bounds: Index (${fault.index}) exceeds static array size ` +
          `(${fault.length}), in ${who(fault.deed.item)}.`,
        "",
      ];
    case "read-only":
      return [
        `Write to constant memory: ${who(fault.deed.item)} writes to ${fault.region.name}.`,
        "A kernel can only read it. Keep what changes in global, local or private memory.",
      ];
    case "misaligned":
      return [
        `Misaligned access: ${who(fault.deed.item)} uses byte ${fault.offset} of ` +
          `${fault.region.name} as a type that must start at a multiple of ${fault.align} bytes.`,
        "A cast does not align a pointer. vload and vstore need only an element's alignment.",
      ];
    case "unset":
      return [
        `Value never set: ${who(fault.deed.item)} uses a value that nothing has stored.`,
        "Neither a variable nor local memory starts at zero.",
      ];
    case "division-by-zero":
      return [
        `Division by zero: ${who(fault.item)} divides an integer by 0.`,
        "OpenCL raises no error, and the result may be any number.",
      ];
    case "divergent-barrier":
      return [
        fault.otherLine === undefined
          ? `Divergent barrier: only ${fault.arrived} out of ${fault.groupSize} work-items of a ` +
            "group reach it."
          : "Divergent barrier: the work-items of a group wait at different barriers.",
        "Every work-item of a group must reach each barrier, so keep it clear of any if, loop or " +
          "return that depends on the work-item.",
      ];
    case "unawaited-copy":
      return [
        "Copy without a wait: the group ends before it has waited for this copy.",
        "Every work-item must pass the copy's event to wait_group_events.",
      ];
    case "endless-loop":
      return [
        `Endless loop: ${who(fault.item)} was still running here, and was stopped.`,
        "Check that each loop comes nearer to its end, and that no unsigned counter has to go " +
          "below 0.",
      ];
    case "race": {
      const { first, second, region } = fault;
      const writers = first.use === "load" || second.use === "load" ? "one writes" : "both write";
      return [
        `Data race: ${who(first.item)} and ${who(second.item)} use one address in ` +
          `${region.space} memory in no fixed order, and ${writers}.`,
        adviseOnRace(fault, code),
      ];
    }
  }
}

function linesOf(fault: Fault): number[] {
  if (fault.kind === "race") {
    return [...new Set([fault.first.line, fault.second.line])];
  }
  if (fault.kind === "divergent-barrier" && fault.otherLine !== undefined) {
    return [...new Set([fault.line, fault.otherLine])];
  }
  return ["deed" in fault ? fault.deed.line : fault.line];
}

/** The checker lets only such code read a value that was never set, and then discard it. */
function hasOnlyPlainNumbers(code: string): boolean {
  const types = "(as_|convert_)?u?(char|short|int|long|half|float|double)";
  const vector = new RegExp(String.raw`\b(${types}|vload|vstore)(2|3|4|8|16)(\b|_sat|_rt)`);
  return !vector.test(code) && !/\b(struct|union)\b|\basync_work_group/.test(code);
}

function worthTelling(faults: Fault[], code: string): Fault[] {
  // A missing barrier or a bad address also yields values that were never set.
  const causes = faults.filter((fault) => fault.kind !== "unset");
  if (causes.some((fault) => fault.kind !== "division-by-zero")) {
    return causes;
  }
  const mayDiscard = hasOnlyPlainNumbers(code);
  const unset = faults.find(
    (fault) => fault.kind === "unset" && !(mayDiscard && fault.how === "read"),
  );
  return unset ? [unset] : causes;
}

/** A paragraph for each fault that counts, with its lines quoted; empty if none does. */
export function describeFaults(faults: Fault[], files: SourceFile[], dimensions = 1): string {
  const code = withoutComments(joined(files));
  return paragraphs(
    worthTelling(faults, code).map((fault) => {
      const [heading, advice] = explain(fault, code, dimensions);
      const places = linesOf(fault).map((line) => quote(files, line));
      return `${heading}\n${places.join("")}${advice}`;
    }),
  );
}

/** The lines that describeFaults quotes, counted through all of `files`. */
export function faultLines(faults: Fault[], files: SourceFile[]): number[] {
  const lines = worthTelling(faults, withoutComments(joined(files))).flatMap(linesOf);
  return [...new Set(lines)].filter((line) => line > 0);
}
