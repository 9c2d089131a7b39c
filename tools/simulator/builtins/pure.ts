// Finds the built-in function that a call names. Look it up once, and call the result many times.
import { conversion } from "./convert";
import { geometricFunction } from "./geometric";
import { integerFunction } from "./integer";
import { intrinsicSignature } from "./intrinsics";
import { type Builtin, type LaneFunction, eachLane, laneOf, lengthOf } from "./lanes";
import { mathFunction } from "./math";
import { pairFunction } from "./pairs";
import { anyOrAll, relation } from "./relational";
import { signatureOf } from "./signature";
import type { Plain, ScalarType } from "./types";

export type { Plain };

function laneFunction(name: string, type: ScalarType, length: number): LaneFunction | undefined {
  if (name.startsWith("convert_")) {
    return conversion(name, type);
  }
  if (type.kind === "int") {
    return name === "nan" ? () => NaN : integerFunction(name, type);
  }
  return relation(name, type, length) ?? (mathFunction(name, type) as LaneFunction | undefined);
}

/** Undefined for a function that touches memory, or that the simulator lacks. */
export function pureBuiltin(mangled: string): Builtin | undefined {
  const { name = "", parameters = [] } = signatureOf(mangled) ?? intrinsicSignature(mangled) ?? {};
  const type = parameters[0]?.scalar;
  if (!type || parameters.some(({ pointer }) => pointer)) {
    return undefined;
  }
  const length = lengthOf(parameters);
  const compute = laneFunction(name, type, length);
  if (compute) {
    return eachLane(compute, length);
  }
  if (type.kind === "float") {
    return geometricFunction(name, type, length);
  }
  return name === "any" || name === "all" ? anyOrAll(name, type) : undefined;
}

/** For a function such as `sincos`. It takes all but the pointer, and gives what to store there. */
export function pointerBuiltin(
  mangled: string,
): ((args: Plain[]) => [result: Plain, stored: Plain]) | undefined {
  const { name = "", parameters = [] } = signatureOf(mangled) ?? {};
  const type = parameters[0]?.scalar;
  const compute = type?.kind === "float" && parameters.at(-1)?.pointer && pairFunction(name, type);
  if (!compute) {
    return undefined;
  }
  const length = lengthOf(parameters);
  return ([x, y]) => {
    const pairAt = (i: number) => compute(laneOf(x, i) as number, laneOf(y, i) as number, 0);
    if (length === 1) {
      return pairAt(0);
    }
    const pairs = Array.from({ length }, (_, i) => pairAt(i));
    return [pairs.map(([result]) => result), pairs.map(([, stored]) => stored)];
  };
}
