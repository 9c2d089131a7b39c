// LLVM's numbered notes: places in the source, loops, and what is known of a kernel's parameters.
import type { LineFinder } from "./lines";
import type { Instruction, Place } from "./module";
import { nameOf } from "./tokens";

export class Metadata {
  private readonly notes = new Map<string, string>();

  /** Without `findLine`, a line keeps the compiler's number. */
  constructor(
    ir: string,
    private readonly findLine?: LineFinder,
  ) {
    for (const [, id = "", text = ""] of ir.matchAll(/^(!\d+) = (?:distinct )?(.*)$/gm)) {
      this.notes.set(id, text);
    }
  }

  text(id: string | undefined): string {
    return this.notes.get(id ?? "") ?? "";
  }

  place(id: string | undefined): Place {
    const text = this.text(id);
    const line = Number(/\bline: (\d+)/.exec(text)?.[1] ?? 0);
    return {
      line: this.findLine && line > 0 ? this.findLine(this.fileOf(text), line) : line,
      column: Number(/\bcolumn: (\d+)/.exec(text)?.[1] ?? 0),
    };
  }

  loop(id: string | undefined): Instruction["loop"] {
    const parts: string[] = this.text(id).match(/!\d+/g) ?? [];
    const [start, end = start] = parts.filter((part) => this.text(part).startsWith("!DILocation"));
    if (!start) {
      return undefined;
    }
    const hint = (name: string) => parts.find((part) => this.text(part).includes(`.${name}"`));
    const unroll = Boolean(hint("unroll.enable") ?? hint("unroll.full"));
    const [count] = this.numbers(hint("unroll.count"));
    return { start: this.place(start), end: this.place(end), unroll, ...(count && { count }) };
  }

  strings(id: string | undefined): string[] {
    return (this.text(id).match(/!"[^"]*"/g) ?? []).map(nameOf);
  }

  numbers(id: string | undefined): number[] {
    return Array.from(this.text(id).matchAll(/i\d+ (\d+)/g), (match) => Number(match[1]));
  }

  /** A place names its scope, and a scope its file. */
  private fileOf(note: string): string {
    const [, name] = /\bfilename: ("[^"]*")/.exec(note) ?? [];
    const [, next] = /\bfile: (!\d+)/.exec(note) ?? /\bscope: (!\d+)/.exec(note) ?? [];
    return name ? nameOf(name) : next ? this.fileOf(this.text(next)) : "";
  }
}
