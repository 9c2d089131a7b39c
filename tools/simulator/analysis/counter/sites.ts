// Adding up sites, and choosing the requests that are kept as their samples.
import { addTotals, type Sample, type Site, units } from "../profile";

/** How many of a site's first requests are kept. */
export const keptSamples = 16;

const accesses = Object.keys(units);

export function wasteOf(sample: { cost: number; ideal: number }): number {
  return sample.cost - sample.ideal;
}

/** The first of those that are furthest above their ideal. There must be a sample. */
export function worst(samples: Sample[]): Sample {
  return samples.reduce((most, sample) => (wasteOf(sample) > wasteOf(most) ? sample : most));
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function compareSites(a: Site, b: Site): number {
  return (
    a.place.line - b.place.line ||
    a.place.column - b.place.column ||
    accesses.indexOf(a.access) - accesses.indexOf(b.access) ||
    compareText(a.array, b.array)
  );
}

function comesBefore(a: Sample, b: Sample): boolean {
  return (a.group - b.group || a.warp - b.warp || a.order - b.order) < 0;
}

/**
 * The first few, and the one that wastes most. `known` is not quite sorted, since warps take turns
 * at a barrier, so only the inspector's own search picks the same ones.
 */
function joinSamples(known: Sample[], more: Sample[]): Sample[] {
  const samples = [...known];
  for (const sample of more) {
    let [low, high] = [0, samples.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const isBefore = comesBefore(samples[middle] as Sample, sample);
      [low, high] = isBefore ? [middle + 1, high] : [low, middle];
    }
    samples.splice(low, 0, sample);
  }
  const costliest = worst(samples);
  return samples.filter((sample, i) => i < keptSamples || sample === costliest);
}

/** Joins the sites that have one place, access and array, and puts all in the source's order. */
export function joinSites(sites: Site[]): Site[] {
  const joined: Site[] = [];
  for (const site of [...sites].sort(compareSites)) {
    const last = joined.at(-1);
    if (last !== undefined && compareSites(last, site) === 0) {
      addTotals(last.totals, site.totals);
      last.samples = joinSamples(last.samples, site.samples);
    } else {
      joined.push({ ...site, totals: { ...site.totals } });
    }
  }
  return joined;
}
