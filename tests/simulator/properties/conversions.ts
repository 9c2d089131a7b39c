// Casts, and the convert_ and as_ functions, between every two types.
import type { Property } from "./batch";
import { allTypes, rangeOf, typeOf } from "./values";

export const roundings = ["", "_rte", "_rtz", "_rtp", "_rtn"];

function between(from: string, to: string, length: string): Property[] {
  const [source, target] = [typeOf(from), typeOf(to)];
  const [low = 0, high = 0] = target.isFloat ? [] : rangeOf(to).map(Number);
  // Unless it saturates, the device decides what a float out of range becomes.
  const where = source.isFloat && !target.isFloat ? (a: number) => a >= low && a < high : undefined;
  const convert = (suffix: string, size = ""): Property => ({
    expression: `convert_${to}${size}${suffix}(a)`,
    takes: [from + size],
    gives: to + size,
    where: suffix.includes("sat") ? undefined : where,
  });
  const modes = source.isFloat || target.isFloat ? roundings : [""];
  const suffixes = target.isFloat ? modes : modes.flatMap((mode) => [mode, `_sat${mode}`]);
  const properties = [
    { expression: `(${to})a`, takes: [from], gives: to, where },
    ...suffixes.map((suffix) => convert(suffix)),
    convert(suffixes.at(-1) ?? "", length),
  ];
  if (source.bits >= target.bits) {
    const gives = to + (source.bits > target.bits ? String(source.bits / target.bits) : "");
    properties.push({ expression: `as_${gives}(a)`, takes: [from], gives });
  }
  return properties;
}

export const conversions = allTypes.flatMap((from, i) =>
  allTypes.flatMap((to, j) => between(from, to, String(2 + ((i + j) % 3)))),
);
