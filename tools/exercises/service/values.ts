// Comparing the runner's values, from either device. A reply is empty if they are right.
import { describeMismatch } from "../../simulator/judge/mismatch";
import { describeOutput } from "../../simulator/judge/values";

const nothing = Buffer.alloc(0);

function doubles({ buffer, byteOffset, length }: Buffer = nothing): Float64Array {
  return new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT);
}

/** A buffer of a kernel answer. */
export function output(fields: Buffer[]): string[] {
  const [name, type, bytes = nothing, after = nothing, expected, ...rest] = fields;
  const [cols, anyOrder, tolerance] = rest.map(String);
  const argument = {
    type: String(type),
    bytes,
    expected: Array.from(doubles(expected)),
    cols: Number(cols),
    anyOrder: anyOrder === "true",
    tolerance: Number(tolerance),
  };
  return [describeOutput(String(name), argument, after)];
}

/** What a host answer's function returned. */
export function result([got, expected, poison, cols]: Buffer[]): string[] {
  const difference = describeMismatch({
    name: "the result",
    got: doubles(got),
    expected: doubles(expected),
    before: doubles(expected).map(() => Number(String(poison))),
    cols: Number(String(cols)),
  });
  return [difference];
}
