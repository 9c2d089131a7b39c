// Chapter 19's host code: for each digit it counts, scans, sorts the tiles and moves the runs.
import { randomSource } from "../own/contents";
import { type Device, poisoned } from "./device";
import { type Drawing, type Frame, type Project, drawing, shade } from "./frames";

const group = 256;
/** The last tile is not full. */
const count = 1000;
const tiles = Math.ceil(count / group);
const [width, height] = [Math.ceil(count / 2), 130];

const digitColours = [
  [80, 140, 255],
  [40, 220, 200],
  [240, 230, 70],
  [255, 130, 50],
  [255, 90, 200],
];
const [background, tileEdge] = [
  [16, 18, 32],
  [80, 84, 104],
];

/** A dot for each key. `levelOf` gives its height, from 0 to 1. */
function plot(title: string, keys: Uint32Array, shift: number, levelOf: (key: number) => number) {
  const made: Drawing = drawing(title, width, height, (x) =>
    x > 1 && (2 * x) % group < 4 ? tileEdge : background,
  );
  keys.forEach((key, i) => {
    const level = levelOf(key);
    const colour = shade(digitColours, ((key >>> shift) & 15) / 15);
    const [x, y] = [Math.min(i >> 1, width - 3), Math.round((1 - level) * (height - 3))];
    for (let dot = 0; dot < 9 && level >= 0 && level <= 1; ++dot) {
      made.rgba.set(colour, 4 * ((y + Math.floor(dot / 3)) * width + x + (dot % 3)));
    }
  });
  return made;
}

/** In the course this is chapter 10's kernel. */
function exclusiveScan(counts: Uint32Array): Uint32Array {
  let sum = 0;
  return counts.map((each) => (sum += each) - each);
}

function verdictOn(keys: Uint32Array, expected: Uint32Array): string {
  const wrong = keys.filter((key, i) => key !== expected[i]).length;
  return wrong === 0 ? "The keys are sorted." : `Not sorted: ${wrong} of ${count} are misplaced.`;
}

function* frames(device: Device): Generator<Frame, void> {
  // With flip_keys the keys are floats, and all eight digits count. Otherwise three digits do.
  const areFloats = device.has("flip_keys");
  const passes = areFloats ? 8 : 3;
  const random = randomSource(19);
  const fractions = Float32Array.from({ length: count }, (_, i) => Number(random(i, "float")));
  const given = areFloats
    ? fractions.map((fraction) => 2 * fraction - 1)
    : Uint32Array.from(fractions, (fraction) => fraction * 16 ** passes);
  const expected = new Uint32Array(given.slice().sort().buffer);
  const keys = new Uint32Array(given.buffer);
  const spare = poisoned(new Uint32Array(count));
  const counts = poisoned(new Uint32Array(16 * tiles));
  const none = new Uint32Array(1); // For the values, which this sort does not have.

  const frameOf = (caption: string, shown: Uint32Array, pass: number): Frame => {
    const [shift, range] = [4 * (pass - 1), 16 ** pass];
    const digits = pass === 1 ? "lowest digit" : `lowest ${pass} digits`;
    const drawings = [
      plot("The whole key", shown, shift, (key) => key / 16 ** passes),
      plot(`The key's ${digits}`, shown, shift, (key) => (key % range) / range),
    ];
    return { caption, drawings };
  };
  const asFloats = (caption: string): Frame => {
    const floatOf = (key: number) => new Float32Array(Uint32Array.of(key).buffer)[0] ?? NaN;
    const drawings = [
      plot("The key as a float, from -1 to 1", keys, 28, (key) => (floatOf(key) + 1) / 2),
      plot("Its bits as an unsigned number", keys, 28, (key) => key / 2 ** 32),
    ];
    return { caption, drawings };
  };
  const flip = (undo: number) => {
    device.launch("flip_keys", [count], [group], keys, count, 1, undo, spare);
    keys.set(spare);
  };

  if (areFloats) {
    yield asFloats(`${count} random floats.`);
    flip(0);
  }
  yield frameOf(areFloats ? "After flip_keys: unsigned keys." : `${count} random keys.`, keys, 1);
  for (let pass = 1; pass <= passes; ++pass) {
    const [shift, place] = [4 * (pass - 1), `Pass ${pass} of ${passes}:`];
    device.launch("count_digits", [count], [group], keys, count, shift, counts);
    const offsets = exclusiveScan(counts);
    device.launch("sort_tiles", [count], [group], keys, none, 0, count, shift, spare, none);
    yield frameOf(`${place} after sort_tiles, which sorts each tile by a digit.`, spare, pass);
    const to = [offsets, poisoned(keys), none];
    device.launch("scatter_runs", [count], [group], spare, none, 0, count, shift, ...to);
    const end = pass === passes && !areFloats ? ` ${verdictOn(keys, expected)}` : "";
    yield frameOf(`${place} after scatter_runs, which joins the runs.${end}`, keys, pass);
  }
  if (areFloats) {
    flip(1);
    yield asFloats(`After flip_keys with undo. ${verdictOn(keys, expected)}`);
  }
}

export const sort: Project = {
  about:
    "Each dot is a key. Its index goes from left to right, and its height is its value. " +
    "Its colour is the digit of this pass, and the lines divide the tiles. " +
    "After each pass, the keys are in the order of the digits that have been used so far.",
  milliseconds: 1500,
  frames,
};
