// What the form must know about a kernel, as plain data that can leave the worker.
import { offsetOf, sizeOf } from "../../simulator/ir/layout";
import type { Module, Parameter, Routine, Type } from "../../simulator/ir/module";
import { type ElementType, elementNamed, type Scalar, type Slot, vectorOf } from "./elements";
import { dimensionsOf, usageOf } from "./usage";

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
  requiredGroup?: number[];
  /** The lengths of the sides of each local array that it declares. */
  localArrays: number[][];
}

/** A struct with more numbers than this is filled as bytes. */
const mostSlots = 4096;

/** The IR does not say whether an integer has a sign. Most bytes have none, and most others do. */
export function scalarOf(type: Type): Scalar {
  const floats: Record<number, Scalar> = { 16: "half", 32: "float", 64: "double" };
  const integers: Record<number, Scalar> = { 16: "short", 32: "int", 64: "long" };
  return (type.kind === "float" ? floats : integers)[8 * sizeOf(type)] ?? "uchar";
}

function slotsOf(type: Type, offset: number): Slot[] {
  if (type.kind === "struct") {
    return type.fields.flatMap((field, i) => slotsOf(field, offset + offsetOf(type, i)));
  }
  if (type.kind === "array" || type.kind === "vector") {
    const starts = Array.from({ length: type.length }, (_, i) => offset + i * sizeOf(type.element));
    return starts.flatMap((start) => slotsOf(type.element, start));
  }
  return [{ scalar: scalarOf(type), offset }];
}

function structOf(name: string, type?: Type): ElementType | undefined {
  const size = type?.kind === "struct" ? sizeOf(type) : 0;
  return type && size > 0 && size <= mostSlots
    ? { name, size, slots: slotsOf(type, 0) }
    : undefined;
}

function describe(module: Module, kernel: Routine, given: Parameter, i: number): KernelParameter {
  const { name, type, byValue, spelling = "" } = given;
  const { reads, writes, stride, pointee } = usageOf(module, kernel, i);
  const known = elementNamed(spelling) ?? structOf(spelling.replace("*", ""), byValue ?? pointee);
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

/** The sides of an array of arrays, outermost first, and the type of its elements. */
export function shapeOf(type: Type): { sides: number[]; element: Type } {
  if (type.kind !== "array") {
    return { sides: [], element: type };
  }
  const { sides, element } = shapeOf(type.element);
  return { sides: [type.length, ...sides], element };
}

/** Of a kernel that the module is known to have. */
export function signatureOf(module: Module, kernel: string): Signature {
  const signature = signaturesOf(module).find((each) => each.kernel === kernel);
  if (!signature) {
    throw new Error(`There is no kernel ${kernel}.`);
  }
  return signature;
}

export function signaturesOf(module: Module): Signature[] {
  const kernels = [...module.routines.values()].filter((routine) => routine.isKernel);
  return kernels.map((kernel) => ({
    kernel: kernel.name,
    parameters: kernel.parameters.map((parameter, i) => describe(module, kernel, parameter, i)),
    dimensions: dimensionsOf(module, kernel),
    requiredGroup: kernel.requiredGroup,
    localArrays: [...module.variables.values()]
      .filter(({ name, space }) => space === "local" && name.startsWith(`${kernel.name}.`))
      .map(({ type }) => shapeOf(type).sides)
      .filter((sides) => sides.length > 0),
  }));
}
