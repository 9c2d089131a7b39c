// Chapter 18's host code: time steps between two buffers, and the largest change after each frame.
import { type Device, poisoned } from "./device";
import { type Frame, type Project, drawing, shade } from "./frames";

/** Neither side is a whole number of tiles, so the guards at the edges are at work. */
const [width, height] = [88, 60];
const count = width * height;
const stepsInFrame = 4;
const lastStep = 320;

const coldToHot = [
  [10, 10, 50],
  [90, 30, 130],
  [210, 60, 80],
  [250, 160, 30],
  [255, 250, 200],
];
const outOfRange = [0, 230, 90];

/** A warm plate with a hot ring, a hot spot and a cold bar. */
function temperatureAt(x: number, y: number): number {
  if (Math.abs(Math.hypot(x - 28, y - 30) - 17) < 5 || Math.hypot(x - 76, y - 12) < 10) {
    return 1;
  }
  return Math.hypot(x - 28, y - 30) < 12 || (x > 56 && Math.abs(y - 44) < 7) ? 0 : 0.35;
}

function frameOf(cells: Float32Array, time: number, more = ""): Frame {
  const plate = drawing("The plate", width, height, (x, y) => {
    // A few shades show the lines of equal temperature, as on a weather map.
    const level = Math.round((cells[y * width + x] ?? NaN) * 24) / 24;
    return level >= 0 && level <= 1 ? shade(coldToHot, level) : outOfRange;
  });
  const mean = cells.reduce((sum, cell) => sum + cell, 0) / count;
  const caption = `Time step ${time}. The mean temperature is ${mean.toPrecision(4)}.${more}`;
  return { caption, drawings: [plate] };
}

function* frames(device: Device): Generator<Frame, void> {
  const kernel = ["heat_leap", "heat_tile"].find((name) => device.has(name)) ?? "heat_step";
  // A work-item of heat_leap writes 2 x 2 cells, four time steps later.
  const [side, stepsInLaunch] = kernel === "heat_leap" ? [2, 4] : [1, 1];
  let now = Float32Array.from({ length: count }, (_, i) =>
    temperatureAt(i % width, Math.floor(i / width)),
  );
  let next = poisoned(new Float32Array(count));
  const largest = poisoned(new Float32Array(Math.ceil(count / 64)));
  yield frameOf(now, 0);
  for (let time = stepsInLaunch; time <= lastStep; time += stepsInLaunch) {
    device.launch(kernel, [width / side, height / side], [16, 16], now, next, width, height);
    [now, next] = [next, now];
    if (time % stepsInFrame === 0) {
      device.launch("largest_change", [count], [64], next, now, largest, count);
      const change = Math.max(...largest).toPrecision(3);
      yield frameOf(now, time, ` The largest change in the last launch was ${change}.`);
    }
  }
}

export const heat: Project = {
  about:
    `Heat spreads over a plate of ${width} by ${height} cells. Dark is cold, and bright is hot. ` +
    "No heat is lost, so the mean temperature must stay the same. " +
    "A green cell is outside the range from 0 to 1, which means that a kernel is wrong.",
  milliseconds: 70,
  frames,
};
