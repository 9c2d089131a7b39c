// The inspector's service: the simulated GPU, and the report on what it has seen.
import { defaultGpu, type Gpu, gpus } from "../simulator/analysis/gpus";
import { Refusal } from "../simulator/base/refusal";
import { reportOn } from "../simulator/report/report";
import { SimulatedGpu } from "../simulator/service/gpu";
import { serve } from "../simulator/service/serve";
import { pageOf } from "./html";
import { searchFor, shown } from "./source-files";

const gpu = new SimulatedGpu();
let estimatedGpu = defaultGpu;

function gpuNamed(name: string): Gpu {
  const [, found] = Object.entries(gpus).find(([key]) => key === name.toLowerCase()) ?? [];
  if (!found) {
    throw new Refusal("invalid", `--gpu takes one of ${Object.keys(gpus).join(", ")}`);
  }
  return found;
}

function prepare([warp, name, wish]: Buffer[]): string[] {
  estimatedGpu = gpuNamed(String(name));
  const keepsLaunches = String(wish) === "page";
  gpu.settings = { warp: Number(String(warp)), announces: true, keepsLaunches };
  return [];
}

/** Takes the command. Gives the fields of main.cpp's Report. */
function report(fields: Buffer[]): string[] {
  const command = fields.map(String);
  const { kernels, hostFaults, refusal } = gpu.take();
  if (refusal && kernels.every(({ profile }) => profile.groups === 0)) {
    throw refusal;
  }
  const programs = kernels.flatMap(({ files }) => files.slice(0, 1));
  const known = programs.length === 0 ? [] : searchFor(programs, command);
  const named = kernels.map((kernel) => {
    return { ...kernel, files: kernel.files.map((file) => ({ ...file, path: shown(file.path) })) };
  });
  const seen = { kernels: named, hostFaults };
  const { faults, text, csv, estimatesCsv, ...rest } = reportOn(seen, known, estimatedGpu);
  const page = gpu.settings.keepsLaunches ? pageOf(rest.trace, rest.kernels) : "";
  return [faults, text, csv, estimatesCsv, page, refusal?.reason ?? "", refusal?.message ?? ""];
}

serve({ ...gpu.verbs, prepare, report });
