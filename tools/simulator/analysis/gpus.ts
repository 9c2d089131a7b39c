// The GPUs that an estimate can be for. docs/estimates.md says where the figures come from.

export interface Gpu {
  /** As it stands in a sentence. */
  title: string;
  units: number;
  /** Cycles in a microsecond. */
  clock: number;
  /** Bytes in a microsecond. */
  memoryRate: number;
  /** The most that one compute unit holds at once. */
  warps: number;
  groups: number;
  localBytes: number;
  /** An instruction in double precision takes as long as so many others. */
  doubleCost: number;
}

const hopper = { units: 132, clock: 1980, warps: 64, groups: 32, localBytes: 228 * 1024 };

export const gpus = {
  h200: { title: "an H200", ...hopper, memoryRate: 4.2e6, doubleCost: 2 },
  h100: { title: "an H100", ...hopper, memoryRate: 3.05e6, doubleCost: 2 },
  "rtx4060-laptop": {
    title: "a laptop's RTX 4060 (from its data sheet, not measured)",
    ...{ units: 24, clock: 1890, warps: 48, groups: 24, localBytes: 100 * 1024 },
    ...{ memoryRate: 0.256e6, doubleCost: 64 },
  },
} satisfies Record<string, Gpu>;

export const defaultGpu: Gpu = gpus.h200;
