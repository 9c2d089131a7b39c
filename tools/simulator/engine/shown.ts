// A work-item's private variables, as text for someone who follows it line by line.
import { offsetOf, sizeOf } from "../ir/layout";
import type { Instruction, Type } from "../ir/module";
import type { Variable } from "./events";
import type { Machine } from "./machine";
import type { MemoryVariable, PlainVariable, Scope } from "./scope";
import { type Memory, Thread } from "./thread";
import { pack, shapeOf } from "./values";

const shownElements = 16;
const clangsOwn = /^(retval|tmp\d*)$|\.(?!addr$)/;

interface Source extends Pick<Memory, "bytes" | "set"> {
  isUnsigned: boolean;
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

function scalarText(type: Type, bytes: Uint8Array, source: Source): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (type.kind === "pointer") {
    return pointerText(view, source);
  }
  if (type.kind === "float" && type.bits > 16) {
    return type.bits === 32 ? floatText(view.getFloat32(0, true)) : `${view.getFloat64(0, true)}`;
  }
  const bits = bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  return String(source.isUnsigned ? bits : BigInt.asIntN(8 * bytes.length, bits));
}

function textOf(type: Type, offset: number, source: Source): string {
  const end = offset + sizeOf(type);
  if (!source.set.subarray(offset, end).includes(1)) {
    return "not set";
  }
  if (type.kind === "struct") {
    const fields = type.fields.map((field, i) => textOf(field, offset + offsetOf(type, i), source));
    return `{${fields.join(", ")}}`;
  }
  if (type.kind === "array" || type.kind === "vector") {
    const parts = Array.from({ length: Math.min(type.length, shownElements) }, (_, i) =>
      textOf(type.element, offset + i * sizeOf(type.element), source),
    );
    const list = [...parts, ...(type.length > shownElements ? ["..."] : [])].join(", ");
    return type.kind === "array" ? `{${list}}` : `(${list})`;
  }
  return scalarText(type, source.bytes.subarray(offset, end), source);
}

/** LLVM's integers have no sign, so this goes by how the variable is set and used. */
function looksUnsigned(register: string, scope: Scope): boolean {
  const { flow, routine } = scope;
  const spelling = routine.parameters.find(({ name }) => `${name}.addr` === register)?.spelling;
  const neighbours = (user: Instruction): Instruction[] => {
    const users = flow.users(user);
    return user.opcode === "getelementptr" ? users.flatMap(neighbours) : users;
  };
  const words = flow
    .users({ result: register })
    .flatMap(neighbours)
    .map(({ opcode, predicate }) => (opcode === "icmp" ? (predicate ?? "") : opcode));
  return spelling ? spelling.startsWith("u") : words.some((word) => /^(u|zext|lshr)/.test(word));
}

/** LLVM tells a second `i` from the first by a number that it gives to nothing else: `i12`. */
function sourceName(register: string, scope: Scope): string {
  const [, stem, number = ""] = /^(.*\D)(\d+)$/.exec(register) ?? [];
  if (!stem) {
    return register.replace(/\.addr$/, "");
  }
  const { blocks, parameters } = scope.routine;
  const names = [...parameters, ...blocks].map(({ name }) => name);
  names.push(...blocks.flatMap((block) => block.instructions.map(({ result }) => result ?? "")));
  const endingIn = (end: number) => names.filter((name) => /\D(\d+)$/.exec(name)?.[1] === `${end}`);
  const isNext = number === "1" || endingIn(Number(number) - 1).length > 0;
  return names.includes(stem) && endingIn(Number(number)).length === 1 && isNext ? stem : register;
}

function contentsOf(variable: PlainVariable | MemoryVariable, thread: Thread, machine: Machine) {
  if ("region" in variable) {
    return machine.memory(thread, variable.region) as Memory;
  }
  const bytes = new Uint8Array(sizeOf(variable.type));
  pack(shapeOf(variable.type), thread.words, variable.slot, new DataView(bytes.buffer));
  return { bytes, set: bytes.map(() => (variable.flag === null ? 1 : thread.int(variable.flag))) };
}

/** An image, a sampler or an event has no value that would tell a reader anything. */
function describe(scope: Scope) {
  return [...scope.variables]
    .filter(([register, { type }]) => !clangsOwn.test(register) && type.kind !== "opaque")
    .map(([register, variable]) => ({
      variable,
      name: sourceName(register, scope),
      isUnsigned: looksUnsigned(register, scope),
    }));
}

const described = new WeakMap<Scope, ReturnType<typeof describe>>();

export function variablesOf(thread: Thread, scope: Scope): Variable[] {
  const { machine } = scope;
  const variables = described.get(scope) ?? describe(scope);
  described.set(scope, variables);
  return variables.map(({ variable, name, isUnsigned }) => {
    const { bytes, set } = contentsOf(variable, thread, machine);
    return { name, value: textOf(variable.type, 0, { bytes, set, isUnsigned, thread, machine }) };
  });
}
