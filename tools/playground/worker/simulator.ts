// The worker that runs kernels.
import type { Compiled } from "../compiler/compile";
import type { Exercise } from "../content/formats";
import { parse } from "../ir/parse";
import { judge } from "../judge/judge";
import { type Setup, defaultSetup, launchOfSetup, signaturesOf } from "../own/setup";
import type { Launch } from "../simulator/launch";
import { record } from "../watch/record";
import type { Choice } from "../watch/recording";
import { look } from "./look";
import { serve } from "./serve";

const service = {
  judge: (request: { exercise: Exercise; source: string; compiled: Compiled }) =>
    judge(request.exercise, request.source, request.compiled),

  signatures: (ir: string) => signaturesOf(parse(ir)),

  launch({ ir, setup }: { ir: string; setup?: Setup }) {
    const signatures = signaturesOf(parse(ir));
    return launchOfSetup(defaultSetup(signatures, setup), signatures);
  },

  look,

  record: (request: { ir: string; launch: Launch; choice: Choice; reversed?: boolean }) =>
    record(parse(request.ir), request.launch, { ...request.choice, reversed: request.reversed }),
};

export type SimulatorService = typeof service;
serve(service);
