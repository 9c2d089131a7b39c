// Holding the simulator's result for a lesson's launch against that of a real runtime.
import { joined } from "../../simulator/base/source";
import { paragraphs } from "../../simulator/base/text";
import { keyOf } from "../../simulator/compiler/key";
import type { Outcome } from "../../simulator/engine/events";
import { run } from "../../simulator/engine/run";
import type { Module } from "../../simulator/ir/module";
import { parse } from "../../simulator/ir/parse";
import { describeMismatch } from "../../simulator/judge/mismatch";
import {
  type Numbers,
  numbersOf,
  poisonByte,
  scalarOf,
  sorted,
  tolerances,
} from "../../simulator/judge/result";
import type { Example } from "../content/formats";

/** `got`, with the expected value in place of each that is near enough to it. */
function snapped(type: string, got: Numbers, expected: Numbers): Numbers {
  const tolerance = tolerances[scalarOf(type)];
  if (tolerance === undefined) {
    return got;
  }
  // A sum that cancels to nearly 0 has the error of its terms, so the others' size counts too.
  const [poison] = numbersOf(type, new Uint8Array(8).fill(poisonByte));
  const written = Float64Array.from(expected).filter((x) => Number.isFinite(x) && x !== poison);
  const typical = written.map(Math.abs).sort()[written.length >> 1] ?? 0;
  return Float64Array.from(got, (value, i) => {
    const wanted = expected[i] ?? NaN;
    const isNear = Math.abs(value - wanted) <= tolerance * (Math.abs(wanted) + typical);
    return isNear && Number.isFinite(wanted) ? wanted : value;
  });
}

interface Buffer {
  name: string;
  type: string;
  before: Uint8Array;
}

function compare(buffer: Buffer, got: Uint8Array, expected: Uint8Array, anyOrder = false): string {
  const read = (bytes: Uint8Array) =>
    anyOrder ? sorted(numbersOf(buffer.type, bytes)) : numbersOf(buffer.type, bytes);
  const wanted = read(expected);
  return describeMismatch({
    name: anyOrder ? `${buffer.name}, sorted` : buffer.name,
    got: snapped(buffer.type, read(got), wanted),
    expected: wanted,
    before: read(buffer.before),
    cols: 0,
  });
}

function buffersOf({ launch }: Example, module: Module): Buffer[] {
  const parameters = module.routines.get(launch.kernel)?.parameters ?? [];
  return launch.buffers.map((before, index) => {
    const place = launch.arguments.findIndex(
      (argument) => argument.kind === "buffer" && argument.buffer === index,
    );
    const { name = `buffer ${index}`, spelling = "uchar*" } = parameters[place] ?? {};
    return { name, type: spelling, before };
  });
}

/** What the unedited kernel leaves if the first work-item starts first, and if the last does. */
function inBothOrders(example: Example, module: Module): Uint8Array[][] {
  const ir = example.compiled[keyOf(joined(example.files), example.options)];
  const original = ir === undefined ? module : parse(ir);
  return [false, true].map((reversed) => run(original, example.launch, [], { reversed }).buffers);
}

/**
 * How `outcome` differs from what the example's launch gave on a real runtime; empty if it does
 * not. Where work-items meet through atomics, a buffer may rightly depend on who comes first. If
 * only the order of its elements does, it is compared sorted. If more does, it is left out.
 */
export function compareWithRuntime(example: Example, module: Module, outcome: Outcome): string {
  let orders: Uint8Array[][] | undefined;
  const differences = buffersOf(example, module).map((buffer, index) => {
    const of = (buffers: Uint8Array[] = []) => buffers[index] ?? buffer.before;
    const difference = compare(buffer, of(outcome.buffers), of(example.expected));
    // A faulty kernel may depend on the order too, but its repair must not.
    if (difference === "" || example.faulty) {
      return difference;
    }
    orders ??= inBothOrders(example, module);
    const [forwards, backwards] = [of(orders[0]), of(orders[1])];
    if (compare(buffer, forwards, backwards) === "") {
      return difference;
    }
    const isPermuted = compare(buffer, forwards, backwards, true) === "";
    return isPermuted ? compare(buffer, of(outcome.buffers), of(example.expected), true) : "";
  });
  return paragraphs(differences);
}
