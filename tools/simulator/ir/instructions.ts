// Reads one instruction.
import type { Metadata } from "./metadata";
import type { Instruction, Operand, Type } from "./module";
import { blankInstruction, type Reader } from "./operands";
import { nameOf } from "./tokens";

type Details = Partial<Instruction>;

const binary = /^(f?(add|sub|mul)|[fsu](div|rem)|shl|[la]shr|and|or|xor)$/;
const cast = /^((fp)?trunc|(z|s|fp)ext|fpto[su]i|[su]itofp|ptrtoint|inttoptr|(bit|addrspace)cast)$/;
const predicate = /^(eq|ne|[suo][lg][te]|[ou](eq|ne)|ord|uno|true|false)$/;
const boolean: Type = { kind: "int", bits: 1 };

/** Operands up to the alignment, the notes or the end. */
function operands(reader: Reader): [Operand, ...Operand[]] {
  const found: [Operand, ...Operand[]] = [reader.operand()];
  while (reader.take(",") && !/^(align$|label$|!|\d)/.test(reader.peek())) {
    found.push(reader.operand());
  }
  return found;
}

/** `i32 %a, %b` */
function pair(reader: Reader): { type: Type; operands: Operand[] } {
  const first = reader.operand();
  reader.expect(",");
  return { type: first.type, operands: [first, reader.value(first.type)] };
}

function label(reader: Reader): string {
  reader.take(",");
  reader.expect("label");
  return nameOf(reader.next());
}

function comparison(reader: Reader): Details {
  reader.skipUntil((word) => predicate.test(word));
  const details = { predicate: reader.next(), ...pair(reader) };
  const { type } = details;
  return { ...details, type: type.kind === "vector" ? { ...type, element: boolean } : boolean };
}

function call(reader: Reader): Details {
  const type = reader.type();
  reader.skipUntil((word) => word === "asm" || /^[@%]/.test(word));
  if (!reader.peek().startsWith("@")) {
    return { opcode: reader.peek() === "asm" ? "asm" : "indirect call", type };
  }
  const callee = nameOf(reader.next());
  reader.expect("(");
  return { type, callee, operands: reader.list(")", () => reader.operand()) };
}

function phi(reader: Reader): Details {
  const type = reader.type();
  const details = { type, operands: [] as Operand[], blocks: [] as string[] };
  while (reader.take("[")) {
    details.operands.push(reader.value(type));
    reader.expect(",");
    details.blocks.push(nameOf(reader.next()));
    reader.expect("]");
    reader.take(",");
  }
  return details;
}

function choice(reader: Reader): Details {
  const details = { operands: [reader.operand()], blocks: [label(reader)] };
  reader.expect("[");
  while (!reader.take("]")) {
    details.operands.push(reader.operand());
    details.blocks.push(label(reader));
  }
  return details;
}

function member(opcode: string, reader: Reader): Details {
  const found = operands(reader);
  const indices: number[] = [];
  let part = found[0].type;
  while (/^\d/.test(reader.peek())) {
    const index = Number(reader.next());
    indices.push(index);
    part = (part.kind === "struct" ? part.fields[index] : elementOf(part)) ?? part;
    reader.take(",");
  }
  return { operands: found, indices, type: opcode === "extractvalue" ? part : found[0].type };
}

function elementOf(type: Type): Type {
  return "element" in type ? type.element : type;
}

/** For the instructions that are only a list of operands. */
function resultOf(opcode: string, [first, second, third]: [Operand, ...Operand[]]): Details {
  switch (opcode) {
    case "store":
      return {};
    case "select":
      return { type: second?.type };
    case "extractelement":
      return { type: elementOf(first.type) };
    case "shufflevector": {
      const length = third?.type.kind === "vector" ? third.type.length : 0;
      return { type: { kind: "vector", length, element: elementOf(first.type) } };
    }
    default:
      return { type: first.type };
  }
}

function detailsOf(opcode: string, reader: Reader): Details {
  if (binary.test(opcode)) {
    return pair(reader);
  }
  if (cast.test(opcode)) {
    return { operands: [reader.operand()], type: reader.type() };
  }
  switch (opcode) {
    case "icmp":
    case "fcmp":
      return comparison(reader);
    case "alloca": {
      const pointee = reader.type();
      const hasCount = reader.peek(1) !== "align";
      const type = { kind: "pointer", space: "private" } as const;
      return hasCount ? { opcode: "alloca with a count", type } : { pointee, type };
    }
    case "load":
      return { type: reader.type(), operands: [reader.operand()] };
    case "getelementptr": {
      const details = { pointee: reader.type(), operands: operands(reader) };
      return { ...details, type: details.operands[0].type };
    }
    case "store":
    case "select":
    case "fneg":
    case "freeze":
    case "extractelement":
    case "insertelement":
    case "shufflevector": {
      const found = operands(reader);
      return { operands: found, ...resultOf(opcode, found) };
    }
    case "extractvalue":
    case "insertvalue":
      return member(opcode, reader);
    case "call":
      return call(reader);
    case "phi":
      return phi(reader);
    case "br":
      return reader.peek() === "label"
        ? { blocks: [label(reader)] }
        : { operands: [reader.operand()], blocks: [label(reader), label(reader)] };
    case "switch":
      return choice(reader);
    case "ret":
      return reader.take("void") ? {} : { operands: [reader.operand()] };
    default:
      return {};
  }
}

/** An instruction that is not known here keeps only its opcode, and its simulation is refused. */
export function readInstruction(reader: Reader, metadata: Metadata): Instruction {
  const result = reader.peek(1) === "=" ? nameOf(reader.next()) : null;
  reader.take("=");
  reader.take("tail");
  const place = metadata.place(reader.after("!dbg"));
  const loop = metadata.loop(reader.after("!llvm.loop"));
  const opcode = reader.next();
  const details = detailsOf(opcode, reader);
  const align = reader.after("align");
  return {
    ...blankInstruction(opcode),
    ...details,
    result,
    place,
    ...(align && { align: Number(align) }),
    ...(loop && { loop }),
  };
}
