// The operators and the built-in functions of the integer types.
import type { Property } from "./batch";
import { allTypes, integerTypes, rangeOf, signedLike, typeOf } from "./values";

/** Each scalar type, and a vector of it. Every length has its turn. */
export function withVectors(
  scalars: string[],
  lengths = [16, 8, 3, 2, 4, 3, 2, 2, 3, 4],
): string[] {
  return scalars.flatMap((name) => [name, `${name}${lengths[allTypes.indexOf(name)] ?? 2}`]);
}

/** An expression whose arguments and result all have one type. */
export function within(type: string, expression: string, more?: Partial<Property>): Property {
  const count = ["a", "b", "c"].findLastIndex((name) => RegExp(`\\b${name}\\b`).test(expression));
  return { expression, takes: Array<string>(count + 1).fill(type), gives: type, ...more };
}

/** What a comparison of this type gives. */
export function truthOf(type: string): string {
  return typeOf(type).length === 1 ? "int" : signedLike(type);
}

export const comparisons = ["==", "!=", "<", "<=", ">", ">=", "&&", "||"].map((op) => `a ${op} b`);

function operators(type: string): Property[] {
  const { scalar, length, bits } = typeOf(type);
  const low = Number(rangeOf(type)[0]);
  // Signed overflow is undefined, but a small scalar is first promoted to int.
  const mayOverflow = length > 1 || bits >= 32 ? low < 0 : scalar === "ushort";
  const limit = length > 1 || bits >= 32 ? -low : 2 ** 31;
  const fits = (value: number) => !mayOverflow || Math.abs(value) < limit - 1;
  const divides = (a: number, b: number) => b !== 0 && !(a === low && b === -1);
  return [
    within(type, "a + b", { where: (a, b) => fits(a + b) }),
    within(type, "a - b", { where: (a, b) => fits(a - b) }),
    within(type, "a * b", { where: (a, b) => fits(a * b) }),
    within(type, "-a", { where: fits }),
    within(type, "a++; --b; a ^ b", { where: (a, b) => fits(a) && fits(b) }),
    within(type, "a / b", { where: divides }),
    within(type, "a % b", { where: divides }),
    ...["a & b", "a | b", "a ^ b", "~a", "a << b", "a >> b", "a >>= 3; a", "a ? b : c"].map(
      (expression) => within(type, expression),
    ),
    ...[...comparisons, "!a"].map((text) => within(type, text, { gives: truthOf(type) })),
  ];
}

const functions = [
  ...["clz(a)", "popcount(a)", "mad_hi(a, b, c)", "mad_sat(a, b, c)", "bitselect(a, b, c)"],
  ...["add_sat", "sub_sat", "hadd", "rhadd", "max", "min", "mul_hi", "rotate"].map(
    (name) => `${name}(a, b)`,
  ),
];

function builtins(type: string): Property[] {
  const { scalar, length, bits } = typeOf(type);
  const unsigned = `u${signedLike(type)}`;
  const properties = [
    ...functions.map((expression) => within(type, expression)),
    within(type, "abs(a)", { gives: unsigned }),
    within(type, "abs_diff(a, b)", { gives: unsigned }),
    within(type, "clamp(a, b, c)", { where: (_, b, c) => b < c }),
  ];
  if (length > 1) {
    properties.push(
      within(type, "max(a, b)", { takes: [type, scalar] }),
      within(type, "min(a, b)", { takes: [type, scalar] }),
      within(type, "clamp(a, b, c)", { takes: [type, scalar, scalar], where: (_, b, c) => b < c }),
    );
  }
  if (type !== unsigned) {
    properties.push(...["any(a)", "all(a)"].map((text) => within(type, text, { gives: "int" })));
  }
  if (bits < 64) {
    const wider = type.replace(scalar, integerTypes[integerTypes.indexOf(scalar) + 2] ?? "");
    properties.push({ expression: "upsample(a, b)", takes: [type, unsigned], gives: wider });
  }
  if (bits === 32) {
    const has24Bits = (x: number) => (type === unsigned ? x < 2 ** 24 : Math.abs(x) < 2 ** 23);
    const where = (a: number, b: number) => has24Bits(a) && has24Bits(b);
    properties.push(...["mul24(a, b)", "mad24(a, b, c)"].map((f) => within(type, f, { where })));
  }
  return properties;
}

export const integerOperators = withVectors(integerTypes).flatMap(operators);
export const integerFunctions = withVectors(integerTypes).flatMap(builtins);
