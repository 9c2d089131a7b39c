// The simulated GPU's side in the service: it answers the driver, and records what it sees.
import { writeSync } from "node:fs";
import { defaultWarp, inspect } from "../analysis/inspect";
import { Refusal } from "../base/refusal";
import type { Launch } from "../engine/launch";
import { Witness } from "../report/replay";
import { describeEngine, pixelOf } from "./abilities";
import { unpackBinary } from "./binary";
import { type Built, compileProgram, linkProgram } from "./build";
import { slownessOf } from "./pace";
import { describeMemory, describeProgram, type Program, programOf } from "./program";
import { Recorder, type Recording } from "./recording";
import { LaunchRequest } from "./request";
import type { Client, Verb } from "./serve";
import type { Field } from "./wire";

export interface Settings {
  warp: number;
  /** Say on standard error when a launch is going to take long. */
  announces: boolean;
  /** For all launches between two calls of `take`. Without it, there is no limit. */
  maxSteps?: number;
  /** Keep a launch of each kernel, for a page to run again. */
  keepsLaunches?: boolean;
}

export class SimulatedGpu {
  settings: Settings = { warp: defaultWarp, announces: false };
  readonly verbs: Record<string, Verb> = {
    "gpu-engine": describeEngine,
    "gpu-pixel": pixelOf,
    "gpu-compile": this.recorded(async (fields) => this.built(await compileProgram(fields))),
    "gpu-link": (fields) => this.built(linkProgram(fields)),
    "gpu-binary-type": ([binary]) => [unpackBinary(binary).type],
    "gpu-load": this.recorded(([binary], client) => this.load(binary, client)),
    "gpu-unload": ([id], client) => {
      this.programsOf(client).delete(String(id));
      return [];
    },
    "gpu-memory": this.recorded(([id, kernel], client) =>
      describeMemory(this.find(id, client), String(kernel)),
    ),
    "gpu-launch": this.recorded((fields, client) => this.launch(fields, client)),
    "gpu-fault": ([kind, paragraph]) => {
      this.recorder.addHostFault(String(kind), String(paragraph));
      return [];
    },
    "gpu-refuse": ([reason, message]) => {
      this.recorder.refuse(new Refusal(String(reason) as Refusal["reason"], String(message)));
      return [];
    },
  };

  private recorder = new Recorder();
  /** A client's programs go with it, even if it never releases them. */
  private readonly programs = new WeakMap<Client, Map<string, Program>>();
  private loads = 0;
  private steps = 0;

  /** What was seen since the last call. */
  take(): Recording {
    const recording = this.recorder.recording();
    this.recorder = new Recorder();
    this.steps = 0;
    return recording;
  }

  /** The program gets only an error code, so the reason goes into the recording. */
  private recorded(verb: Verb): Verb {
    return async (fields, client) => {
      try {
        return await verb(fields, client);
      } catch (error) {
        const cause = `The simulator has failed on the program's OpenCL C: ${String(error)}`;
        const refusal = error instanceof Refusal ? error : new Refusal("unsupported", cause);
        if (refusal.reason === "invalid") {
          this.recorder.addHostFault("invalid launch", `Invalid launch: ${refusal.message}`);
        } else {
          this.recorder.refuse(refusal);
        }
        throw refusal;
      }
    };
  }

  private built({ outcome, log, binary = "", refusal }: Built): Field[] {
    if (refusal) {
      this.recorder.refuse(refusal);
    }
    return [outcome, log, binary];
  }

  private programsOf(client: Client): Map<string, Program> {
    const programs = this.programs.get(client) ?? new Map<string, Program>();
    this.programs.set(client, programs);
    return programs;
  }

  private find(id: Buffer | undefined, client: Client): Program {
    const program = this.programsOf(client).get(String(id));
    if (!program) {
      const message = "The simulated GPU cannot use a program that was built before a fork.";
      throw new Refusal("unsupported", message);
    }
    return program;
  }

  private load(binary: Buffer | undefined, client: Client): Field[] {
    const [id, program] = [String(++this.loads), programOf(unpackBinary(binary))];
    const description = describeProgram(program);
    this.programsOf(client).set(id, program);
    return [id, ...description];
  }

  private launch([id, ...fields]: Buffer[], client: Client): Field[] {
    const program = this.find(id, client);
    const request = new LaunchRequest(fields);
    const { launch } = request;
    const { warp, maxSteps, keepsLaunches } = this.settings;
    const goOn = this.watch(launch, client);
    const device = { ...request.memory, globals: program.globals, goOn };
    const limit = maxSteps === undefined ? {} : { maxSteps: Math.max(1, maxSteps - this.steps) };
    const { keeper } = this.recorder;
    const start = keepsLaunches && keeper.copy(program, request);
    const observers = start ? [new Witness()] : [];
    const seen = inspect(program.module, launch, { warp, device, observers, ...limit });
    if (start && observers[0]) {
      keeper.offer(program, { ...start, ...observers[0].ending(seen.outcome) });
    }
    this.steps += seen.outcome.steps;
    this.recorder.addLaunch(program, launch.global.length, seen);
    return request.reply(seen);
  }

  private watch(launch: Launch, client: Client): (endedGroups: number) => boolean {
    const start = performance.now();
    let announces = this.settings.announces;
    return (endedGroups) => {
      const warning = slownessOf(launch, endedGroups, (performance.now() - start) / 1000);
      if (announces && warning !== "") {
        announces = false;
        writeSync(2, warning);
      }
      return client.isAlive();
    };
  }
}
