// The relational functions, in section 6.12.6 of OpenCL 1.2.
import { powerOfTwo, signBit } from "./exact";
import { type Builtin, type LaneFunction, lookUp } from "./lanes";
import { type FloatType, type IntegerType, type Lane, reader, writer } from "./types";

export function relation(name: string, type: FloatType, length: number): LaneFunction | undefined {
  const leastNormal = powerOfTwo(1 - type.maxExponent);
  const tests: Record<string, LaneFunction<number, boolean>> = {
    isequal: (x, y) => x === y,
    isfinite: Number.isFinite,
    isgreater: (x, y) => x > y,
    isgreaterequal: (x, y) => x >= y,
    isinf: (x) => Math.abs(x) === Infinity,
    isless: (x, y) => x < y,
    islessequal: (x, y) => x <= y,
    islessgreater: (x, y) => x < y || x > y,
    isnan: Number.isNaN,
    isnormal: (x) => Number.isFinite(x) && Math.abs(x) >= leastNormal,
    isnotequal: (x, y) => x !== y,
    isordered: (x, y) => !Number.isNaN(x) && !Number.isNaN(y),
    isunordered: (x, y) => Number.isNaN(x) || Number.isNaN(y),
    signbit: signBit,
  };
  const test = lookUp(tests, name);
  // True is the int 1 for a scalar. In a vector it is -1, as wide as the component.
  const [yes, no] = length === 1 ? [1, 0] : [writer(type.bits)(-1), writer(type.bits)(0)];
  return test && ((x, y) => (test(x as number, y as number, 0) ? yes : no));
}

/** `any` and `all` look only at each component's highest bit. */
export function anyOrAll(name: "any" | "all", type: IntegerType): Builtin {
  const read = reader(type);
  const isSet = (lane: Lane) => read(lane) < 0;
  return ([value = 0]) => {
    const lanes = typeof value === "object" ? value : [value];
    return Number(name === "any" ? lanes.some(isSet) : lanes.every(isSet));
  };
}
