// What moves the components of vectors: swizzles, literals, select, shuffle, vload and vstore.
import type { Property } from "./batch";
import { roundings } from "./conversions";
import { signedLike } from "./values";

function moves(scalar: string): Property[] {
  const signed = signedLike(scalar);
  /** `T` stands for the scalar type, and `S` and `U` for the integers of its size. */
  const of = (gives: string, takes: string, expression: string): Property => {
    const spelt = (text: string) =>
      text.replaceAll(/\bT/g, scalar).replaceAll(/\bS/g, signed).replaceAll(/\bU/g, `u${signed}`);
    return { expression: spelt(expression), takes: spelt(takes).split(" "), gives: spelt(gives) };
  };
  return [
    of("T4", "T4", "a.wzxx"),
    of("T3", "T16", "a.sF0a"),
    of("T8", "T8 T16", "(T8)(a.even, b.hi.odd)"),
    of("T8", "T3 T", "(T8)(b, a, a.lo, a.z, b)"),
    of("T4", "T", "(T4)(a)"),
    of("T4", "T4 T2 T", "a.wx = b; a.y = c; a"),
    of("T3", "T3 T2", "a.zx = b; a"),
    of("T8", "T8 T2", "a.hi.odd = b; a"),
    of("T", "T T S", "select(a, b, c)"),
    of("T3", "T3 T3 S3", "select(a, b, c)"),
    of("T4", "T4 T4 U4", "select(a, b, c)"),
    of("T8", "T4 U8", "shuffle(a, b)"),
    of("T2", "T16 U2", "shuffle(a, b)"),
    of("T4", "T8 T8 U4", "shuffle2(a, b, c)"),
    of("T3", "T16 uchar", "vload3(b % 5, (T*)&a)"),
    of("T4", "T16 uchar", "vload4(b % 3, (T*)&a + 1)"),
    of("T16", "T16 T3 uchar", "vstore3(b, c % 5, (T*)&a); a"),
    of("T16", "T16 T2 uchar", "vstore2(b, c % 7, (T*)&a + 1); a"),
  ];
}

/** A NaN may be stored with any bits that make one. */
const where = (a: number) => !Number.isNaN(a);

function storedAsHalves(scalar: string): Property[] {
  const stored = (length: string, call: string): Property => ({
    expression: `ushort8 h = 0; ${call}(a, 1, (half*)&h); h`,
    takes: [scalar + length],
    gives: "ushort8",
    where,
  });
  return [
    ...roundings.map((mode) => stored("", `vstore_half${mode}`)),
    stored("3", "vstore_half3_rtp"),
    stored("4", "vstorea_half4"),
  ];
}

export const vectorOperations: Property[] = [
  ...["char", "ushort", "int", "ulong", "float", "double"].flatMap(moves),
  ...["float", "double"].flatMap(storedAsHalves),
  ...["half", "half2", "half3", "a_half3", "a_half4"].map((name) => ({
    expression: `vload${name.replace(/^h/, "_h")}(1, (half*)&a)`,
    takes: ["ushort8"],
    gives: name.replace(/.*half/, "float"),
  })),
  // Each bit of `c` chooses, so the result may be a NaN with any bits.
  {
    expression: "bitselect(a, b, c)",
    takes: ["float2", "float2", "float2"],
    gives: "float2",
    where: (...values) => values.every(where),
  },
];
