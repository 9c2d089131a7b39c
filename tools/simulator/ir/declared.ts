// Variables as the source declares them. LLVM's own types have no signs, and its registers have
// other names, so these come from the notes that Clang leaves for a debugger.
import type { Metadata } from "./metadata";
import type { DeclaredType, DeclaredVariable } from "./module";
import { nameOf } from "./tokens";

function field(note: string, name: string): string | undefined {
  return new RegExp(String.raw`\b${name}: ("[^"]*"|[^,)]+)`).exec(note)?.[1];
}

function bytesIn(note: string, name: "size" | "offset"): number {
  return Number(field(note, name) ?? 0) / 8;
}

function listOf(note: string, parts: string[], element: DeclaredType): DeclaredType {
  const kind = note.includes("DIFlagVector") ? "vector" : "array";
  const lengths = parts.map((part) => Number(field(part, "count") ?? 0));
  const list = lengths.reduceRight<DeclaredType>(
    (inner, length) => ({ kind, bytes: length * inner.bytes, length, element: inner }),
    element,
  );
  return { ...list, bytes: bytesIn(note, "size") }; // A vector of three is as large as one of four.
}

function typeOf(id: string | undefined, metadata: Metadata): DeclaredType {
  const note = metadata.text(id);
  const [tag, base] = [field(note, "tag") ?? "", field(note, "baseType")];
  const bytes = bytesIn(note, "size");
  const partsOf = (list = "") => (list.match(/!\d+/g) ?? []).map((part) => metadata.text(part));
  const parts = partsOf(metadata.text(field(note, "elements")));
  if (tag.endsWith("pointer_type")) {
    const isHandle = /name: "opencl_/.test(metadata.text(base));
    return { kind: isHandle ? "handle" : "pointer", bytes };
  }
  if (tag.endsWith("array_type")) {
    return listOf(note, parts, typeOf(base, metadata));
  }
  if (/(structure|union)_type$/.test(tag)) {
    const members = parts.map((part) => {
      return { offset: bytesIn(part, "offset"), type: typeOf(field(part, "baseType"), metadata) };
    });
    return { kind: "struct", bytes, members };
  }
  if (base) {
    return typeOf(base, metadata); // A typedef, an enum, or a qualifier.
  }
  const encoding = field(note, "encoding") ?? "";
  const whole = encoding.includes("unsigned") ? "unsigned" : "signed";
  return { kind: encoding.endsWith("float") ? "float" : whole, bytes };
}

/** Those of one function, given the text of its body. */
export function declaredIn(body: string, metadata: Metadata): DeclaredVariable[] {
  return Array.from(body.matchAll(/#dbg_declare\(ptr (%\S+), (!\d+)/g), ([, register = "", id]) => {
    const note = metadata.text(id);
    const [name = "", type] = [field(note, "name"), typeOf(field(note, "type"), metadata)];
    return { register: nameOf(register), name: nameOf(name), type };
  });
}
