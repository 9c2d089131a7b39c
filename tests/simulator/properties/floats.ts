// The operators and the built-in functions of float and double.
import type { Property } from "./batch";
import { comparisons, truthOf, withVectors, within } from "./integers";
import { floatTypes, signedLike, typeOf } from "./values";

/** By the ULPs that the specification allows, in its table for single precision. */
const ofOne = {
  0: "ceil fabs floor logb rint round sign trunc",
  2: "cbrt degrees log1p radians rsqrt",
  3: "exp exp10 exp2 expm1 log log10 log2 sqrt",
  4: "acos acosh asin asinh cos cosh cospi sin sinh sinpi",
  5: "acospi asinpi atan atanh atanpi tan tanh",
  6: "tanpi",
  16: "erf erfc tgamma",
};
const ofTwo = {
  0: "copysign fdim fmod nextafter remainder step",
  4: "hypot",
  6: "atan2 atan2pi",
  16: "pow powr",
};

/** PoCL 3.1 can give their zeros the wrong sign. builtins.test.ts has the specification's. */
const looseZero = /cospi|sinpi|tanpi|tgamma|fract/;

const calls = (names: string, args: string) => names.split(" ").map((name) => `${name}(${args})`);
const moderate = (...values: number[]) =>
  values.every((x) => x === 0 || (Math.abs(x) > 1e-6 && Math.abs(x) < 100));

function operators(type: string): Property[] {
  const relations = [
    ...calls("isfinite isinf isnan isnormal signbit", "a"),
    ...calls("isequal isnotequal isgreater isgreaterequal isless islessequal", "a, b"),
    ...calls("islessgreater isordered isunordered", "a, b"),
  ];
  return [
    ...["a + b", "a - b", "a * b", "-a", "a < b ? b : c"].map((text) => within(type, text)),
    within(type, "a / b", { ulps: typeOf(type).bits === 32 ? 2.5 : 0 }),
    // A device may round the product or not, so these take numbers whose product is exact.
    ...["a * b + c", "c - a * b", "mad(a, b, c)"].map((text) =>
      within(type, text, { where: (a, b) => moderate(a, b) && (2 * a) % 1 === 0 && b % 1 === 0 }),
    ),
    ...[...comparisons, "!a", ...relations].map((text) =>
      within(type, text, { gives: truthOf(type) }),
    ),
  ];
}

function tabled(type: string): Property[] {
  const each = (table: Record<number, string>, args: string) =>
    Object.entries(table).flatMap(([ulps, names]) =>
      calls(names, args).map((call) =>
        within(type, call, { ulps: Number(ulps), eitherZero: looseZero.test(call) }),
      ),
    );
  return [...each(ofOne, "a"), ...each(ofTwo, "a, b")];
}

function mixed(type: string): Property[] {
  const { scalar } = typeOf(type);
  const ints = type.replace(scalar, "int");
  const ofInt = (expression: string, ulps = 0) =>
    within(type, expression, { takes: [type, ints], ulps });
  const stored = (call: string, gives = type, more?: Partial<Property>) =>
    within(type, `${gives} p; ${call}; p`, { gives, ...more });
  // PoCL 3.1 gets a tiny angle wrong in a vector that also holds a huge one.
  const angle = { ulps: 4, where: (a: number) => type === scalar || moderate(a) };
  return [
    within(type, "fma(a, b, c)"),
    within(type, `${type} p = a * b; fma(a, b, -p)`),
    ...calls("maxmag minmag", "a, b").map((call) => within(type, call, { eitherZero: true })),
    within(type, "ilogb(a)", { gives: ints }),
    within(type, "lgamma(a)", { where: (a) => moderate(a), within: () => 1e-4 }),
    { expression: "nan(a)", takes: [`u${signedLike(type)}`], gives: type },
    ofInt("ldexp(a, b)"),
    ofInt("ldexp(a, b % 160)"),
    ofInt("pown(a, b % 40)", 16),
    ofInt("rootn(a, b % 40)", 16),
    ...["fract", "modf"].flatMap((name) => [
      within(type, `${type} p; ${name}(a, &p)`, { eitherZero: looseZero.test(name) }),
      stored(`${name}(a, &p)`),
    ]),
    within(type, `${type} p; sincos(a, &p)`, angle),
    stored("sincos(a, &p)", type, angle),
    within(type, `${ints} p; frexp(a, &p)`),
    stored("frexp(a, &p)", ints),
    within(type, `${ints} p; remquo(a, b, &p)`),
    stored("remquo(a, b, &p)", ints),
    // At a pole the specification gives the sign 0, and PoCL 3.1 does not.
    stored("lgamma_r(a, &p)", ints, { where: (a) => moderate(a) && (a > 0 || a % 1 !== 0) }),
  ];
}

