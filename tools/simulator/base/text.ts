// Quoting the reader's source and output in a message.
import { type SourceFile, locate } from "./source";

const longestLine = 400;

/** The first `count` lines of `text`, indented. */
export function excerpt(text: string, count: number): string {
  const lines = text.split("\n");
  while (lines.at(-1) === "") {
    lines.pop();
  }
  const kept = lines.slice(0, count).map((line) => `    ${line.slice(0, longestLine)}\n`);
  return kept.join("") + (lines.length > count ? "    (and more)\n" : "");
}

/** "file:line: " and the text of that line, indented. `line` counts through all of `files`. */
export function quote(files: SourceFile[], line: number): string {
  if (line === 0) {
    return "";
  }
  const place = locate(files, line);
  const text = place.file.text.split("\n")[place.line - 1] ?? "";
  const number = place.line + (place.file.firstLine ?? 1) - 1;
  return excerpt(`${place.file.path}:${number}: ${text.trim()}`, 1);
}

/** `source` with spaces in place of its comments. Everything else keeps its line and column. */
export function withoutComments(source: string): string {
  const stringOrComment = /"(?:\\.|[^"\\\n])*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
  return source.replace(stringOrComment, (found) =>
    found.startsWith('"') ? found : found.replace(/[^\n]/g, " "),
  );
}

/** Those of `parts` that are not empty, with a blank line between them. */
export function paragraphs(parts: string[]): string {
  return parts
    .filter((part) => part !== "")
    .map((part) => `${part.trimEnd()}\n`)
    .join("\n");
}
