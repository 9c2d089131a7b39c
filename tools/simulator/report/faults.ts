// The simulator's faults in the checker's words.
import { type SourceFile, joined } from "../base/source";
import { paragraphs, quote, withoutComments } from "../base/text";
import { grouped } from "../base/words";
import type { Divergence, Fault, Item } from "../engine/events";

type Race = Extract<Fault, { kind: "race" }>;

/** A message is its heading, the lines to blame, and its advice. */
type Words = [heading: string, advice: string];

const launchesOf = {
  parent: [" of a parent", " of its child"],
  child: [" of one child", " of another"],
};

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
  if (race.kin) {
    return race.kin === "parent"
      ? "A child is sure to see all its parent's stores only with CLK_ENQUEUE_FLAGS_WAIT_KERNEL."
      : "Give each child its own elements, or let one wait for the other's event.";
  }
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

/** `unit` is "group" or "sub-group", and has `size` work-items. */
function explainDivergence(fault: Divergence, unit: string, size: number): Words {
  const isBarrier = unit === "group" && !/^work_group_(?!barrier)/.test(fault.name);
  const [title, each] = isBarrier ? ["barrier", "barrier"] : [fault.name, "call of it"];
  let what = `only ${fault.arrived} out of ${size} work-items of a ${unit} reach it`;
  if (fault.otherLine !== undefined) {
    what = `the work-items of a ${unit} wait at different ${isBarrier ? "barriers" : "calls"}`;
  } else if (fault.inOtherTurn) {
    what = `the work-items of a ${unit} reach it in different turns of a loop`;
  } else if (fault.calls) {
    what = `the work-items of a ${unit} reach it through different calls`;
  }
  return [
    `Divergent ${title}: ${what}.`,
    `Every work-item of a ${unit} must reach each ${each}, so keep it clear of any if, loop or ` +
      "return that depends on the work-item.",
  ];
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
    case "outside-image": {
      const [noun, verb] = fault.deed.use === "load" ? ["Read", "reads"] : ["Write", "writes"];
      return [
        `${noun} out of bounds: ${who(fault.deed.item)} ${verb} pixel ` +
          `(${fault.pixel.join(", ")}) of ${fault.region.name}, an image of ` +
          `${fault.size.join(" x ")} pixels.`,
        "Check the coordinates against the image's size. Only a read may go past the edge, and " +
          "only with a sampler that clamps or repeats.",
      ];
    }
    case "read-only":
      return [
        `Write to constant memory: ${who(fault.deed.item)} writes to ${fault.region.name}.`,
        "A kernel can only read it. Keep what changes in global, local or private memory.",
      ];
    case "forbidden": {
      const verb = { load: "reads", store: "writes", atomic: "updates" }[fault.deed.use];
      return [
        `Forbidden access: ${who(fault.deed.item)} ${verb} ${fault.region.name}, and the flags ` +
          "of that buffer do not allow it.",
        "A kernel may not write a buffer with CL_MEM_READ_ONLY, or read one with " +
          "CL_MEM_WRITE_ONLY. Create it with CL_MEM_READ_WRITE.",
      ];
    }
    case "misaligned":
      return [
        `Misaligned access: ${who(fault.deed.item)} uses byte ${fault.offset} of ` +
          `${fault.region.name} as a type that must start at a multiple of ${fault.align} bytes.`,
        "A cast does not align a pointer. vload and vstore need only an element's alignment.",
      ];
    case "unset":
      if (fault.fromShuffle) {
        return [
          `Undefined value: ${who(fault.deed.item)} uses the result of a shuffle or a broadcast ` +
            "that had no value to give.",
          "The work-item that it reads from must exist, and must reach the same call. In a " +
            "broadcast, all must name the same one.",
        ];
      }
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
      return explainDivergence(fault, "group", fault.groupSize);
    case "divergent-sub-group":
      return explainDivergence(fault, "sub-group", fault.size);
    case "unawaited-copy":
      return [
        "Copy without a wait: the group ends before it has waited for this copy.",
        "Every work-item must pass the copy's event to wait_group_events.",
      ];
    case "endless-loop":
      return [
        `Endless loop: ${who(fault.item)} can never leave this loop, and was stopped.`,
        "Check that each loop comes nearer to its end, and that no unsigned counter has to go " +
          "below 0.",
      ];
    case "long-loop":
      return [
        `Too many steps: the launch took over ${grouped(fault.steps)} steps, and was stopped ` +
          `while ${who(fault.item)} was still running here.`,
        "Check that the loop comes nearer to its end. If it does, give it less work.",
      ];
    case "long-chain":
      return [
        `Too many steps: the launch took over ${grouped(fault.steps)} steps, and was stopped ` +
          `while children still enqueued children, ${grouped(fault.depth)} levels deep.`,
        "Check that each child has less to do than its parent, and that the last enqueues none.",
      ];
    case "captured-pointer":
      return [
        `Captured pointer: ${who(fault.deed.item)} of a child uses the ${fault.space} memory of ` +
          "its parent.",
        "A child cannot reach that memory. Let the block capture the value itself, or keep the " +
          "data in global memory.",
      ];
    case "stuck-child":
      return [
        `Child that never starts: what ${who(fault.item)} enqueues here waits for an event that ` +
          "never completes.",
        "Call set_user_event_status for each user event that a command waits for.",
      ];
    case "race": {
      const { first, second, region } = fault;
      const writers = first.use === "load" || second.use === "load" ? "one writes" : "both write";
      const [one, other] = fault.kin ? launchesOf[fault.kin] : ["", ""];
      return [
        `Data race: ${who(first.item)}${one} and ${who(second.item)}${other} use one address in ` +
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
  if ("arrived" in fault) {
    return [...new Set([fault.line, fault.otherLine ?? fault.line, ...(fault.calls ?? [])])];
  }
  if (fault.kind === "unset") {
    return [...new Set([Math.max(0, fault.readAt), fault.deed.line])];
  }
  return ["deed" in fault ? fault.deed.line : fault.line];
}

export function worthTelling(faults: Fault[]): Fault[] {
  // A missing barrier or a bad address also yields values that were never set.
  const causes = faults.filter((fault) => fault.kind !== "unset");
  if (causes.some((fault) => fault.kind !== "division-by-zero")) {
    return causes;
  }
  const unset = faults.find((fault) => fault.kind === "unset");
  return unset ? [unset] : causes;
}

/** A paragraph for each fault that counts, with its lines quoted; empty if none does. */
export function describeFaults(faults: Fault[], files: SourceFile[], dimensions = 1): string {
  const code = withoutComments(joined(files));
  return paragraphs(
    worthTelling(faults).map((fault) => {
      const [heading, advice] = explain(fault, code, dimensions);
      const places = linesOf(fault).map((line) => quote(files, line));
      return `${heading}\n${places.join("")}${advice}`;
    }),
  );
}

/** The lines that describeFaults quotes, counted through all of a program's files. */
export function faultLines(faults: Fault[]): number[] {
  const lines = worthTelling(faults).flatMap(linesOf);
  return [...new Set(lines)].filter((line) => line > 0);
}