/** `other` is the same type, or the scalar that may stand beside a vector. */
function common(type: string, other: string): Property[] {
  const of = (expression: string, takes: string[], more?: Partial<Property>): Property => ({
    ...{ expression, takes, gives: type, eitherZero: true },
    ...more,
  });
  return [
    ...calls("fmax fmin", "a, b").map((call) => of(call, [type, other])),
    ...calls("max min", "a, b").map((call) =>
      of(call, [type, other], { where: (a, b) => Number.isFinite(a - b) }),
    ),
    of("clamp(a, b, c)", [type, other, other], { where: (_, b, c) => b <= c }),
    of("step(a, b)", [other, type]),
    of("ldexp(a, b % 20)", [type, "int"]),
    of("mix(a, b, c)", [type, type, other], {
      where: (a, b, c) => moderate(a, b) && c >= 0 && c <= 1,
      within: () => 1e-3,
    }),
    of("smoothstep(a, b, c)", [other, other, type], {
      where: (a, b, c) => moderate(a, b, c) && a < b,
      within: () => 1e-5,
    }),
  ];
}

function geometric(type: string): Property[] {
  const { scalar, length, bits } = typeOf(type);
  const epsilon = bits === 32 ? 2 ** -23 : 2 ** -52;
  const where = (a: number, b: number) => moderate(a, b);
  const products = (count: number) => (largest: number) => largest ** 2 * count * epsilon;
  const properties = [
    within(type, "dot(a, b)", { gives: scalar, where, within: products(2 * length - 1) }),
    within(type, "length(a)", { gives: scalar, ulps: 2.75 + length / 2 }),
    within(type, "distance(a, b)", { gives: scalar, ulps: 2.5 + 2 * length }),
    within(type, "normalize(a)", { ulps: 2 + length, where: (a) => !Number.isNaN(a) }),
  ];
  if (length >= 3) {
    properties.push(within(type, "cross(a, b)", { where, within: products(3) }));
  }
  if (bits === 32) {
    const fast = { ulps: 8192, where: (a: number) => moderate(a) };
    properties.push(
      within(type, "fast_length(a)", { ...fast, gives: scalar }),
      within(type, "fast_distance(a, b)", { ...fast, gives: scalar, where }),
      within(type, "fast_normalize(a)", fast),
    );
  }
  return properties;
}

/** The device decides how exact a native_ function is. These hold it to the half_ one's ULPs. */
const quick = ["half_", "native_"].flatMap((prefix) =>
  [
    ...calls("cos exp exp2 exp10 log log2 log10 recip rsqrt sin sqrt tan", "a"),
    ...calls("divide powr", "a, b"),
  ].map((call) =>
    within("float", prefix + call, {
      ulps: 8192,
      where: (...values) => values.every((x) => x > 0.01 && x < 10),
    }),
  ),
);

const types = withVectors(floatTypes);
export const floatOperators = types.flatMap(operators);
export const floatFunctions = [
  ...floatTypes.flatMap(tabled),
  ...calls("floor sqrt", "a").map((call) => within("float16", call, { ulps: 3 })),
  ...types.flatMap(mixed),
  ...types.flatMap((type) => common(type, typeOf(type).scalar)),
  ...common("float2", "float2"),
  ...["float", "float2", "float3", "float4", "double", "double3"].flatMap(geometric),
  ...quick,
];
