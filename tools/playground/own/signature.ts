// What the form must know about a kernel, as plain data that can leave the worker.
import { type ElementType, elementNamed, vectorOf } from "../../inspect/watch/elements";
import { scalarOf, shapeOf, structOf } from "../../inspect/watch/structs";
import {
  type PointerUsage,
  dimensionsOf,
  hasBarrier,
  hasGuard,
  usageOf,
} from "../../inspect/watch/usage";
import type { Module, Parameter } from "../../simulator/ir/module";

export interface KernelParameter {
  name: string;
  /** As a declaration has it: "__global float*". */
  type: string;
  /** An image or a sampler is "unsupported". */
  kind: "value" | "buffer" | "local" | "unsupported";
  element: ElementType;
  reads: boolean;
  writes: boolean;
  /** The elements that one vload or vstore takes. */
  stride: number;
}

export interface Signature {
  kernel: string;
  parameters: KernelParameter[];
  dimensions: number;
  hasBarrier: boolean;
  hasGuard: boolean;
  requiredGroup?: number[];
  /** The lengths of the sides of each local array that it declares. */
  localArrays: number[][];
}

function describe(given: Parameter, usage: PointerUsage, source: string): KernelParameter {
  const { name, type, byValue, spelling = "" } = given;
  const { reads, writes, stride, pointee } = usage;
  const known =
    elementNamed(spelling) ?? structOf(spelling.replace("*", ""), byValue ?? pointee, source);
  const common = { name, reads, writes, stride };
  if (type.kind === "pointer" && spelling.endsWith("*")) {
    const kind = type.space === "local" ? "local" : "buffer";
    const element = known ?? vectorOf(pointee ? scalarOf(pointee) : "int");
    return { ...common, type: `__${type.space} ${spelling}`, kind, element };
  }
  const element = known ?? (type.kind === "int" ? vectorOf(scalarOf(type)) : undefined);
  const kind = element ? "value" : "unsupported";
  return { ...common, type: spelling, kind, element: element ?? vectorOf("uchar") };
}

/** Of a kernel that the module is known to have. */
export function signatureOf(module: Module, kernel: string, source = ""): Signature {
  const signature = signaturesOf(module, source).find((each) => each.kernel === kernel);
  if (!signature) {
    throw new Error(`There is no kernel ${kernel}.`);
  }
  return signature;
}

/** Without the `source`, a struct's signs are guessed, and its padding counts as members. */
export function signaturesOf(module: Module, source = ""): Signature[] {
  const kernels = [...module.routines.values()].filter((routine) => routine.isKernel);
  return kernels.map((kernel) => ({
    kernel: kernel.name,
    parameters: kernel.parameters.map((parameter, i) =>
      describe(parameter, usageOf(module, kernel, i), source),
    ),
    dimensions: dimensionsOf(module, kernel),
    hasBarrier: hasBarrier(module, kernel),
    hasGuard: hasGuard(kernel),
    requiredGroup: kernel.requiredGroup,
    localArrays: [...module.variables.values()]
      .filter(({ name, space }) => space === "local" && name.startsWith(`${kernel.name}.`))
      .map(({ type }) => shapeOf(type).sides)
      .filter((sides) => sides.length > 0),
  }));
}
