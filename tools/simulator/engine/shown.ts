// A work-item's private variables, as text for someone who follows it line by line.
import { sizeOf } from "../ir/layout";
import type { DeclaredType } from "../ir/module";
import type { Variable } from "./events";
import type { Machine } from "./machine";
import type { MemoryVariable, PlainVariable, Scope } from "./scope";
import { type Memory, Thread } from "./thread";
import { pack, shapeOf } from "./values";

const shownElements = 16;

interface Source extends Pick<Memory, "bytes" | "set"> {
  thread: Thread;
  machine: Machine;
}

/** The fewest digits that still give the same float. */
function floatText(value: number): string {
  for (let digits = 1; digits <= 9; ++digits) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) {
      return String(short);
    }
  }
  return String(value);
}

function pointerText(view: DataView, { thread, machine }: Source): string {
  const words = Int32Array.of(view.getInt32(0, true), view.getInt32(4, true));
  const pointer = new Thread(thread.item, words, []);
  const name = machine.memory(thread, pointer.region(0))?.name ?? "null";
  const offset = pointer.offset(0);
  return offset === 0 ? name : `${name} ${offset < 0 ? "-" : "+"} ${Math.abs(offset)} bytes`;
}

function scalarText(type: DeclaredType, bytes: Uint8Array, source: Source): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (type.kind === "pointer") {
    return pointerText(view, source);
  }
  if (type.kind === "float" && type.bytes > 2) {
    return type.bytes === 4 ? floatText(view.getFloat32(0, true)) : `${view.getFloat64(0, true)}`;
  }
  const bits = bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  return String(type.kind === "signed" ? BigInt.asIntN(8 * bytes.length, bits) : bits);
}

function textOf(type: DeclaredType, offset: number, source: Source): string {
  const end = offset + type.bytes;
  if (!source.set.subarray(offset, end).includes(1)) {
    return "not set";
  }
  if (type.kind === "struct") {
    const fields = type.members.map((each) => textOf(each.type, offset + each.offset, source));
    return `{${fields.join(", ")}}`;
  }
  if (type.kind === "array" || type.kind === "vector") {
    const parts = Array.from({ length: Math.min(type.length, shownElements) }, (_, i) =>
      textOf(type.element, offset + i * type.element.bytes, source),
    );
    const list = [...parts, ...(type.length > shownElements ? ["..."] : [])].join(", ");
    return type.kind === "array" ? `{${list}}` : `(${list})`;
  }
  return scalarText(type, source.bytes.subarray(offset, end), source);
}

function contentsOf(variable: PlainVariable | MemoryVariable, thread: Thread, machine: Machine) {
  if ("region" in variable) {
    return machine.memory(thread, variable.region) as Memory;
  }
  const bytes = new Uint8Array(sizeOf(variable.type));
  pack(shapeOf(variable.type), thread.words, variable.slot, new DataView(bytes.buffer));
  return { bytes, set: bytes.map(() => (variable.flag === null ? 1 : thread.int(variable.flag))) };
}

/** A handle has no value that would tell a reader anything. Clang's own names start with a dot. */
export function variablesOf(thread: Thread, { routine, variables, machine }: Scope): Variable[] {
  return routine.declared.flatMap(({ register, name, type }) => {
    const variable = variables.get(register);
    if (!variable || type.kind === "handle" || !/^\w/.test(name)) {
      return [];
    }
    const { bytes, set } = contentsOf(variable, thread, machine);
    return { name, value: textOf(type, 0, { bytes, set, thread, machine }) };
  });
}
