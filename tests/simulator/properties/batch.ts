// Many expressions as one kernel, since a device takes seconds to build each program.
import { type Random, type Value, draw, read, typeOf, ulpsBetween, write } from "./values";

export interface Property {
  /** Of `a`, `b` and `c`. It may follow statements. */
  expression: string;
  /** The types of `a`, `b` and `c`. */
  takes: string[];
  gives: string;
  /** Whether OpenCL defines the result, for one component of each argument. */
  where?: (a: number, b: number, c: number) => boolean;
  /** How far off a float may be. Without this or `within`, it must be exact. */
  ulps?: number;
  /** The same as a distance, given the largest magnitude among the arguments. */
  within?: (largest: number) => number;
  /** A zero may have either sign. */
  eitherZero?: boolean;
}

export interface Batch {
  source: string;
  items: number;
  /** The kernel's only argument: the arguments of each expression, and room for its results. */
  bytes: Uint8Array;
  /** A line for each expression whose results differ, with the first arguments that show it. */
  differences(simulated: Uint8Array, real: Uint8Array): string[];
}

/** The components of each argument. A scalar beside vectors keeps its first value. */
function drawArguments(random: Random, { takes, where }: Property): Value[][] {
  const columns = takes.map((name) => ({ type: typeOf(name), lanes: [] as Value[] }));
  for (let tries = 0; columns.some(({ type, lanes }) => lanes.length < type.length); tries++) {
    if (tries > 500) {
      return drawArguments(random, { takes, where } as Property);
    }
    const row = columns.map(({ type, lanes }) => lanes[type.length - 1] ?? draw(random, type));
    if (where?.(...(row.map(Number) as [number, number, number])) ?? true) {
      columns.forEach(
        ({ type, lanes }, i) => lanes.length < type.length && lanes.push(row[i] ?? 0),
      );
    }
  }
  return columns.map(({ lanes }) => lanes);
}

function agree(got: Value, expected: Value, property: Property, args: Value[][]): boolean {
  if (Object.is(got, expected) || typeof got === "bigint" || typeof expected === "bigint") {
    return Object.is(got, expected);
  }
  if (property.within) {
    const largest = Math.max(...args.flat().map((value) => Math.abs(Number(value))));
    return Math.abs(got - expected) <= property.within(largest);
  }
  return got === expected
    ? property.eitherZero === true
    : ulpsBetween(got, expected, typeOf(property.gives)) <= (property.ulps ?? 0);
}

const shown = (values: Value[]) => values.map((x) => (Object.is(x, -0) ? "-0" : x)).join();

export function batchOf(properties: Property[], items: number, random: Random): Batch {
  let size = 0;
  /** An array in the buffer, with an element for each work-item. */
  const arrayOf = (name: string) => {
    const [type, start] = [typeOf(name), size];
    size += Math.ceil((items * type.bytes) / 128) * 128;
    const offset = (item: number, lane: number) =>
      start + item * type.bytes + (lane * type.bits) / 8;
    return { name, type, offset, element: `((global ${name}*)(data + ${start}))[i]` };
  };
  const cases = properties.map((property) => ({
    property,
    inputs: property.takes.map(arrayOf),
    output: arrayOf(property.gives),
    args: Array.from({ length: items }, () => drawArguments(random, property)),
  }));

  const bytes = new Uint8Array(size).fill(0xa5);
  const viewOf = (array: Uint8Array) => new DataView(array.buffer, array.byteOffset, size);
  const view = viewOf(bytes);
  for (const { inputs, args } of cases) {
    for (const [item, values] of args.entries()) {
      for (const [i, { type, offset }] of inputs.entries()) {
        for (const [lane, value] of values[i]?.entries() ?? []) {
          write(view, offset(item, lane), type, value);
        }
      }
    }
  }

  const lines = cases.map(({ property, inputs, output }) => {
    const loads = inputs.map(({ name, element }, i) => `${name} ${"abc".charAt(i)} = ${element};`);
    const statements = property.expression.replace(/[^;]*$/, `${output.element} = $&;`);
    return `{ ${loads.join(" ")} ${statements} }`;
  });
  const start = "kernel void test(global uchar* data) { size_t i = get_global_id(0);";

  function differences(simulated: Uint8Array, real: Uint8Array): string[] {
    const [ours, theirs] = [viewOf(simulated), viewOf(real)];
    return cases.flatMap(({ property, output: { type, offset }, args }) => {
      const result = (from: DataView, item: number) =>
        Array.from({ length: type.length }, (_, lane) => read(from, offset(item, lane), type));
      for (const [item, values] of args.entries()) {
        const [got, expected] = [result(ours, item), result(theirs, item)];
        if (!got.every((value, lane) => agree(value, expected[lane] ?? 0, property, values))) {
          const given = values.map((lanes, i) => `(${property.takes[i] ?? ""})(${shown(lanes)})`);
          const results = `${shown(got)}, and on the device ${shown(expected)}`;
          return [`${property.expression} of ${given.join(", ")} is ${results}`];
        }
      }
      return [];
    });
  }

  return { source: [start, ...lines, "}"].join("\n"), items, bytes, differences };
}
