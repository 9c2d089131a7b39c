// Makes one module of sources that were compiled apart.
import { lineCount } from "../base/source";
import type { Module, Place } from "../ir/module";
import { parse } from "../ir/parse";
import type { Unit as Compiled } from "./binary";

type Unit = Pick<Compiled, "files" | "ir">;

const ownName = /^(?:@([\w.]+) = (?:private|internal) |define internal [^@]*@([\w.]+))/gm;
const sharedDefinition = /^define (?!internal|linkonce|weak|available_ext)[^@]*@(\w+)/gm;
const declaration = /^declare [^@]*@(?!_Z|__|llvm\.|printf\()(\w+)/gm;

function namesIn(ir: string, pattern: RegExp): string[] {
  return Array.from(ir.matchAll(pattern), (match) => match[1] ?? match[2] ?? "");
}

/** Gives a new name to each static function or variable whose name another unit has too. */
function withOwnNames({ ir }: Unit, index: number, units: Unit[]): string {
  const isTaken = (name: string) =>
    units.some((other, at) => at !== index && other.ir.includes(`@${name}`));
  const renamed = new Set(namesIn(ir, ownName).filter(isTaken));
  return ir.replace(/c"[^"]*"|@([\w.]+)/g, (whole, name: string) =>
    renamed.has(name) ? `@unit${index}.${name}` : whole,
  );
}

function shiftLines({ routines }: Module, lines: number): void {
  const shifted = ({ line, column }: Place) => ({ line: line && line + lines, column });
  for (const routine of routines.values()) {
    routine.place = shifted(routine.place);
    for (const instruction of routine.blocks.flatMap((block) => block.instructions)) {
      instruction.place = shifted(instruction.place);
      if (instruction.loop) {
        instruction.loop.start = shifted(instruction.loop.start);
        instruction.loop.end = shifted(instruction.loop.end);
      }
    }
  }
}

/** A log of the functions that have no body, or two. */
export function linkErrors(units: Unit[]): string {
  const defined = units.flatMap(({ ir }) => namesIn(ir, sharedDefinition));
  const called = new Set(units.flatMap(({ ir }) => namesIn(ir, declaration)));
  const twice = defined.filter((name, at) => defined.indexOf(name) < at && !name.startsWith("__"));
  return [
    ...twice.map((name) => `error: the function ${name} is defined twice\n`),
    ...[...called]
      .filter((name) => !defined.includes(name))
      .map((name) => `error: the function ${name} is not defined\n`),
  ].join("");
}

/** Its lines count through the files of all the units. */
export function link(units: Unit[]): Module {
  const whole: Module = { routines: new Map(), variables: new Map() };
  let lines = 0;
  for (const [index, unit] of units.entries()) {
    const part = parse(withOwnNames(unit, index, units), unit.files);
    shiftLines(part, lines);
    lines += unit.files.reduce((sum, file) => sum + lineCount(file), 0);
    part.routines.forEach((routine, name) => whole.routines.set(name, routine));
    for (const [name, variable] of part.variables) {
      if (variable.initial.kind !== "undefined" || !whole.variables.has(name)) {
        whole.variables.set(name, variable);
      }
    }
  }
  return whole;
}
