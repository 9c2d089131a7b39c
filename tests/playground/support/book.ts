// The book as scripts/book has built it, with its playground.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser } from "puppeteer-core";
import { root } from "../../../tools/playground/bundle/files";
import { Reader, chromium, firefox, missing, start } from "./browsers";

const book = resolve(root, process.env.STEPS_BOOK_DIR ?? "build/book");
const laptop = { width: 1280, height: 720 };
export const phone = { width: 390, height: 720 };

class BookReader extends Reader {
  async read(address: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(new URL(address, this.address).href);
  }

  /** Clicks a link to another page, and waits until that has loaded. */
  async follow(selector: string): Promise<void> {
    await this.page.$eval(selector, (link) => {
      link.scrollIntoView({ block: "center" });
    });
    await Promise.all([this.page.waitForNavigation(), this.page.click(selector)]);
  }

  /** Whether the element's first `height` pixels are in the window, with nothing over them. */
  isOnScreen(selector: string, height = 20): Promise<boolean> {
    const look = async (element: Element, needed: number) => {
      // The page's observers of sizes and of scrolling act only when a frame is drawn.
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      const { top, left } = element.getBoundingClientRect();
      return [top + 4, top + needed].every((y) =>
        element.contains(document.elementFromPoint(left + 12, y)),
      );
    };
    return this.page.$eval(selector, look, height);
  }
}

/** Declares `cases` once for each browser. They share a tab, which starts at a laptop's size. */
export function inEachBrowser(
  title: string,
  cases: (session: { readonly reader: BookReader; downloads: string }) => void,
): void {
  const unbuilt = !existsSync(join(book, "playground/index.js")) && "run scripts/book first";
  for (const kind of [chromium, firefox]) {
    void describe(`${title} in ${kind.name}`, { skip: unbuilt || missing(kind) }, () => {
      const downloads = mkdtempSync(join(tmpdir(), "steps-downloads-"));
      let browser: Browser;
      let reader: BookReader;
      before(async () => {
        browser = await start(kind, downloads);
        const address = `${pathToFileURL(book).href}/playground.html`;
        reader = new BookReader(await browser.newPage(), address);
      });
      beforeEach(() => reader.page.setViewport(laptop));
      afterEach(() => {
        assert.deepEqual(reader.complaints.splice(0), []);
      });
      after(async () => {
        await browser.close();
        rmSync(downloads, { recursive: true });
      });
      cases({
        get reader() {
          return reader;
        },
        downloads,
      });
    });
  }
}
