// What the list under the search box shows.

import { html } from "../../../inspect/viewer/dom";
import { marked, WORDS_PARAMETER } from "./marks";
import { rank, type Result, type Searchable } from "./rank";
import { patternOf, wordsOf } from "./words";

const EXCERPT_LENGTH = 140;
const BEFORE_THE_WORD = 40;

function excerpt(text: string, pattern: RegExp): string {
  const start = text.length > EXCERPT_LENGTH ? text.search(pattern) - BEFORE_THE_WORD : 0;
  const rest = start > 0 ? text.slice(start).replace(/^\S{0,20} /, "… ") : text;
  return rest.length > EXCERPT_LENGTH ? `${rest.slice(0, EXCERPT_LENGTH)}…` : rest;
}

function link({ entry, passage }: Result, words: string[]): HTMLElement {
  const query = new URLSearchParams({ [WORDS_PARAMETER]: words.join(" ") }).toString();
  const pattern = patternOf(words);
  const text = (passage ?? entry.passages[0])?.[1] ?? "";
  return html(
    "a",
    { href: `${entry.file}?${query}#${passage?.[0] ?? entry.anchor}` },
    entry.page === entry.heading ? entry.page : `${entry.page} › ${entry.heading}`,
    html("small", {}, ...marked(excerpt(text, pattern), pattern)),
  );
}

export function resultList(all: Searchable[], query: string): HTMLElement[] {
  const words = wordsOf(query);
  const results = words.length > 0 ? rank(all, words) : [];
  if (results.length === 0) {
    return [html("p", {}, `Nothing holds “${query}”.`)];
  }
  const links = results.map((result) => link(result, words));
  return results.some((result) => result.hasEveryWord)
    ? links
    : [html("p", {}, "Nothing holds all of these words. These come closest:"), ...links];
}
