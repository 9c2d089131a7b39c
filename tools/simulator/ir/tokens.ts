// One statement of LLVM IR, word by word.

const token = /[%@!c]?"[^"]*"|[%@!#]?[-+\w.$]+|\S/g;
const closers: Record<string, string | undefined> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export class Tokens {
  private readonly words: string[];
  private position = 0;

  constructor(private readonly text: string) {
    this.words = text.match(token) ?? [];
  }

  /** "" at the end. */
  peek(ahead = 0): string {
    return this.words[this.position + ahead] ?? "";
  }

  next(): string {
    const word = this.peek();
    if (word === "") {
      throw this.surprise();
    }
    this.position += 1;
    return word;
  }

  /** Takes the next word if it is this one. */
  take(word: string): boolean {
    const found = this.peek() === word;
    this.position += found ? 1 : 0;
    return found;
  }

  expect(...words: string[]): void {
    if (!words.every((word) => this.take(word))) {
      throw this.surprise();
    }
  }

  /** Skips words, and whole brackets, until `wanted` holds for the next. */
  skipUntil(wanted: (word: string) => boolean): void {
    while (!wanted(this.peek())) {
      const closer = closers[this.next()];
      if (closer) {
        this.skipUntil((word) => word === closer);
        this.next();
      }
    }
  }

  /** Reads items with commas between them, and then `closer`. */
  list<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.take(closer)) {
      items.push(item());
      this.take(",");
    }
    return items;
  }

  /** The word that follows `key` in the rest of the statement, such as the 4 of `align 4`. */
  after(key: string): string | undefined {
    const index = this.words.indexOf(key, this.position);
    return index < 0 ? undefined : this.words[index + 1];
  }

  surprise(): SyntaxError {
    return new SyntaxError(`Unexpected "${this.peek()}" in: ${this.text.trim().slice(0, 200)}`);
  }
}

/** The bytes between a word's quotes, where `\0A` is one byte. */
export function bytesOf(quoted: string): Uint8Array {
  const pieces = quoted.slice(quoted.indexOf('"') + 1, -1).match(/\\\\|\\..|./g) ?? [];
  return Uint8Array.from(pieces, (piece) =>
    piece.length === 3 ? parseInt(piece.slice(1), 16) : piece.charCodeAt(0),
  );
}

/** A word without its `%`, `@` or `!`, and without quotes. */
export function nameOf(word: string): string {
  return word.endsWith('"') ? new TextDecoder().decode(bytesOf(word)) : word.replace(/^[%@!]/, "");
}
