// The projects that the playground can run, and the kernels that each is made of.

export interface Outline {
  /** The folder in `kernels/`. */
  chapter: string;
  /** The kernels that are exercises too, by the same name. */
  stages: string[];
  /** The kernels that the lesson supplies. */
  helpers: string[];
}

export const outlines = {
  heat: {
    chapter: "18_heat",
    stages: ["heat_step", "heat_tile", "heat_leap", "largest_change"],
    helpers: [],
  },
  sort: {
    chapter: "19_radix_sort",
    stages: ["count_digits", "sort_tiles", "scatter_runs", "flip_keys"],
    helpers: [],
  },
  network: {
    chapter: "20_neural_picture",
    stages: [
      ...["make_waves", "take_batch", "dense_layer", "pass_back"],
      ...["weight_slopes", "column_sums", "adam_step"],
    ],
    helpers: ["colour_gradients", "transpose_weights"],
  },
} satisfies Record<string, Outline>;

export type ProjectName = keyof typeof outlines;

export const projectNames = Object.keys(outlines) as ProjectName[];

export function projectOf(exercise: string): ProjectName | undefined {
  return projectNames.find((name) => outlines[name].stages.includes(exercise));
}

/** The stages that run when this one is open. The heat plate takes its time steps in one way. */
export function stagesWith(project: ProjectName, open: string): string[] {
  switch (project) {
    case "heat":
      return [open === "largest_change" ? "heat_step" : open, "largest_change"];
    case "sort":
      return outlines.sort.stages.filter((stage) => stage !== "flip_keys" || stage === open);
    case "network":
      return outlines.network.stages;
  }
}

/** By the kernel's name. */
export type Programs = Record<string, { source: string; ir: string }>;
