// Judging what a host answer has launched on the simulated GPU, one trial after another.
import type { SourceFile } from "../base/source";
import { paragraphs } from "../base/text";
import { describeFaults } from "../report/faults";
import type { KernelRecord } from "../report/kernel";
import { placed } from "../report/source-map";
import type { Work } from "./costs";
import { isForbidden } from "./values";

/** All that one trial did. */
export interface HostWork extends Work {
  kernels: KernelRecord[];
  hostFaults: string[];
  /** The kernels are the check's own, and not the answer's. */
  isLent: boolean;
  hasRightResult: boolean;
}

/** The lines of a kernel that stands in `answer` get their places there. */
export function placedIn(answer: SourceFile, kernels: KernelRecord[]): KernelRecord[] {
  return kernels.map((kernel) => {
    const named = kernel.files.map((file, i) => (i === 0 ? { ...file, path: "kernel" } : file));
    return { ...kernel, files: placed(named, [answer]) };
  });
}

/** A fault's advice is for the kernel's author. Its first two lines say what happened. */
function blameHost(faults: string): string {
  return (
    `${faults.split("\n").slice(0, 2).join("\n")}\nThe kernel is the checker's, and is right. ` +
    "Look at what the host gives it: the range, the other arguments, and each buffer's size, " +
    "layout and flags."
  );
}

/** Empty if there is no fault. */
export function describeHostFaults({ kernels, hostFaults, isLent, hasRightResult }: HostWork) {
  // One kernel's fault leads to faults in those that follow it, so only the first is shown.
  const first = kernels
    .map(({ faults, files, dimensions }) =>
      describeFaults(hasRightResult ? faults.filter(isForbidden) : faults, files, dimensions),
    )
    .find(Boolean);
  return paragraphs([...hostFaults, first && isLent ? blameHost(first) : (first ?? "")]);
}
