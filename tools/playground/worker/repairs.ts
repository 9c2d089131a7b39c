// What a lesson's faulty kernel must compute once it is repaired. No real runtime runs these
// kernels, so their examples come with no result. Each takes floats: an input, then an output.
import type { Example } from "../content/formats";
import { valuesOf } from "../own/arguments";
import type { Signature } from "../own/signature";

interface Given {
  input: number[];
  /** As it is before the launch. */
  output: number[];
  group: number;
  value: (name: string) => number;
}

function takeNext({ input, group, value }: Given): number[] {
  const used = input.slice(0, value("count"));
  return used.map((_, i) => used[i - (i % group) + ((i + 1) % group)] ?? 0);
}

const repairs = new Map<string, (given: Given) => number[]>([
  ["take_next_diverging", takeNext],
  ["take_next_racing", takeNext],
  [
    "scale_past_the_end",
    ({ input, value }) => input.slice(0, value("count")).map((x) => value("factor") * x),
  ],
  ["sum_racy", ({ input, output }) => [input.reduce((sum, x) => sum + x, output[0] ?? 0)]],
]);

/** The example, with the result of a right repair if it came with none. */
export function withExpected(example: Example, signature: Signature): Example {
  const { launch } = example;
  const repair = repairs.get(launch.kernel);
  const expected = launch.buffers.map((bytes) => new Uint8Array(bytes));
  const [input, output] = launch.arguments.slice(0, 2).map((argument) => {
    const bytes = argument.kind === "buffer" ? expected[argument.buffer ?? -1] : undefined;
    return bytes && new Float32Array(bytes.buffer, 0, bytes.length >> 2);
  });
  if (example.expected.length > 0 || !repair || !input || !output) {
    return example;
  }
  const values = valuesOf(launch, signature);
  const value = (name: string) => Number(values.find((each) => each.name === name)?.numbers[0]);
  const [group = 1] = launch.group;
  output.set(repair({ input: [...input], output: [...output], group, value }));
  return { ...example, expected };
}
