// Tries a cure on the recorded addresses, so that advice is given only where it helps.
import { bankBytes, banks } from "../analysis/counter/banks";
import { costOf } from "../analysis/counter/costs";
import { worst } from "../analysis/counter/sites";
import { type Profile, type Sample, type Site, type Touch, units } from "../analysis/profile";

/** Where each lane's access would lie after a cure. */
type Move = (touch: Touch, sample: Sample) => number;

function sum<T>(list: T[], value: (each: T) => number): number {
  return list.reduce((total, each) => total + value(each), 0);
}

/** The site's whole cost, if it changes as that of its samples does. */
function costAfter({ access, samples, totals }: Site, move: Move): number {
  const moved = (sample: Sample) =>
    sample.touches.map((touch): Touch => [touch[0], move(touch, sample), touch[2]]);
  const after = sum(samples, (sample) => costOf(access, moved(sample)).cost);
  return (totals.cost * after) / sum(samples, ({ cost }) => cost);
}

/** A smaller gain is not worth a change. */
function isGain(after: number, before: number): boolean {
  return after <= 0.9 * before;
}

/**
 * The bytes from one lane's address to the next lane's, if that is the same for half of them. With
 * a `width`, only lanes in one row of the group are neighbours.
 */
export function strideOf(site: Site, { warp }: Profile, width = Infinity): number | null {
  const sample = worst(site.samples);
  const rowOf = ([lane]: Touch) => Math.floor((sample.warp * warp + lane) / width);
  const strides = sample.touches.flatMap((touch, i, all) => {
    const last = all[i - 1];
    return last && rowOf(last) === rowOf(touch) ? [Math.abs(touch[1] - last[1])] : [];
  });
  const isUsual = (stride: number) => 2 * sum(strides, (it) => +(it === stride)) > strides.length;
  return strides.find(isUsual) ?? null;
}

/** True if dimensions 0 and 1 should change places. That moves every access of the kernel. */
export function swapHelps(site: Site, profile: Profile): boolean {
  const [width, height] = profile.groupSize;
  const swapped = (each: Site) => {
    const [across, down] = [strideOf(each, profile, width), each.rowStep];
    if (across === null || down === undefined) {
      return each.totals.cost;
    }
    return costAfter(each, ([lane], { warp }) => {
      const index = warp * profile.warp + lane;
      return (index % width) * Math.abs(down) + (Math.floor(index / width) % height) * across;
    });
  };
  const sites = profile.sites.filter(({ access }) => /sectors|passes/.test(units[access]));
  const before = sum(sites, ({ totals }) => totals.cost);
  return isGain(swapped(site), site.totals.cost) && isGain(sum(sites, swapped), before);
}

/** Leave `added` bytes unused after every `row` bytes. */
export interface Padding {
  row: number;
  added: number;
}

/** A flat array may have rows as long as any step between work-items. */
function possibleRows(site: Site, profile: Profile): number[] {
  const steps = [strideOf(site, profile) ?? 0, Math.abs(site.rowStep ?? 0), banks * bankBytes];
  const { row } = site;
  return row ? [row.length * row.elementBytes] : steps.filter((step) => step >= 8 * bankBytes);
}

/** The padding under which all accesses to the site's array cost least, if it helps the site. */
export function bestPadding(site: Site, profile: Profile): Padding | null {
  const sites = profile.sites.filter(
    ({ access, array }) => access.startsWith("local") && array === site.array,
  );
  // Each vector must stay aligned.
  const sizes = sites.map(({ samples }) => Math.min(samples[0]?.touches[0]?.[2] ?? 1, 16));
  const unit = Math.max(site.row?.elementBytes ?? 1, ...sizes);
  let best: Padding | null = null;
  let least = sum(sites, ({ totals }) => totals.cost);
  for (const row of possibleRows(site, profile)) {
    for (let added = unit; added < banks * bankBytes; added += unit) {
      const move: Move = ([, address]) => address + Math.floor(address / row) * added;
      const cost = sum(sites, (each) => costAfter(each, move));
      if (cost < least) {
        least = cost;
        best = isGain(costAfter(site, move), site.totals.cost) ? { row, added } : null;
      }
    }
  }
  return best;
}
