// Refuses, before anything runs, a launch that OpenCL forbids or that is past the limits.
import { Refusal } from "../base/refusal";
import { grouped } from "../base/words";
import { sizeOf } from "../ir/layout";
import type { Module, Parameter, Routine, Space } from "../ir/module";
import type { Argument, Launch } from "./launch";
import * as limits from "./limits";
import { product } from "./range";

const memoryLimits: Record<Space, [limit: number, needs: string]> = {
  global: [limits.maxBufferBytes, "The buffers and the global variables take"],
  local: [limits.maxLocalBytes, "A work-group's local memory takes"],
  constant: [limits.maxConstantBytes, "The constant variables take"],
  private: [limits.maxPrivateBytes, "A work-item's private variables take"],
};

function invalid(message: string): Refusal {
  return new Refusal("invalid", message);
}

export function unsupported(what: string, line = 0): Refusal {
  return new Refusal("unsupported", `The simulator cannot run ${what}.`, line);
}

export function checkLimit(what: string, count: number, unit: string, limit: number): void {
  if (count > limit) {
    const allowed = `The simulator allows at most ${grouped(limit)}.`;
    throw new Refusal("too-large", `${what} ${grouped(count)} ${unit}. ${allowed}`);
  }
}

export function checkMemory(space: Space, bytes: number): void {
  const [limit, needs] = memoryLimits[space];
  checkLimit(needs, bytes, "bytes", limit);
}

function checkSizes({ global, group, offset }: Launch, kernel: Routine): void {
  if (global.length < 1 || global.length > 3) {
    throw invalid(`A range has one, two or three dimensions, not ${global.length}.`);
  }
  if (group.length !== global.length || (offset && offset.length > global.length)) {
    throw invalid("The group and the offset must have as many dimensions as the range.");
  }
  if (![...global, ...group].every((size) => Number.isInteger(size) && size >= 1)) {
    throw invalid("Each global size and group size must be a whole number, and at least 1.");
  }
  if (offset?.some((start) => !Number.isInteger(start) || start < 0 || start >= 2 ** 52)) {
    throw invalid("Each global offset must be a whole number from 0 to below 2^52.");
  }
  checkLimit("A work-group has", product(group), "work-items", limits.maxGroupSize);
  for (const [dimension, size] of group.entries()) {
    const whole = global[dimension] ?? 1;
    if (whole % size !== 0 && !kernel.allowsPartialGroups) {
      throw invalid(
        `The global size, ${whole}, is not a multiple of the group size, ${size}. ` +
          "A device refuses that with CL_INVALID_WORK_GROUP_SIZE (-54).",
      );
    }
  }
  if (kernel.requiredGroup?.some((size, dimension) => size !== (group[dimension] ?? 1))) {
    throw invalid(
      `The kernel requires groups of ${kernel.requiredGroup.join(" x ")}, but the launch has ` +
        `${group.join(" x ")}. A device refuses that with CL_INVALID_WORK_GROUP_SIZE (-54).`,
    );
  }
}

function checkArgument(parameter: Parameter, given: Argument, launch: Launch): void {
  const { name, type, byValue, spelling = "" } = parameter;
  if (type.kind === "opaque") {
    if (!spelling.startsWith(given.kind)) {
      throw invalid(`The parameter ${name} needs an object of the type ${spelling}.`);
    }
  } else if (type.kind !== "pointer" || byValue) {
    const size = sizeOf(byValue ?? type);
    if (given.kind !== "value" || given.bytes.length !== size) {
      throw invalid(`The parameter ${name} needs a value of ${size} byte${size > 1 ? "s" : ""}.`);
    }
  } else if (type.space === "local") {
    if (given.kind !== "local" || !Number.isInteger(given.size) || given.size < 1) {
      throw invalid(`The parameter ${name} needs a size of local memory, of at least one byte.`);
    }
  } else if (given.kind !== "buffer" || (given.buffer !== null && !launch.buffers[given.buffer])) {
    throw invalid(`The parameter ${name} needs a buffer.`);
  }
}

export function kernelOf(module: Module, name: string): Routine {
  const kernel = module.routines.get(name);
  if (!kernel?.isKernel) {
    throw invalid(`The program has no kernel called ${name}.`);
  }
  if (kernel.parameters.some(({ type }) => type.kind === "opaque" && type.name.endsWith("Pipe"))) {
    throw unsupported("a kernel that uses pipes", kernel.place.line);
  }
  return kernel;
}

/** Gives the kernel. The simulated GPU takes any number of work-items, and any buffers. */
export function checkLaunch(module: Module, launch: Launch, isOnDevice: boolean): Routine {
  const kernel = kernelOf(module, launch.kernel);
  const { parameters } = kernel;
  checkSizes(launch, kernel);
  if (launch.arguments.length !== parameters.length) {
    throw invalid(
      `The kernel ${kernel.name} has ${parameters.length} parameter` +
        `${parameters.length === 1 ? "" : "s"}, but the launch gives ${launch.arguments.length}.`,
    );
  }
  for (const [index, given] of launch.arguments.entries()) {
    checkArgument(parameters[index] as Parameter, given, launch);
  }
  const { subGroupSize: lanes = limits.subGroupSize } = launch;
  if (!Number.isInteger(lanes) || lanes < 1 || lanes > limits.maxSubGroupSize) {
    throw invalid(`A sub-group has from 1 to ${limits.maxSubGroupSize} work-items.`);
  }
  if (!isOnDevice) {
    checkLimit("The launch has", product(launch.global), "work-items", limits.maxWorkItems);
    checkMemory("global", launch.buffers.reduce((sum, buffer) => sum + buffer.length, 0));
  }
  return kernel;
}
