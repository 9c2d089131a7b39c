// A program that is ready to run, and what the driver is told of its kernels.
import type { SourceFile } from "../base/source";
import { memoryOf } from "../engine/translation";
import { sizeOf } from "../ir/layout";
import type { Module, Parameter, Routine } from "../ir/module";
import { type Binary, hashOf } from "./binary";
import { link } from "./link";
import type { Field } from "./wire";

export interface Program {
  /** The same for programs of equal text and options. */
  key: string;
  files: SourceFile[];
  units: Binary["units"];
  module: Module;
  globals: Map<string, Uint8Array>;
}

export function programOf({ units }: Binary): Program {
  return {
    key: hashOf(JSON.stringify(units.map(({ files, options }) => [files, options]))),
    files: units.flatMap(({ files }) => files),
    units,
    module: link(units),
    globals: new Map(),
  };
}

// Each list is in the order of OpenCL's numbers, from the one that is named.
const clMemObjectBuffer = 0x10f0;
const images = ["2d", "3d", "2d_array", "1d", "1d_array", "1d_buffer"].map((is) => `image${is}_t`);
const clKernelArgAddressGlobal = 0x119b;
const spaces = ["global", "local", "constant", "private"];
const clKernelArgAccessReadOnly = 0x11a0;
const accesses = ["read_only", "write_only", "read_write", "none"];
const qualifierBits = ["const", "restrict", "volatile"];

function kindOf({ type, byValue, spelling = "" }: Parameter): string {
  if (type.kind === "pointer" && !byValue) {
    return type.space === "local" ? "local" : "buffer";
  }
  return (type.kind === "opaque" && /^(image|sampler|queue)/.exec(spelling)?.[1]) || "value";
}

function describeParameter(parameter: Parameter): Field[] {
  const { name, type, byValue, spelling = "", declared } = parameter;
  const kind = kindOf(parameter);
  const pointsTo = type.kind === "pointer" ? type.space : "private";
  const qualifiers = declared?.qualifiers.split(" ") ?? [];
  return [
    kind,
    sizeOf(byValue ?? type),
    name,
    declared?.type ?? spelling,
    clMemObjectBuffer + 1 + images.indexOf(spelling),
    clKernelArgAddressGlobal + spaces.indexOf(kind === "image" ? "global" : pointsTo),
    clKernelArgAccessReadOnly + accesses.indexOf(declared?.access ?? "none"),
    qualifierBits.reduce((bits, word, at) => bits | (Number(qualifiers.includes(word)) << at), 0),
  ];
}

function describeKernel(kernel: Routine): Field[] {
  return [
    kernel.name,
    ...(kernel.requiredGroup ?? [0, 0, 0]),
    Number(kernel.allowsPartialGroups ?? false),
    kernel.parameters.length,
    ...kernel.parameters.flatMap(describeParameter),
  ];
}

/** Its local and its private bytes. A kernel that cannot run is refused only at its launch. */
export function describeMemory({ module }: Program, kernel: string): Field[] {
  try {
    const memory = memoryOf(module, kernel);
    return [memory.local, memory.private];
  } catch {
    return [0, 0];
  }
}

/** driver/program.cpp reads it. */
export function describeProgram({ module }: Program): Field[] {
  const globals = [...module.variables.values()].filter(({ space }) => space === "global");
  const kernels = [...module.routines.values()].filter(({ isKernel }) => isKernel);
  return [
    globals.reduce((sum, { type }) => sum + sizeOf(type), 0),
    ...kernels.flatMap(describeKernel),
  ];
}
