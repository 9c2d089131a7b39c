// A kernel that is ready to run. Programs launch one kernel many times, so each is kept.
import type { Module, Routine } from "../ir/module";
import { kernelOf } from "./checks";
import { Machine } from "./machine";
import { Program } from "./program";
import { Registers } from "./registers";
import type { Code } from "./steps/control";
import type { Thread } from "./thread";
import { Variables } from "./variables";

export interface Translation {
  machine: Machine;
  variables: Variables;
  program: Program;
  kernel: Code;
  /** What the registers hold before the arguments are given. */
  image: Int32Array;
  /** Those of earlier launches. To make them anew takes longer than many a launch does. */
  threads: Thread[];
}

const keptThreadBytes = 2 ** 20;
const kept = new WeakMap<Module, Map<string, Translation>>();

function translate(module: Module, routine: Routine, tellsLines: boolean): Translation {
  const machine = new Machine(tellsLines);
  machine.allowsPartialGroups = routine.allowsPartialGroups ?? false;
  const variables = new Variables(module);
  const registers = new Registers(variables.addresses);
  const program = new Program(module, machine, registers);
  const kernel = program.familyOf(routine);
  variables.addReachable();
  return { machine, variables, program, kernel, image: registers.image(), threads: [] };
}

export function bytesOfThread({ image, machine }: Translation): number {
  return image.byteLength + machine.privateBytes();
}

/** Nobody else gets the translation until `use` returns, so an observer may run a launch too. */
export function withTranslation<Result>(
  module: Module,
  routine: Routine,
  tellsLines: boolean,
  use: (translation: Translation) => Result,
): Result {
  const translations = kept.get(module) ?? new Map<string, Translation>();
  kept.set(module, translations);
  const key = [routine.name, tellsLines].join();
  const translation = translations.get(key) ?? translate(module, routine, tellsLines);
  translations.delete(key);
  try {
    return use(translation);
  } finally {
    translation.machine.reset();
    translation.threads.splice(keptThreadBytes / bytesOfThread(translation));
    translations.set(key, translation);
  }
}

/**
 * The bytes of a kernel's own local variables, and of one work-item's arrays, vectors and structs.
 * Throws a Refusal for a kernel that the simulator cannot run.
 */
export function memoryOf(module: Module, kernel: string): { local: number; private: number } {
  return withTranslation(module, kernelOf(module, kernel), false, ({ machine, variables }) => ({
    local: variables.bytesIn("local"),
    private: machine.privateBytes(),
  }));
}
