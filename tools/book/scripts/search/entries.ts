// The index that tools/book/search.py writes.

/** A paragraph, a list's item, a table's row or a listing, with its anchor. */
export type Passage = [anchor: string, text: string, isListing: boolean];

/** One possible result: a section, a row that defines something, or a name in the reference. */
export interface Entry {
  file: string;
  anchor: string;
  page: string;
  heading: string;
  /** What it defines: a term, an error's number and name, or a message. */
  names: string[];
  /** Multiplies the score. */
  weight: number;
  passages: Passage[];
}

declare global {
  interface Window {
    searchIndex?: Entry[];
  }
}

/** Through a script element, since a page that was opened from a file may fetch nothing. */
export function loadEntries(): Promise<Entry[]> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    const settle = () => {
      script.remove();
      if (window.searchIndex) {
        resolve(window.searchIndex);
      } else {
        reject(new Error(`${script.src} is missing or cut short`));
      }
    };
    script.addEventListener("load", settle);
    script.addEventListener("error", settle);
    script.src = "search-index.js";
    document.head.append(script);
  });
}
