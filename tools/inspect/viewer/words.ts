// How the viewer names accesses and costs.
import type { Access, Line, Site } from "../../simulator/report/format";

const UNITS: Record<Access, [one: string, many: string]> = {
  "global-load": ["sector", "sectors"],
  "global-store": ["sector", "sectors"],
  "global-atomic": ["turn", "turns"],
  "local-load": ["pass", "passes"],
  "local-store": ["pass", "passes"],
  "local-atomic": ["turn", "turns"],
  "constant-load": ["turn", "turns"],
  branch: ["way", "ways"],
  barrier: ["wait", "waits"],
};

/** "12,288", or "4.5". */
export function brief(number: number): string {
  return number.toLocaleString("en-US", { maximumFractionDigits: 1 });
}

export function counted(number: number, one: string, many = `${one}s`): string {
  return `${brief(number)} ${brief(number) === "1" ? one : many}`;
}

/** "32 sectors (ideal 4)" */
export function costOf(access: Access, counts: { cost: number; ideal: number }): string {
  const cost = counted(counts.cost, ...UNITS[access]);
  const ideal = brief(counts.ideal);
  return brief(counts.cost) === ideal ? cost : `${cost} (ideal ${ideal})`;
}

/** "global-load a" */
export function nameOf(site: Site): string {
  return `${site.access} ${site.array}`.trim();
}

export function placeOf(line: Line | undefined): string {
  return line ? `${line.file}:${line.number}` : "";
}
