// The worker that runs kernels.
import { record } from "../../inspect/watch/record";
import type { Choice } from "../../inspect/watch/recording";
import { Refusal } from "../../simulator/base/refusal";
import { type SourceFile, joined } from "../../simulator/base/source";
import type { Compiled } from "../../simulator/compiler/compile";
import type { Launch } from "../../simulator/engine/launch";
import { parse } from "../../simulator/ir/parse";
import { compiledFor } from "../../simulator/judge/builds";
import { judge } from "../../simulator/judge/judge";
import { type Order, launchOf, orderOf } from "../../simulator/judge/launch";
import { isPlanned, labelOf } from "../../simulator/judge/trial";
import { decode } from "../content/codec";
import type { Example, Exercise } from "../content/formats";
import { setupOfLaunch } from "../own/arguments";
import { fit } from "../own/fit";
import { type Setup, defaultSetup, signaturesOf } from "../own/setup";
import { signatureOf } from "../own/signature";
import type { Programs, ProjectName } from "../projects/catalogue";
import type { Frame } from "../projects/frames";
import { startProject } from "../projects/start";
import { shownOfPlan } from "./design";
import { look } from "./look";
import { serve } from "./serve";

interface Program {
  ir: string;
  source: string;
}

let last: { encoded: string; content: Exercise | Example } | undefined;

/** An exercise's trials can be many megabytes, so they are unpacked here, and stay here. */
function decoded(encoded: string): Exercise | Example {
  if (last?.encoded !== encoded) {
    last = { encoded, content: decode(encoded) as Exercise | Example };
  }
  return last.content;
}

/** Of the project that was started last. */
let frames: Iterator<Frame, void> | undefined;

const service = {
  open(encoded: string): Exercise | Example {
    const content = decoded(encoded);
    return content.kind === "exercise" ? { ...content, trials: [] } : content;
  },

  judge({ encoded, source, compiled }: { encoded: string; source: string; compiled: Compiled[] }) {
    const exercise = decoded(encoded) as Exercise;
    const { run, ...verdict } = judge(exercise, source, compiled);
    const trial = exercise.trials[verdict.trial ?? -1];
    if (!trial) {
      return { ...verdict, shown: undefined };
    }
    const ir = compiledFor(exercise, compiled, trial).ir ?? "";
    if (isPlanned(trial)) {
      return { ...verdict, shown: run && { ir, ...shownOfPlan(parse(ir), run) } };
    }
    const shown = {
      ir,
      launch: launchOf(trial, exercise.name),
      trial: { ...trial, label: labelOf(trial) },
      order: orderOf(trial),
    };
    return { ...verdict, shown };
  },

  signatures: ({ ir, source }: Program) => signaturesOf(parse(ir), source),

  launch({ ir, files, setup }: { ir: string; files: SourceFile[]; setup?: Setup }) {
    const module = parse(ir);
    const signatures = signaturesOf(module, joined(files));
    return fit(module, defaultSetup(signatures, setup), signatures, files);
  },

  setup: ({ ir, source, launch }: Program & { launch: Launch }) =>
    setupOfLaunch(launch, signatureOf(parse(ir), launch.kernel, source)),

  look,

  project({ project, programs }: { project: ProjectName; programs: Programs }) {
    const { frames: started, ...terms } = startProject(project, programs);
    frames = started;
    return terms;
  },

  frame(): Frame | undefined {
    if (!frames) {
      throw new Refusal("invalid", "The project was interrupted. Run again.");
    }
    const { done, value } = frames.next();
    return done ? undefined : value;
  },

  record: (request: { ir: string; launch: Launch; choice: Choice; order?: Order }) =>
    record(parse(request.ir), request.launch, { ...request.choice, ...request.order }),
};

export type SimulatorService = typeof service;
serve(service);
