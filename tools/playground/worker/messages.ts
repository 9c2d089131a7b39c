// What the page and its workers say to each other.
import type { Refusal } from "../../simulator/base/refusal";

/** A worker is a table of functions. Each takes one value that can be cloned, and returns one. */
export type Service = Record<string, (request: never) => unknown>;

export interface Request {
  name: string;
  value: unknown;
}

export type Reply =
  | { kind: "answer"; value: unknown }
  | ({ kind: "refusal" } & Pick<Refusal, "reason" | "message" | "line">)
  | { kind: "crash"; message: string };

/** A piece of one of Clang's gzipped files, in a script that holds `size` characters of base64. */
export interface ClangPart {
  file: string;
  script: string;
  size: number;
}
