// What counts as a word, and where a text has it.

/** Enough for a pasted line. More would only make the search slow. */
const MOST_WORDS = 32;
const LONGEST_WORD = 64;

/** An error code with its sign, or letters and digits, which hyphens and underscores may join. */
const WORD = /(?<![\w-])-\d+|[\p{L}\d]+(?:[-_][\p{L}\d]+)*/gu;

/** Drops case, punctuation and plurals, so that "Work-groups" and "(workgroup)" are one word. */
export function wordsOf(text: string): string[] {
  const words = (text.toLowerCase().replaceAll("−", "-").match(WORD) ?? []).map((word) =>
    word
      .replace(/(?!^)[-_]/g, "")
      .replace(/(?<=\p{L}{2}[^s])s$/u, "")
      .slice(0, LONGEST_WORD),
  );
  const telling = words.filter((word) => word.length > 1);
  return (telling.length > 0 ? telling : words).slice(0, MOST_WORDS);
}

/** A number must be whole. A long word may be part of a name, as "EnqueueRead" is. */
function sourceOf(word: string): string {
  if (/^-?\d+$/.test(word)) {
    return `(?<![\\w.])${word}(?!\\.?\\d)`;
  }
  const start = word.length < 5 ? "(?<![a-z])" : "";
  return start + Array.from(word).join("[-_]?") + "s?";
}

/** Finds any of `words`, which must come from wordsOf. */
export function patternOf(words: string[]): RegExp {
  const longestFirst = [...words].sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(sourceOf).join("|"), "gi");
}
