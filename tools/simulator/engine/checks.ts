// Refuses, before anything runs, a launch that OpenCL forbids or that is past the limits.
import { Refusal } from "../base/refusal";
import { sizeOf } from "../ir/layout";
import type { Module, Parameter, Routine, Space } from "../ir/module";
import type { Argument, Launch } from "./launch";
import * as limits from "./limits";

const memoryLimits: Record<Space, [limit: number, needs: string]> = {
  global: [limits.maxBufferBytes, "The buffers take"],
  local: [limits.maxLocalBytes, "A work-group's local memory takes"],
  constant: [limits.maxConstantBytes, "The constant variables take"],
  private: [limits.maxPrivateBytes, "A work-item's private variables take"],
};

function invalid(message: string): Refusal {
  return new Refusal("invalid", message);
}

function written(count: number): string {
  return count.toLocaleString("en-US");
}

export function product(numbers: readonly number[]): number {
  return numbers.reduce((result, number) => result * number, 1);
}

export function checkLimit(what: string, count: number, unit: string, limit: number): void {
  if (count > limit) {
    const allowed = `The simulator allows at most ${written(limit)}.`;
    throw new Refusal("too-large", `${what} ${written(count)} ${unit}. ${allowed}`);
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
  checkLimit("The launch has", product(global), "work-items", limits.maxWorkItems);
  checkLimit("A work-group has", product(group), "work-items", limits.maxGroupSize);
  for (const [dimension, size] of group.entries()) {
    const whole = global[dimension] ?? 1;
    if (whole % size !== 0) {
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

function checkArgument({ name, type, byValue }: Parameter, given: Argument, launch: Launch): void {
  if (type.kind !== "pointer" || byValue) {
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

/** Gives the kernel. */
export function checkLaunch(module: Module, launch: Launch): Routine {
  const kernel = module.routines.get(launch.kernel);
  if (!kernel?.isKernel) {
    throw invalid(`The program has no kernel called ${launch.kernel}.`);
  }
  const { parameters } = kernel;
  if (parameters.some(({ type }) => type.kind === "opaque")) {
    const message = "The simulator cannot run a kernel that uses images or samplers.";
    throw new Refusal("unsupported", message, kernel.place.line);
  }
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
  const bytes = launch.buffers.reduce((sum, buffer) => sum + buffer.length, 0);
  checkMemory("global", bytes);
  return kernel;
}
