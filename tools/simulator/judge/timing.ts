// The estimated time of a plan's launches, beside its target.
import { defaultGpu } from "../analysis/gpus";
import { fixed, grouped } from "../base/words";
import type { PlanRun } from "./launches";
import type { TimeTarget } from "./trial";

const mostRows = 12;

interface Row {
  /** The launches of one row have the same kernel and sizes. */
  cells: string[];
  launches: number;
  time: number;
  slowest: PlanRun["estimates"][number];
}

/** In microseconds, rounded as the table shows it. */
export function totalTime({ estimates }: PlanRun): number {
  const sum = estimates.reduce((all, { launch }) => all + launch, 0);
  return Number(fixed(sum, 1));
}

function rowsOf({ plan, estimates }: PlanRun, isJoined: boolean): Row[] {
  const rows = new Map<string | number, Row>();
  for (const [index, { kernel, global, group }] of plan.launches.entries()) {
    const cells = [kernel, global.join(" x "), group.join(" x ")];
    const estimate = estimates[index] as Row["slowest"];
    const key = isJoined ? cells.join() : index;
    const row = rows.get(key) ?? { cells, launches: 0, time: 0, slowest: estimate };
    row.launches += 1;
    row.time += estimate.launch;
    row.slowest = estimate.launch > row.slowest.launch ? estimate : row.slowest;
    rows.set(key, row);
  }
  return [...rows.values()];
}

function cellsOf({ cells: [kernel = "", ...sizes], launches, time, slowest }: Row): string[] {
  const name = launches === 1 ? kernel : `${kernel}, ${grouped(launches)} times`;
  return [name, ...sizes, fixed(time, 1), slowest.launchBound];
}

/** The first and the last column are text, and the others are numbers. */
function tableOf(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, column: number) =>
    column === 0 || column === 4 ? cell.padEnd(width(column)) : cell.padStart(width(column));
  return rows.map((row) => `    ${row.map(padded).join("  ").trimEnd()}\n`).join("");
}

/** A row for each launch. In a long plan, launches of the same kernel and sizes share a row. */
export function describeTimes(run: PlanRun, { microseconds, copies }: TimeTarget): string {
  const rows = rowsOf(run, run.estimates.length > mostRows);
  const rest = rows.slice(mostRows).reduce((sum, { time }) => sum + time, 0);
  const total = totalTime(run);
  const batch = copies === 1 ? "" : `, for ${grouped(copies)} such problems at once`;
  return (
    `Estimate for ${defaultGpu.title} with ${run.trial.label}${batch}:\n` +
    tableOf([
      ["kernel", "range", "group", "µs", "bound by"],
      ...rows.slice(0, mostRows).map(cellsOf),
      ...(rest > 0 ? [["the other launches", "", "", fixed(rest, 1)]] : []),
      ["total", "", "", fixed(total, 1), total > microseconds ? "(too slow)" : ""],
      ["target", "", "", fixed(microseconds, 1)],
    ])
  );
}

const meanings: Partial<Record<Row["slowest"]["launchBound"], string>> = {
  "starting the launch": "Each launch takes 4 µs to start, however little work it does.",
  "the slowest group":
    "A launch lasts until its slowest group has ended, and a group runs on only one of the " +
    `${defaultGpu.units} compute units.`,
};

/** What the bound of the costliest launches means, if it is not one of the inspector's. */
export function explainBound(run: PlanRun): string {
  const row = rowsOf(run, true).reduce((a, b) => (b.time > a.time ? b : a));
  return meanings[row.slowest.launchBound] ?? "";
}
