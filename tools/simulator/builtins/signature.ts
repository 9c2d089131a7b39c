// Reads a built-in function's name and parameters from the name that Clang gives it.
import { type ScalarType, scalarTypes } from "./types";

export interface Parameter {
  scalar: ScalarType;
  /** 1 for a scalar. */
  length: number;
  /** If so, the rest describes what it points to. */
  pointer: boolean;
}

export interface Signature {
  name: string;
  parameters: Parameter[];
}

const letters: Record<string, string> = {
  ...{ c: "char", h: "uchar", s: "short", t: "ushort", i: "int", j: "uint" },
  ...{ l: "long", m: "ulong", f: "float", d: "double" },
};

/**
 * By the Itanium C++ ABI: `_Z3maxDv4_fS_` is max(float4, float4). Undefined if the name is not
 * mangled, or if a parameter is anything but a number, a vector or a pointer to one.
 */
export function signatureOf(mangled: string): Signature | undefined {
  const [start, nameLength] = /^_Z(\d+)/.exec(mangled) ?? [];
  if (start === undefined) {
    return undefined;
  }
  const nameEnd = start.length + Number(nameLength);
  let rest = mangled.slice(nameEnd);
  // Each type that is more than a letter is spelt once. `S_`, `S0_` and so on then stand for it.
  const spelt: Parameter[] = [];

  function take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(rest);
    rest = rest.slice(match?.[0].length ?? 0);
    return match;
  }

  function wrapNext(change: Partial<Parameter>): Parameter | undefined {
    const inner = next();
    if (!inner || inner.pointer) {
      return undefined;
    }
    spelt.push({ ...inner, ...change });
    return spelt.at(-1);
  }

  function next(): Parameter | undefined {
    const earlier = take(/^S([0-9A-Z]*)_/);
    if (earlier) {
      return spelt[earlier[1] ? parseInt(earlier[1], 36) + 1 : 0];
    }
    const vector = take(/^Dv(\d+)_/);
    if (vector) {
      return wrapNext({ length: Number(vector[1]) });
    }
    if (take(/^P/)) {
      return wrapNext({ pointer: true });
    }
    if (take(/^(U3AS\d|[rVK])+/)) {
      return wrapNext({});
    }
    const scalar = scalarTypes.get(letters[take(/^./)?.[0] ?? ""] ?? "");
    return scalar && { scalar, length: 1, pointer: false };
  }

  const parameters: Parameter[] = [];
  while (rest !== "") {
    const parameter = next();
    if (!parameter) {
      return undefined;
    }
    parameters.push(parameter);
  }
  return { name: mangled.slice(start.length, nameEnd), parameters };
}
