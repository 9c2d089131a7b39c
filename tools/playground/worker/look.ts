// Runs one launch, and gathers all that the page shows of it.
import { brief, counted } from "../../inspect/viewer/words";
import { inspect } from "../../simulator/analysis/inspect";
import type { Profile } from "../../simulator/analysis/profile";
import { type SourceFile, joined } from "../../simulator/base/source";
import type { Fault } from "../../simulator/engine/events";
import type { Launch } from "../../simulator/engine/launch";
import { parse } from "../../simulator/ir/parse";
import { type Order, isBuffer, product, warpOf } from "../../simulator/judge/launch";
import { isPlanned, type Trial } from "../../simulator/judge/trial";
import { describeFaults, faultLines } from "../../simulator/report/faults";
import type { Trace } from "../../simulator/report/format";
import { type Suspect, Witness } from "../../simulator/report/replay";
import { traceOf } from "../../simulator/report/trace";
import type { Example } from "../content/formats";
import { describeValues, packedChannels, planeAmong, valuesOf } from "../own/arguments";
import { widthAmong, widthByName } from "../own/arguments";
import { type KernelParameter, type Signature, signatureOf } from "../own/signature";
import type { ShownBuffer } from "../views/buffers";
import { compareWithRuntime } from "./example";
import { withExpected } from "./repairs";
import { Writes } from "./writes";

export interface Run {
  ir: string;
  files: SourceFile[];
  launch: Launch;
  order?: Order;
  /** One of these knows what the buffers should hold. */
  trial?: Trial;
  example?: Example;
  /** In a design exercise: the costs of the answer's other kernels. */
  others?: Profile[];
  /** Of the reader's own kernel: the fields of the launch that were guessed. */
  guessed?: string[];
  /** Of the reader's own kernel: the width and height of the picture that it was given. */
  plane?: [number, number];
}

export interface Look {
  finished: boolean;
  /** The arguments that are passed by value: "m = 17, n = 31". */
  values: string;
  faults: string;
  /** For each buffer that was overrun, a sentence with the index and the length. */
  overruns: string[];
  /** The work-item of the first fault that has one. */
  suspect?: Suspect;
  lines: number[];
  /** Whether the buffers were held against an example's right result. */
  isCompared: boolean;
  /** From that result; empty if there is none. */
  difference: string;
  printed: string;
  buffers: ShownBuffer[];
  trace: Trace;
}

function usersOf(buffer: number, launch: Launch, { parameters }: Signature): KernelParameter[] {
  return parameters.filter((_, place) => {
    const argument = launch.arguments[place];
    return argument?.kind === "buffer" && argument.buffer === buffer;
  });
}

/** What is known of each buffer before the launch. */
function describedBuffers({ launch, trial, guessed, plane }: Run, signature: Signature) {
  const values = valuesOf(launch, signature);
  const [across = 0, down = 0] = plane ?? planeAmong(values) ?? [];
  return launch.buffers.map((before, index) => {
    const users = usersOf(index, launch, signature);
    const element = users[0]?.element;
    const known = trial?.arguments.filter(isBuffer)[index];
    const fitsRange = launch.global.length === 2 && before.length % product(launch.global) === 0;
    const length = before.length / (element?.size ?? 1);
    const mayBePacked = element && !trial && (plane !== undefined || element.name === "uchar");
    const channels = mayBePacked ? packedChannels(element, length, across * down) : undefined;
    const isPicture = channels !== undefined || (plane !== undefined && length === across * down);
    const width = isPicture
      ? across * (channels ?? 1)
      : (widthAmong(values, length) ?? (guessed && widthByName(values, length)));
    return {
      name: users.map((parameter) => parameter.name).join("/"),
      type: known?.type ?? element?.name ?? "uchar",
      element: known ? undefined : element,
      before,
      expected: known?.expected,
      tolerance: known?.tolerance,
      anyOrder: known?.anyOrder,
      channels,
      cols: known?.cols || width || (fitsRange ? launch.global[0] : undefined),
    };
  });
}

function describeOverrun(fault: Fault, { parameters }: Signature): string[] {
  if (fault.kind !== "out-of-bounds" || !fault.region) {
    return [];
  }
  const { region, offset, size } = fault;
  const element = parameters.find(({ name }) => name === region.name.split("/")[0])?.element;
  if (!element || region.space === "private") {
    return [];
  }
  const index = Math.floor((offset < 0 ? offset : offset + size - 1) / element.size);
  const length = counted(Math.floor(region.bytes.length / element.size), "element");
  return [`${region.name} has ${length}, and the kernel used index ${brief(index)}.`];
}

export function look(run: Run): Look {
  const { files, launch, order } = run;
  const module = parse(run.ir);
  const [writes, witness] = [new Writes(), new Witness()];
  const options = { ...order, observers: [writes, witness] };
  const { outcome, profile, children } = inspect(module, launch, options);
  const shrinks = run.trial && !isPlanned(run.trial); // A plan has chosen its small groups itself.
  const profiles = [shrinks ? { ...profile, warp: warpOf(launch) } : profile, ...children];
  const signature = signatureOf(module, launch.kernel, joined(files));
  const example = run.example && withExpected(run.example, signature);
  const faults = describeFaults(outcome.faults, files, launch.global.length);
  const isCompared = example !== undefined && example.expected.length > 0 && outcome.finished;
  const difference = isCompared ? compareWithRuntime(example, module, outcome) : "";
  const isUnderGuess = faults !== "" && Boolean(run.guessed?.length);
  const caveat = isUnderGuess ? "The launch was guessed, so the kernel may be right.\n\n" : "";
  return {
    finished: outcome.finished,
    values: describeValues(valuesOf(launch, signature)),
    faults,
    overruns: [...new Set(outcome.faults.flatMap((fault) => describeOverrun(fault, signature)))],
    suspect: witness.ending(outcome).suspect,
    lines: faultLines(outcome.faults),
    isCompared,
    difference,
    printed: outcome.printed,
    buffers: describedBuffers(run, signature).map((buffer, index) => ({
      ...buffer,
      after: outcome.buffers[index] ?? buffer.before,
      written: writes.masks[index],
      // Floats may rightly differ a little from the runtime's, and are then not marked as wrong.
      expected: buffer.expected ?? (difference === "" ? undefined : example?.expected[index]),
    })),
    trace: traceOf([...profiles, ...(run.others ?? [])], files, caveat + faults),
  };
}
