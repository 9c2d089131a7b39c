// Orders the entries by BM25: a rare word counts for more, and so does a short text. The entry that
// defines a word comes before those that use it.

import type { Entry, Passage } from "./entries";
import { patternOf, wordsOf } from "./words";

export interface Result {
  entry: Entry;
  /** Where most of the words are. None if the heading has as many. */
  passage: Passage | undefined;
  hasEveryWord: boolean;
}

interface Term {
  word: string;
  pattern: RegExp;
  /** How often each entry has it. */
  counts: number[];
  rarity: number;
}

export interface Searchable {
  entry: Entry;
  prose: string;
  code: string;
  /** The words of each of the entry's names. */
  names: string[][];
}

const MOST_RESULTS = 20;
const TYPICAL_LENGTH = 800;
/** A listing uses a word and explains nothing, so all its uses count as a part of one. */
const IN_CODE = 0.3;
const IN_HEADING = 1.5;
/** The rarity of a word that one entry in twenty has. Such a name in a sentence means little. */
const COMMON = 3;
const NAME_IN_QUERY = 6;
const NAME_IS_QUERY = 1000;

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const has = (text: string, term: Term) => text.search(term.pattern) >= 0;
const rarityOf = (terms: Term[]) => sum(terms.map((term) => term.rarity));

export function searchable(entry: Entry): Searchable {
  const text = (ofListings: boolean) =>
    entry.passages.flatMap(([, text, isListing]) => (isListing === ofListings ? [text] : []));
  return {
    entry,
    prose: [entry.heading, ...text(false)].join("\n"),
    code: [...text(true), ...entry.names].join("\n"),
    names: entry.names.map(wordsOf),
  };
}

function termOf(word: string, all: Searchable[]): Term {
  const pattern = patternOf([word]);
  const counts = all.map(
    ({ prose, code }) => prose.match(pattern)?.length ?? (code.search(pattern) < 0 ? 0 : IN_CODE),
  );
  const holders = counts.filter((count) => count > 0).length;
  return { word, pattern, counts, rarity: Math.log(1 + all.length / (holders + 0.5)) };
}

/** A name may be the whole query, or stand inside a pasted line. */
function nameScore(name: string[], words: string[], terms: Term[]): number {
  if (name.join("") === words.join("")) {
    return NAME_IS_QUERY;
  }
  const quoted = ` ${words.join(" ")} `.includes(` ${name.join(" ")} `);
  const rarity = rarityOf(terms.filter((term) => name.includes(term.word)));
  return quoted && rarity > COMMON ? NAME_IN_QUERY * rarity : 0;
}

function textScore({ entry, prose }: Searchable, term: Term, count: number): number {
  const saturation = 0.6 + (0.6 * prose.length) / TYPICAL_LENGTH;
  const inHeading = has(entry.heading, term) ? IN_HEADING : 0;
  return term.rarity * ((2.2 * count) / (count + saturation) + inHeading);
}

function bestPassage(entry: Entry, terms: Term[]): Passage | undefined {
  const worth = (text: string) => rarityOf(terms.filter((term) => has(text, term)));
  let best: Passage | undefined;
  let most = worth(entry.heading);
  const proseFirst = [...entry.passages].sort((a, b) => Number(a[2]) - Number(b[2]));
  for (const passage of proseFirst) {
    if (worth(passage[1]) > most) {
      [best, most] = [passage, worth(passage[1])];
    }
  }
  return best;
}

/** A pasted line has paths and numbers that no page has, so a result need not have every word. */
export function rank(all: Searchable[], words: string[]): Result[] {
  const terms = [...new Set(words)].map((word) => termOf(word, all));
  const scored = all.map((each, index) => {
    const found = terms.filter((term) => term.counts[index]);
    const text = sum(found.map((term) => textScore(each, term, term.counts[index] ?? 0)));
    const name = Math.max(0, ...each.names.map((name) => nameScore(name, words, terms)));
    const share = rarityOf(found) / rarityOf(terms);
    return { entry: each.entry, found, score: (text + name) * share ** 2 * each.entry.weight };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_RESULTS)
    .map(({ entry, found }) => ({
      entry,
      passage: bestPassage(entry, found),
      hasEveryWord: found.length === terms.length,
    }));
}
