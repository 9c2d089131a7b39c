// What the simulated GPU has seen. It grows with the number of kernels, and not of launches.
import type { Inspection } from "../analysis/inspect";
import { addProfile, type Profile } from "../analysis/profile";
import type { Refusal } from "../base/refusal";
import { kindOf } from "../engine/machine";
import type { KernelRecord } from "../report/kernel";
import { Keeper } from "./keeper";
import type { Program } from "./program";

export type { KernelRecord };

export interface Recording {
  /** In the order of their first launches. */
  kernels: KernelRecord[];
  /** Mistakes of the host, such as commands that nothing orders: a paragraph for each kind. */
  hostFaults: string[];
  /** The first thing that the program asked for and the simulator lacks, or finds too large. */
  refusal: Refusal | null;
}

export class Recorder {
  readonly keeper = new Keeper();
  private readonly kernels = new Map<string, KernelRecord>();
  private readonly hostFaults = new Map<string, string>();
  private refusal: Refusal | null = null;

  addLaunch(program: Program, dimensions: number, seen: Inspection): void {
    const record = this.addProfile(program, seen.profile);
    record.replay = this.keeper.of(program, seen.profile.kernel);
    if (record.faults.length === 0) {
      record.dimensions = dimensions;
    }
    const known = record.faults.map(kindOf);
    record.faults.push(...seen.outcome.faults.filter((fault) => !known.includes(kindOf(fault))));
    for (const child of seen.children) {
      this.addProfile(program, child);
    }
  }

  addHostFault(kind: string, paragraph: string): void {
    this.hostFaults.set(kind, this.hostFaults.get(kind) ?? paragraph);
  }

  refuse(refusal: Refusal): void {
    this.refusal ??= refusal;
  }

  recording(): Recording {
    const { kernels, hostFaults, refusal } = this;
    return { kernels: [...kernels.values()], hostFaults: [...hostFaults.values()], refusal };
  }

  private addProfile({ key, files }: Program, profile: Profile): KernelRecord {
    const name = `${key} ${profile.kernel}`;
    const record = this.kernels.get(name) ?? { files, profile, faults: [], dimensions: 1 };
    if (record.profile !== profile) {
      addProfile(record.profile, profile);
    }
    this.kernels.set(name, record);
    return record;
  }
}
