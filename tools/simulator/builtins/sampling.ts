// Which pixels a sampler takes along one axis, by "Addressing Mode" in the OpenCL C specification.

const normalised = 1;
const addressing = { mask: 0xe, clampToEdge: 2, clamp: 4, repeat: 6, mirror: 8 };
const linear = 0x20;

export type Tap = [pixel: number, weight: number];

/** True if a pixel beyond the edge has the border's colour. Otherwise it is a fault to take one. */
export function hasBorder(sampler: number): boolean {
  return (sampler & addressing.mask) === addressing.clamp;
}

export function clamped(pixel: number, size: number): number {
  return Math.max(0, Math.min(size - 1, pixel));
}

/** One pixel, or for a linear filter two. `isWhole` says that the coordinate is an integer. */
export function taps(coordinate: number, size: number, sampler: number, isWhole: boolean): Tap[] {
  const mode = sampler & addressing.mask;
  let position = coordinate;
  if (sampler & normalised && !isWhole) {
    if (mode === addressing.repeat) {
      position = Math.fround(position - Math.floor(position));
    } else if (mode === addressing.mirror) {
      position = Math.abs(position - 2 * Math.round(position / 2));
    }
    position = Math.fround(position * size);
  }
  const placed = (pixel: number) => {
    if (mode === addressing.repeat) {
      return ((pixel % size) + size) % size;
    }
    const stopsAtEdge = mode === addressing.clampToEdge || mode === addressing.mirror;
    return stopsAtEdge ? clamped(pixel, size) : pixel;
  };
  if (!(sampler & linear) || isWhole) {
    return [[placed(Math.floor(position)), 1]];
  }
  const first = Math.floor(position - 0.5);
  const share = position - 0.5 - first;
  const both: Tap[] = [
    [placed(first), 1 - share],
    [placed(first + 1), share],
  ];
  return both.filter(([, weight]) => weight !== 0);
}
