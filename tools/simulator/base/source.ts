// A program is several files, and the compiler sees them as one text.

export interface SourceFile {
  /** As the reader knows it. */
  path: string;
  text: string;
  /** Of a piece of a file, such as a string in host code: where it starts. The default is 1. */
  firstLine?: number;
}

function ended(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}

export function lineCount(file: SourceFile): number {
  return ended(file.text).split("\n").length - 1;
}

export function joined(files: SourceFile[]): string {
  return files.map((file) => ended(file.text)).join("");
}

/** Where a line of the joined text came from. One past the end belongs to the last file. */
export function locate(files: SourceFile[], line: number): { file: SourceFile; line: number } {
  for (const [index, file] of files.entries()) {
    if (line <= lineCount(file) || index === files.length - 1) {
      return { file, line };
    }
    line -= lineCount(file);
  }
  throw new RangeError("A program has at least one file.");
}
