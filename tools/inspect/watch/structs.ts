// The members of a struct. The IR says where each lies. But there an integer has no sign, and
// padding looks like a member, so this reads the struct's declaration too.
import { withoutComments } from "../../simulator/base/text";
import { offsetOf, sizeOf } from "../../simulator/ir/layout";
import type { Type } from "../../simulator/ir/module";
import type { ElementType, Scalar, Slot } from "./elements";

/** A struct with more bytes than this is filled as bytes. */
const largest = 4096;
const deepestAlias = 8;

/** With no declaration to go by: most bytes have no sign, and most other integers do. */
export function scalarOf(type: Type): Scalar {
  const floats: Record<number, Scalar> = { 16: "half", 32: "float", 64: "double" };
  const integers: Record<number, Scalar> = { 16: "short", 32: "int", 64: "long" };
  return (type.kind === "float" ? floats : integers)[8 * sizeOf(type)] ?? "uchar";
}

/** The sides of an array of arrays, outermost first, and the type of its elements. */
export function shapeOf(type: Type): { sides: number[]; element: Type } {
  if (type.kind !== "array") {
    return { sides: [], element: type };
  }
  const { sides, element } = shapeOf(type.element);
  return { sides: [type.length, ...sides], element };
}

/** Each name of "unsigned int a, b", with its type. */
function declaredIn(statement: string): [name: string, type: string][] {
  const [first = [], ...rest] = statement.split(",").map((part) => part.match(/\w+/g) ?? []);
  const type = first.slice(0, -1).join(" ");
  return [first, ...rest].flatMap((words) => words.slice(-1)).map((name) => [name, type]);
}

class Declarations {
  /** By "struct Tag". One with no tag is given a number. */
  private readonly bodies = new Map<string, string>();
  /** Typedefs, and macros with no arguments. */
  private readonly aliases = new Map<string, string>();

  constructor(source: string) {
    let text = withoutComments(source)
      .replace(/^[ \t]*#(?:\s*define\s+(\w+)[ \t]+(.*)|.*)/gm, (_, name?: string, meaning = "") => {
        this.aliases.set(name ?? "", String(meaning).trim());
        return "";
      })
      .replace(/__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)|\[[^\]]*\]/g, " ");
    const innermost = /\b(struct|union|enum)\s*(\w*)\s*\{([^{}]*)\}/g;
    while (text.search(innermost) >= 0) {
      text = text.replace(innermost, (_, kind: string, tag: string, body: string) => {
        const name = `${kind} ${tag || this.bodies.size}`;
        this.bodies.set(name, body);
        return `${name} `;
      });
    }
    for (const [, statement = ""] of text.matchAll(/\btypedef\s([^;]*)/g)) {
      for (const [name, type] of declaredIn(statement)) {
        this.aliases.set(name, type);
      }
    }
  }

  /** With no typedef or macro left in it. */
  plain(type: string): string {
    for (let depth = 0; depth < deepestAlias; ++depth) {
      const words = /(?<!(?:struct|union|enum) )\b\w+/g;
      type = type.replace(words, (word) => this.aliases.get(word) ?? word).slice(0, 200);
    }
    return type;
  }

  /** The type of each member. Empty for what is not known as a struct. */
  members(type: string): string[] {
    const body = this.bodies.get(/\bstruct \w+/.exec(type)?.[0] ?? "") ?? "";
    return body.split(";").flatMap((each) => declaredIn(each).map(([, its]) => this.plain(its)));
  }
}

function isBytes(type: Type): boolean {
  const element = type.kind === "array" ? type.element : type;
  return element.kind === "int" && element.bits === 8;
}

function signed(scalar: Scalar, declared: string): Scalar {
  if (/\b(unsigned|u(char|short|int|long)\d*|size_t)\b/.test(declared)) {
    return /^(short|int|long)$/.test(scalar) ? (`u${scalar}` as Scalar) : scalar;
  }
  return scalar === "uchar" && /\bchar\d*\b/.test(declared) ? "char" : scalar;
}

/** Null stands for a byte of padding. */
type Part = Slot | null;

function slotsOf(type: Type, declared: string, offset: number, known: Declarations): Part[] {
  if (type.kind === "struct") {
    const found = known.members(declared);
    // More members than fields means that #if has left some out, and nobody knows which.
    const members = found.length <= type.fields.length ? found : [];
    let spare = members.length > 0 ? type.fields.length - members.length : 0;
    return type.fields.flatMap((field, i) => {
      if (spare > 0 && isBytes(field) && !/\b(u?char|bool)\b/.test(members[0] ?? "")) {
        spare--;
        return Array<null>(sizeOf(field)).fill(null);
      }
      return slotsOf(field, members.shift() ?? "", offset + offsetOf(type, i), known);
    });
  }
  if (type.kind === "array" || type.kind === "vector") {
    const starts = Array.from({ length: type.length }, (_, i) => offset + i * sizeOf(type.element));
    return starts.flatMap((start) => slotsOf(type.element, declared, start, known));
  }
  return [{ scalar: signed(scalarOf(type), declared), offset }];
}

/** `name` is as `source` spells the type. Any type but a struct gives undefined. */
export function structOf(name: string, type: Type | undefined, source: string) {
  const size = type?.kind === "struct" ? sizeOf(type) : 0;
  if (!type || size === 0 || size > largest) {
    return undefined;
  }
  const known = new Declarations(source);
  const all = slotsOf(type, known.plain(name), 0, known);
  const slots = all.filter((slot) => slot !== null);
  return { name, size, slots, isPadding: all.map((slot) => !slot) } satisfies ElementType;
}
