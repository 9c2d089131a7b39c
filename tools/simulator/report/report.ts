// All that `inspect` and `exercises inspect` say about the kernels that a program ran.
import { defaultGpu } from "../analysis/gpus";
import type { SourceFile } from "../base/source";
import { paragraphs } from "../base/text";
import { csvOf, estimatesCsvOf } from "./csv";
import { describeFaults } from "./faults";
import type { Trace } from "./format";
import { type Kernel, type KernelRecord, kernelsOf } from "./kernel";
import { textOf } from "./text";
import { tracedKernel } from "./trace";

export interface Report {
  /** Empty if there are none. */
  faults: string;
  /** The costs. Empty if no kernel ran. */
  text: string;
  csv: string;
  estimatesCsv: string;
  trace: Trace;
  /** Those of the trace. */
  kernels: Kernel[];
}

/** A control character in a source line or a file's name must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, " ");
}

function faultsOf({ title, faults, files, dimensions }: Kernel): string {
  const described = describeFaults(faults, files, dimensions);
  return described && `Kernel ${title} is faulty.\n${described}`;
}

/** `known` are files that may be a part of a program, or may hold it as a string. */
export function reportOn(
  seen: { kernels: KernelRecord[]; hostFaults?: string[] },
  known: SourceFile[] = [],
  gpu = defaultGpu,
): Report {
  const kernels = kernelsOf(seen.kernels, known);
  const faults = printable(paragraphs([...(seen.hostFaults ?? []), ...kernels.map(faultsOf)]));
  const traced = kernels.map((each) => tracedKernel(each.profile, each.files, each.title, gpu));
  return {
    faults,
    text: printable(textOf(kernels, gpu)),
    csv: csvOf(kernels),
    estimatesCsv: estimatesCsvOf(kernels, gpu),
    trace: { format: 1, faults, kernels: traced },
    kernels,
  };
}
