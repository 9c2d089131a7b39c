// Chapter 20's host code, with a network that is small enough for the simulator to train.
import { colourAt, randomSource } from "../own/contents";
import { type Device, type Given, poisoned } from "./device";
import { type Frame, type Project, drawing } from "./frames";

const side = 32;
const pixels = side * side;
const neurons = 24;
const batch = 64;
const lastStep = 240;
const stepsInFrame = 12;
/** The rows of a batch that weight_slopes adds up in one work-item. */
const sliceRows = 32;
const slices = batch / sliceRows;
const cols4 = neurons / 4;
const patchRows = 4;

const floats = (count: number) => poisoned(new Float32Array(count));

function randomNumbers(count: number, seed: number): Float32Array {
  const random = randomSource(seed);
  return Float32Array.from({ length: count }, (_, i) => Number(random(i, "float")));
}

function layerOf(input: Float32Array, outputs: number, seed: number) {
  const count = (neurons + 1) * outputs; // The last row holds the biases.
  return {
    input,
    outputs,
    weights: randomNumbers(count, seed).map((each) => (2 * each - 1) / Math.sqrt(neurons)),
    gradients: floats(count),
    partialSums: floats(slices * count),
    means: new Float32Array(count),
    squares: new Float32Array(count),
    out: floats(batch * outputs),
    outGradients: floats(batch * outputs),
  };
}

type Layer = ReturnType<typeof layerOf>;

/** From one slow wave to waves that repeat every few pixels, each in another direction. */
function frequencies(): Float32Array {
  const pairs = Array.from({ length: neurons / 2 }, (_, pair) => {
    const frequency = (side / 3) ** ((2 * pair) / neurons);
    return [frequency * Math.cos(2.4 * pair), frequency * Math.sin(2.4 * pair)];
  });
  return Float32Array.from(pairs.flat());
}

/** It falls to 0, and makes up for Adam's two averages, which start too small. */
function learningRate(step: number): number {
  const correction = Math.sqrt(1 - 0.99 ** (step + 1)) / (1 - 0.9 ** (step + 1));
  return 0.03 * (1 - step / lastStep) * correction;
}

class Network {
  private readonly waves = poisoned(new Uint16Array(pixels * neurons));
  private readonly first = layerOf(floats(batch * neurons), neurons, 1);
  private readonly middle = layerOf(this.first.out, neurons, 2);
  private readonly last = layerOf(this.middle.out, 4, 3);
  private readonly transposed = floats(neurons * neurons);

  constructor(
    private readonly device: Device,
    places: Float32Array,
    private readonly colours: Float32Array,
  ) {
    const pairs = neurons / 2;
    this.launch("make_waves", pixels * pairs, places, frequencies(), this.waves, pixels, pairs);
  }

  train(step: number): void {
    const { first, middle, last } = this;
    const row = (step * batch) % pixels;
    this.forward(row);
    const errors = [last.out, this.colours, last.outGradients];
    this.launch("colour_gradients", batch, ...errors, row, pixels, batch);
    this.passBack(last, middle);
    this.passBack(middle, first);
    for (const layer of [last, middle, first]) {
      this.adjust(layer, learningRate(step));
    }
  }

  /** Four numbers for each row. */
  paint(): Float32Array {
    const painted = new Float32Array(4 * pixels);
    for (let row = 0; row < pixels; row += batch) {
      this.forward(row);
      painted.set(this.last.out, 4 * row);
    }
    return painted;
  }

  private launch(kernel: string, items: number, ...given: Given[]): void {
    this.device.launch(kernel, [items], [64], ...given);
  }

  private forward(row: number): void {
    const { waves, first, middle, last } = this;
    this.launch("take_batch", batch * cols4, waves, first.input, row, pixels, batch, cols4);
    for (const { input, weights, out, outputs } of [first, middle, last]) {
      const sizes = [batch, cols4, outputs / 4, Number(out !== last.out)];
      const patches = (batch / patchRows) * (outputs / 4);
      this.launch("dense_layer", patches, input, weights, out, ...sizes);
    }
  }

  private passBack({ weights, outputs, outGradients }: Layer, before: Layer): void {
    const { transposed } = this;
    this.launch("transpose_weights", neurons * outputs, weights, transposed, neurons, outputs);
    const arrays = [outGradients, transposed, before.out, before.outGradients];
    this.launch("pass_back", (batch / patchRows) * cols4, ...arrays, batch, cols4, outputs / 4);
  }

  private adjust(layer: Layer, rate: number): void {
    const { input, outputs, outGradients, partialSums, weights, gradients, means, squares } = layer;
    const count = weights.length;
    const patches = slices * cols4 * (outputs / 4);
    const sizes = [batch, cols4, outputs / 4, sliceRows];
    this.launch("weight_slopes", patches, input, outGradients, partialSums, ...sizes);
    // A group of 64 takes eight columns.
    this.launch("column_sums", Math.ceil(count / 8) * 64, partialSums, gradients, slices, count);
    this.launch("adam_step", count, weights, gradients, means, squares, count, { float: rate });
  }
}

function* frames(device: Device): Generator<Frame, void> {
  // The pixels are shuffled, so that any range of rows is a random sample of the picture.
  const dice = randomNumbers(pixels, 4);
  const order = [...dice.keys()].sort((a, b) => (dice[a] ?? 0) - (dice[b] ?? 0));
  const rowOf = new Map(order.map((pixel, row) => [pixel, row]));
  const places = order.map((pixel) => [(pixel % side) / side, Math.floor(pixel / side) / side]);
  const bytes = places.flatMap(([x = 0, y = 0]) => [...colourAt(x, y), 0]);
  const colours = Float32Array.from(bytes, (byte) => byte / 255);
  const picture = (title: string, rows: Float32Array) =>
    drawing(title, side, side, (x, y) => {
      const first = 4 * (rowOf.get(y * side + x) ?? 0);
      return Array.from(rows.subarray(first, first + 3), (level) => 255 * level);
    });

  const network = new Network(device, Float32Array.from(places.flat()), colours);
  const wanted = picture("The picture to learn", colours);
  for (let step = 0; step <= lastStep; ++step) {
    if (step % stepsInFrame === 0) {
      const painted = picture("What the network paints", network.paint());
      const errors = Array.from(painted.rgba, (byte, i) => (byte - (wanted.rgba[i] ?? 0)) / 255);
      const meanSquare = errors.reduce((sum, error) => sum + error ** 2, 0) / (3 * pixels);
      const psnr = (-10 * Math.log10(Math.max(meanSquare, 1e-10))).toFixed(1);
      const caption = `Training step ${step} of ${lastStep}. The PSNR is ${psnr} dB.`;
      yield { caption, drawings: [painted, wanted] };
    }
    if (step < lastStep) {
      network.train(step);
    }
  }
}

export const network: Project = {
  about:
    `A network with ${neurons} neurons in a layer learns a picture of ${side} by ${side} pixels, ` +
    `from batches of ${batch}. It is far smaller than the lesson's, because a simulator runs it. ` +
    "The PSNR rises as the two pictures become more alike.",
  milliseconds: 200,
  frames,
};
