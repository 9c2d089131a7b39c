// The reader's work in real browsers: named kernels, the history, and what a link holds.
// Clang is slow to start, so the cases of one browser share a tab, and run in order.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser } from "puppeteer-core";
import { sharedIn } from "../../tools/playground/page/share";
import { Reader, chromium, firefox, missing, start } from "./support/browsers";
import { site, unbuilt } from "./support/site";

const twice = "kernel void twice(global int* data) { data[get_global_id(0)] *= 2; }";
const ones = "kernel void ones(global float* out, int n) { out[get_global_id(0)] = 1; }";
const numbers = "31 41 59 26";

for (const kind of [chromium, firefox]) {
  void describe(`the reader's work in ${kind.name}`, { skip: unbuilt || missing(kind) }, () => {
    let browser: Browser;
    let reader: Reader;

    const valueOf = (selector: string) =>
      reader.page.$eval(selector, (field) => (field as HTMLInputElement).value);

    async function shared(): Promise<string> {
      await reader.press("Share");
      await reader.sees("#said input");
      return JSON.stringify(await sharedIn(new URL(await valueOf("#said input")).hash.slice(1)));
    }

    before(async () => {
      browser = await start(kind, site);
      reader = new Reader(await browser.newPage(), `${pathToFileURL(site).href}/playground.html`);
      reader.page.on("dialog", (question) => void question.accept());
      await reader.page.setViewport({ width: 1280, height: 720 });
    });
    afterEach(() => {
      assert.deepEqual(reader.complaints.splice(0), []);
    });
    after(() => browser.close());

    void it("takes the old form away at a paste, and keeps numbers through the menu", async () => {
      await reader.open();
      await reader.sees("#launch", /picture/);
      await reader.paste(twice);
      assert.equal(await reader.page.$("[name='Length of picture']"), null);
      await reader.sees("#launch", /data/);
      await reader.page.select("[name='Fill of data']", "numbers");
      await reader.page.type("textarea", numbers);
      await reader.page.select("[name='Fill of data']", "picture");
      assert.ok(!(await shared()).includes(numbers));
      await reader.page.select("[name='Fill of data']", "numbers");
      assert.equal(await valueOf("textarea"), numbers);
      assert.ok((await shared()).includes(numbers));
    });

    void it("shares nothing of the kernel before, and gives sizes to the new one", async () => {
      await reader.paste(ones);
      assert.doesNotMatch(await shared(), /31 41|twice/);
      await reader.sees("#launch", /out/);
      assert.doesNotMatch(await shared(), /31 41|twice/);
      await reader.page.type("[name='Global size']", "12");
      assert.match(await reader.run(), /no fault[^]*“ones” on 12 work-items/);
    });

    void it("leaves the focus alone, and shows no old link, while a link is made", async () => {
      const size = "[name='Global size']";
      const hasFocus = () => reader.page.$eval(size, (field) => field === document.activeElement);
      const shareAnd = (edits: boolean) =>
        reader.page.$eval(
          size,
          (field, isEdit) => {
            [...document.querySelectorAll("button")].find((b) => b.innerText === "Share")?.click();
            const hasOldLink = document.querySelector("#said input") !== null;
            (field as HTMLElement).focus();
            if (isEdit) {
              field.dispatchEvent(new Event("input"));
            }
            return hasOldLink;
          },
          edits,
        );
      await shared();
      assert.equal(await shareAnd(false), false);
      await reader.sees("#said input");
      assert.ok(await hasFocus());
      await shareAnd(true);
      await reader.run();
      assert.equal(await reader.page.$("#said input"), null);
    });

    void it("has the form after a reload, and the kernel before in the history", async () => {
      await reader.open();
      await reader.sees("#launch", /12 work-items/);
      await reader.press("History (1)");
      await reader.sees("#history li", /void twice[^]*data: 31 41 59 26/);
      await reader.press("Restore");
      await reader.sees("#launch", /data/);
      assert.deepEqual([await reader.source(), await valueOf("textarea")], [twice, numbers]);
    });

    void it("adds, renames and deletes a kernel, and leaves the others alone", async () => {
      await reader.press("New kernel");
      await reader.sees("h1", /^New kernel$/);
      await reader.press("My kernels");
      await reader.page.focus("#kernels input");
      await reader.control("a");
      await reader.page.keyboard.type("<b>Blur");
      await reader.sees("h1", /^<b>Blur$/);
      await reader.press("Delete");
      await reader.sees("h1", /own kernel/);
      assert.equal(await reader.source(), twice);
      await reader.press("My kernels");
      assert.equal((await reader.texts("#kernels li")).length, 1);
    });

    void it("opens the lesson's edit from its link, and the reader's after a reload", async () => {
      await reader.go("04-tiled/break/1", /tiled/);
      await reader.paste("// mine");
      await reader.page.reload();
      await reader.sees("#edited", /You changed this text/);
      assert.equal(await reader.source(), "// mine");
      await reader.open("#04-tiled/break/1");
      assert.match(await reader.source(), /void tiled/);
      await reader.press("History (1)");
      await reader.sees("#history pre", /mine/);
    });
  });
}
