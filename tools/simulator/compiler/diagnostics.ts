// Finds the places in the source that Clang's log speaks of.
import { sourceName } from "./compile";

export interface Diagnostic {
  /** From 1. It may be one past the last line, as for a brace that is never closed. */
  line: number;
  /** From 1, in bytes of UTF-8. */
  column: number;
  severity: "error" | "warning" | "note";
  message: string;
}

const heading = /^(\S+):(\d+):(\d+): (?:fatal )?(error|warning|note): (.*)$/gm;

/** Leaves out what has no place in the source, such as a fault in a build option. */
export function diagnosticsOf(log: string): Diagnostic[] {
  return [...log.matchAll(heading)]
    .filter(([, file]) => file === sourceName)
    .map(([, , line, column, severity, message = ""]) => ({
      line: Number(line),
      column: Number(column),
      severity: severity as Diagnostic["severity"],
      message,
    }));
}
