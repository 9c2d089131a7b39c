// The buffers, the watch and the launch form, in the real page at a phone's width.
// No case edits a kernel, so none waits for Clang.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, KeyInput } from "puppeteer-core";
import { chromium, missing, Reader, start } from "./support/browsers";
import { cutNumbers } from "./support/numbers";
import { site, unbuilt } from "./support/site";

void describe("the views", { skip: unbuilt || missing(chromium) }, () => {
  let browser: Browser;
  let reader: Reader;

  async function keys(...names: KeyInput[]) {
    for (const name of names) {
      await reader.page.keyboard.press(name);
    }
  }

  async function retype(selector: string, text: string) {
    await reader.page.focus(selector);
    await reader.control("a");
    await reader.page.keyboard.type(text);
  }

  before(async () => {
    browser = await start(chromium, site);
    reader = new Reader(await browser.newPage(), `${pathToFileURL(site).href}/playground.html`);
    await reader.page.setViewport({ width: 390, height: 800 });
  });
  afterEach(async () => {
    assert.deepEqual(reader.complaints.splice(0), []);
    assert.equal(await reader.overflow(), 0);
  });
  after(() => browser.close());

  void it("steps from barrier to barrier by keyboard, and says who used a cell", async () => {
    await reader.open("#04-tiled");
    await reader.result();
    await reader.press("Steps");
    await reader.sees("#steps .status", /^Step 1 of/);
    await reader.page.focus("[aria-label=a_tile] [aria-selected]");
    await keys("ArrowDown", "ArrowRight", "ArrowRight");
    await reader.sees(".detail", /a_tile\[1\]\[2\] is .* Written on .* by work-item \(2,\s1\)/);
    await reader.page.focus("#steps [type=range]");
    await keys("ArrowRight");
    await reader.sees(".detail", /a_tile\[1\]\[2\] is .* Read on .* by work-items \(0,\s1\)/);
    await reader.sees(".cm-line.stepped", /barrier/);
    assert.deepEqual(await reader.texts("[aria-label=a_tile] .written"), []);
  });

  void it("follows the chosen work-item line by line", async () => {
    await retype("[aria-label='Work-item x']", "3");
    await reader.sees("#steps .legend", /\(3,\s0\)/);
    await reader.press("Line by line");
    await reader.sees("#steps .changed", /col\s+3\s+was not set/);
    await reader.page.focus("#steps [type=range]");
    await keys(...Array<KeyInput>(6).fill("ArrowRight"));
    await reader.sees(".accesses", /Reads (\S+) from a\[3\]\s+Writes \1 to a_tile\[0\]\[3\]/);
    await reader.sees(".cm-line.stepped", /a_tile\[y\]\[x\] =/);
  });

  void it("marks wrong and unwritten cells with signs, beside the expected ones", async () => {
    await reader.open("#transpose");
    await reader.run();
    await reader.press("Buffers");
    const summary = await reader.sees("#buffers summary", /\d+ wrong, \d+ never written/);
    await reader.sees("#buffers .detail", /got no value, expected \d+/);
    const wrong = await reader.texts("#buffers td.wrong");
    const unwritten = wrong.filter((text) => text === "✗·");
    assert.ok(summary.endsWith(`${wrong.length} wrong, ${unwritten.length} never written`));
    assert.deepEqual(await reader.texts("#buffers figcaption"), ["Got", "Expected"]);
  });

  void it("never shows part of a number at the edge of a table", async () => {
    await reader.open("#transpose");
    await reader.run();
    assert.deepEqual(await cutNumbers(reader.page, "#result pre"), []);
    await reader.open("#04-tiled");
    await reader.result();
    await reader.press("Buffers");
    await reader.sees("#buffers td");
    assert.deepEqual(await cutNumbers(reader.page, "#buffers .frame"), []);
  });

  void it("names a faulty field, and draws the launch that the form describes", async () => {
    await reader.open();
    await reader.result();
    await retype("[name='Global size']", "1,024");
    await reader.sees("#launch .problem", /^Global size: "1,024"/);
    await retype("[name='Global size']", "16x8");
    await retype("[name='Length of picture']", "16x10");
    await reader.sees("#launch", /128 work-items in 2 groups/);
    await reader.run();
    await reader.press("Buffers");
    await reader.sees("#buffers summary", /128 changed, 32 never written/);
    await reader.sees("#buffers .detail");
    await reader.page.select("#buffers .more select", "colour");
    const column = await reader.page.$eval("#buffers .plate > canvas", (canvas) =>
      canvas.getContext("2d")?.getImageData(0, 0, 1, 10).data.join(),
    );
    assert.match(column ?? "", /^0,15,120,255,.*,255(,0){8}$/);
  });

  void it("keeps one page of a large buffer in the document, and reaches its end", async () => {
    await retype("[name='Length of picture']", "1000000");
    await reader.page.select("[name='Fill of picture']", "constant");
    await retype("input[name='Contents of picture']", "1, 2, 3, 4");
    await reader.run();
    await reader.press("Buffers");
    await reader.sees("#buffers .detail");
    await reader.page.select("#buffers .more select", "numbers");
    await reader.page.focus("#buffers [aria-selected]");
    await reader.control("End");
    await reader.sees("#buffers .detail", /picture\[999999\].*before \(1, 2, 3, 4\), after \(1,/);
    assert.ok((await reader.texts("#buffers td")).length < 1000);
  });
});
