// The other guesses that are tried when a kernel does not work with the first.

/** How a guess differs from the first one. It changes no field that the reader has typed. */
export interface Variant {
  group?: number[];
  isOneGroup?: boolean;
  /**
   * With "large", each size and each unknown integer is several times the range: a work-item may
   * take many elements. With "small", a value that may be an index or a margin is 1.
   */
  values?: "large" | "small";
}

/**
 * Kernels are often written for one size of group, which their text does not state. None of these
 * is so small that a missing barrier would go unnoticed.
 */
const usualGroups = [
  [[64], [32], [16], [128], [256]],
  [
    [16, 16],
    [16, 4],
    [32, 8],
    [8, 8],
  ],
  [[8, 8, 4]],
];

/** For a kernel that wrote nothing. Another range would not change that, but other values may. */
export const idleVariants: Variant[] = [{ values: "small" }, { values: "large" }];

/** Each is one group, which is quick to try. Those most like the first guess come first. */
export function variantsFor(dimensions: number): Variant[] {
  const groups = [undefined, ...(usualGroups[dimensions - 1] ?? [])];
  return ([undefined, "large", "small"] as const).flatMap((values) =>
    groups.map((group) => ({ group, isOneGroup: true, values })),
  );
}
