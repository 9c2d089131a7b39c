// Reads types, and the values that instructions and variables are given.
import type { Instruction, Operand, Space, Type } from "./module";
import { bytesOf, nameOf, Tokens } from "./tokens";

/** The text of each named struct's type, by its word, such as `%struct.Point`. */
export type Structs = Map<string, string>;

export const voidType: Type = { kind: "void" };

const spaces = ["private", "global", "constant", "local", "generic"] as const;
const floatBits: Record<string, 16 | 32 | 64 | undefined> = { half: 16, float: 32, double: 64 };
const typeStart = /^(void|half|float|double|ptr|target|i\d+|%.*|[<[{])$/;
const simpleValue = /^([%@<[{]|c"|-?\d|(true|false|null|undef|poison|zeroinitializer|splat)$)/;
const expressions = new Set([
  ...["getelementptr", "ptrtoint", "inttoptr", "bitcast", "addrspacecast", "trunc"],
  ...["add", "sub", "xor", "extractelement", "insertelement", "shufflevector"],
]);

/** LLVM writes a float in decimal, or as the bits of the double with the same value. */
function bitsOfFloat(word: string, bits: number): bigint {
  if (word.startsWith("0xH")) {
    return BigInt(word.replace("H", ""));
  }
  const view = new DataView(new ArrayBuffer(8));
  if (word.startsWith("0x")) {
    view.setBigUint64(0, BigInt(word));
  } else {
    view.setFloat64(0, Number(word));
  }
  const wide = view.getBigUint64(0);
  if (bits === 64) {
    return wide;
  }
  if (Number.isNaN(view.getFloat64(0))) {
    // A JavaScript number need not keep a NaN's payload.
    return ((wide >> 63n) << 31n) | 0x7f800000n | ((wide >> 29n) & 0x7fffffn);
  }
  view.setFloat32(0, view.getFloat64(0));
  return BigInt(view.getUint32(0));
}

export function blankInstruction(opcode: string): Instruction {
  const place = { line: 0, column: 0 };
  return { opcode, result: null, type: voidType, operands: [], blocks: [], place };
}

export class Reader extends Tokens {
  constructor(
    text: string,
    private readonly structs: Structs,
  ) {
    super(text);
  }

  /** An optional `addrspace(1)`. */
  space(): Space | "generic" {
    const isGiven = this.take("addrspace") && this.take("(");
    const [number] = isGiven ? this.list(")", () => this.next()) : [];
    return spaces[Number(number)] ?? "private";
  }

  /** Skips any flags before it, such as `nsw`. */
  type(): Type {
    this.skipUntil((word) => typeStart.test(word));
    const word = this.next();
    const bits = floatBits[word];
    if (bits) {
      return { kind: "float", bits };
    }
    switch (word) {
      case "void":
        return voidType;
      case "ptr":
        return { kind: "pointer", space: this.space() };
      case "target":
        this.expect("(");
        return { kind: "opaque", name: nameOf(this.list(")", () => this.next())[0] ?? "") };
      case "{":
        return { kind: "struct", fields: this.list("}", () => this.type()), packed: false };
      case "[":
        return { kind: "array", ...this.sequence("]") };
      case "<":
        return this.take("{") ? this.packedStruct() : { kind: "vector", ...this.sequence(">") };
      default:
        return word.startsWith("%") ? this.named(word) : { kind: "int", bits: +word.slice(1) };
    }
  }

  /** A type and then a value. */
  operand(): Operand {
    return this.value(this.type());
  }

  /** Skips any attributes before it, such as `noundef`. */
  value(type: Type): Operand {
    const startsValue = (word: string) => simpleValue.test(word) || expressions.has(word);
    do {
      this.skipUntil((word) => word === "align" || word === "," || startsValue(word));
    } while (this.take("align") && this.next());
    if (!startsValue(this.peek())) {
      throw this.surprise();
    }
    const word = this.next();
    if (/^[%@]/.test(word)) {
      return { type, kind: word.startsWith("%") ? "register" : "global", name: nameOf(word) };
    }
    if (word === "null" || word === "zeroinitializer") {
      return { type, kind: "zero" };
    }
    if (word === "undef" || word === "poison") {
      return { type, kind: "undefined" };
    }
    if (expressions.has(word)) {
      return { type, kind: "expression", instruction: this.expression(word, type) };
    }
    if (type.kind === "float") {
      return { type, kind: "bits", bits: bitsOfFloat(word, type.bits) };
    }
    if (type.kind === "int") {
      const value = /\d/.test(word) ? BigInt(word) : BigInt(word === "true");
      return { type, kind: "bits", bits: BigInt.asUintN(type.bits, value) };
    }
    return { type, kind: "aggregate", parts: this.parts(word, type) };
  }

  private sequence(closer: string): { length: number; element: Type } {
    const length = Number(this.next());
    const element = this.type();
    this.expect(closer);
    return { length, element };
  }

  private packedStruct(): Type {
    const fields = this.list("}", () => this.type());
    this.expect(">");
    return { kind: "struct", fields, packed: true };
  }

  private named(word: string): Type {
    const text = this.structs.get(word) ?? "opaque";
    return text === "opaque"
      ? { kind: "opaque", name: nameOf(word) }
      : new Reader(text, this.structs).type();
  }

  private parts(opener: string, type: Type): Operand[] {
    const operands = (closer: string) => this.list(closer, () => this.operand());
    if (opener === "splat" && type.kind === "vector") {
      this.expect("(");
      return operands(")").flatMap((part) => Array<Operand>(type.length).fill(part));
    }
    if (opener.startsWith('c"')) {
      const byte: Type = { kind: "int", bits: 8 };
      return Array.from(bytesOf(opener), (b) => ({ type: byte, kind: "bits", bits: BigInt(b) }));
    }
    if (opener === "<" && this.take("{")) {
      const parts = operands("}");
      this.expect(">");
      return parts;
    }
    return operands(opener === "[" ? "]" : opener === "{" ? "}" : ">");
  }

  private expression(opcode: string, type: Type): Instruction {
    const instruction = { ...blankInstruction(opcode), type };
    this.skipUntil((word) => word === "(");
    this.next();
    if (opcode === "getelementptr") {
      instruction.pointee = this.type();
    }
    instruction.operands = this.list(")", () => {
      const operand = this.operand();
      if (this.take("to")) {
        this.type();
      }
      return operand;
    });
    return instruction;
  }
}
