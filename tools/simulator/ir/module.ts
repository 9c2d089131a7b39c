// The part of LLVM IR that Clang makes of OpenCL C at -O0, as plain data.

export type Space = "private" | "global" | "constant" | "local";

export type Type =
  | { kind: "void" }
  | { kind: "int"; bits: number }
  | { kind: "float"; bits: 16 | 32 | 64 }
  | { kind: "pointer"; space: Space | "generic" }
  | { kind: "vector"; length: number; element: Type }
  | { kind: "array"; length: number; element: Type }
  | { kind: "struct"; fields: Type[]; packed: boolean }
  /** An event, an image, a sampler, a queue or a pipe. */
  | { kind: "opaque"; name: string };

/** Names have no `%` or `@`. */
export type Operand = { type: Type } & (
  | { kind: "register"; name: string }
  | { kind: "global"; name: string }
  /** An integer, without a sign, or the bits of a float. */
  | { kind: "bits"; bits: bigint }
  /** All zeros, or a null pointer. */
  | { kind: "zero" }
  /** LLVM's `undef` or `poison`. */
  | { kind: "undefined" }
  | { kind: "aggregate"; parts: Operand[] }
  | { kind: "expression"; instruction: Instruction }
);

/** Line 0 is no place. */
export interface Place {
  line: number;
  column: number;
}

export interface Instruction {
  /** LLVM's word: "add", "load", "getelementptr", "call", "br" and so on. */
  opcode: string;
  /** The register that it sets. */
  result: string | null;
  type: Type;
  /** In LLVM's order, so a store's value is first. A call has only its arguments here. */
  operands: Operand[];
  /** Where a terminator can go, with a switch's default first; where a phi's operands come from. */
  blocks: string[];
  place: Place;
  /** Of a comparison: "ult", "oeq" and so on. */
  predicate?: string;
  /** Of a call, as it is mangled. */
  callee?: string;
  /** What an alloca makes, or what a getelementptr steps over. */
  pointee?: Type;
  /** Of extractvalue and insertvalue. */
  indices?: number[];
  align?: number;
  /**
   * On the branch back to a loop's start: its span in the source, a bare `#pragma unroll`, and the
   * count of a `#pragma unroll 8`.
   */
  loop?: { start: Place; end: Place; unroll: boolean; count?: number };
}

export interface Block {
  name: string;
  /** The last is the terminator. */
  instructions: Instruction[];
}

export interface Parameter {
  /** Of its register, which is also its name in the source. */
  name: string;
  type: Type;
  /** For a struct that is passed by value, and so arrives as a pointer to a copy. */
  byValue?: Type;
  /** In a kernel: the type as OpenCL C spells it with no typedefs, such as "uint" or "float4*". */
  spelling?: string;
  /** In a kernel, as it was declared: such as "real*", "read_only" or "none", "restrict const". */
  declared?: { type: string; access: string; qualifiers: string };
}

/** A type as the source has it. A handle is an image, a sampler, an event or a queue. */
export type DeclaredType = { bytes: number } & (
  | { kind: "signed" | "unsigned" | "float" | "pointer" | "handle" }
  | { kind: "array" | "vector"; length: number; element: DeclaredType }
  | { kind: "struct"; members: { offset: number; type: DeclaredType }[] }
);

export interface DeclaredVariable {
  /** That points to it. */
  register: string;
  name: string;
  type: DeclaredType;
}

export interface Routine {
  name: string;
  isKernel: boolean;
  place: Place;
  parameters: Parameter[];
  returns: Type;
  /** The first is the entry. */
  blocks: Block[];
  /** Its parameters and private variables. */
  declared: DeclaredVariable[];
  requiredGroup?: [number, number, number];
  /** From OpenCL C 2.0 on, a kernel's group size need not divide its global size. */
  allowsPartialGroups?: boolean;
}

/** A variable that is not private, or a string. Clang calls a kernel's own `kernel.name`. */
export interface Variable {
  name: string;
  space: Space;
  type: Type;
  initial: Operand;
}

export interface Module {
  /** Those with a body. Any other callee is a built-in function. */
  routines: Map<string, Routine>;
  variables: Map<string, Variable>;
}
