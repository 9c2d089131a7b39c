// The book's pages, as far as the playground needs them.
import { posix } from "node:path";
import { entriesOf } from "./checkout";

/** Each lesson, and after it the pages that go further. */
export function coursePages(): string[] {
  return entriesOf("chapters").flatMap((chapter) => {
    const lesson = `${chapter}/README.md`;
    const further = entriesOf(chapter).filter((file) => file.endsWith(".md") && file !== lesson);
    return [lesson, ...further];
  });
}

/** The title of a page, as plain text. */
export function titleOf(markdown: string): string {
  return markdown.slice(2, markdown.indexOf("\n")).replaceAll("`", "").trim();
}

/** As in tools/book/addresses.py. The book's check of links would find a difference. */
export function addressOf(path: string): string {
  const page = /^(?:chapters\/([^/]+)|docs)\/(?:README|([^/]+))\.md$/.exec(path);
  const name = page ? `${page[1] ?? ""}-${page[2] ?? ""}` : `source-${path}`;
  const plain = name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return `${plain.replace(/^-|-$/g, "") || "index"}.html`;
}

/** Turns the links of a Markdown file in `folder` into addresses in the book. */
export function withBookLinks(markdown: string, folder: string): string {
  return markdown.replace(
    /(?<=\]\()\.[^)#\s]*(?=[#)])/g,
    (link) => addressOf(posix.join(folder, link)),
  );
}
