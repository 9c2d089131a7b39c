// Pictures in real browsers: the reader's own, and those that the projects draw. The cases of one
// browser share a tab, and run in order.
import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser } from "puppeteer-core";
import { sharedIn } from "../../tools/playground/page/share";
import { Reader, chromium, firefox, missing, start } from "./support/browsers";
import { site, unbuilt } from "./support/site";

const negative = `kernel void negative(global const uchar* in, global uchar* out, int w, int h) {
    const int x = get_global_id(0), y = get_global_id(1), i = 3 * (y * w + x);
    for (int c = 0; c < 3 && x < w && y < h; ++c) out[i + c] = 255 - in[i + c];
}`;

for (const kind of [chromium, firefox]) {
  void describe(`pictures in ${kind.name}`, { skip: unbuilt || missing(kind) }, () => {
    let browser: Browser;
    let reader: Reader;

    async function load(name: string, contents: string | Buffer, size?: number): Promise<void> {
      const file = join(site, name);
      writeFileSync(file, contents);
      if (size) {
        truncateSync(file, size);
      }
      await (await reader.page.waitForSelector("input[name='File for in']"))?.uploadFile(file);
    }

    /** The canvas's width and height, and the colours of its first and its last pixel. */
    const cornersOf = (selector: string) =>
      reader.page.$eval(selector, (element) => {
        const canvas = element as HTMLCanvasElement;
        const { width, height } = canvas;
        const bytes = [...(canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [])];
        return [width, height, bytes.slice(0, 3), bytes.slice(-4, -1)];
      });

    async function solve(stage: string, title: RegExp): Promise<void> {
      await reader.go(stage, title);
      await reader.press("Show the solution");
      await reader.press("Put it in the editor");
      assert.match(await reader.run(), /^PASS/);
      await reader.press("Watch it run");
    }

    before(async () => {
      browser = await start(kind, site);
      reader = new Reader(await browser.newPage(), `${pathToFileURL(site).href}/playground.html`);
      await reader.page.setViewport({ width: 1280, height: 720 });
    });
    afterEach(() => {
      assert.deepEqual(reader.complaints.splice(0), []);
    });
    after(() => browser.close());

    void it("runs a kernel on the reader's picture, and shows packed RGB in colour", async () => {
      await reader.open();
      await reader.paste(negative);
      await reader.sees("#launch", /out/);
      const png = await reader.page.evaluate(() => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 200 });
        const context = canvas.getContext("2d") ?? new CanvasRenderingContext2D();
        context.fillStyle = "#f00";
        context.fillRect(0, 0, 256, 200); // The other half is transparent.
        return canvas.toDataURL().replace(/.*,/, "");
      });
      await load("mine.png", Buffer.from(png, "base64"));
      await reader.sees(".image", /Your picture, at 128 by 50 pixels/);
      assert.match(await reader.run(), /no fault[^]*w\s=\s128, h\s=\s50/);
      await reader.press("Buffers");
      await reader.sees("#buffers .pictures", /128 by 50 pixels/);
      assert.deepEqual(await cornersOf("#buffers canvas"), [128, 50, [0, 255, 255], [0, 0, 0]]);
    });

    void it("says why a file is not loaded, and keeps the picture that it has", async () => {
      await load("notes.png", "This is no picture.");
      await reader.sees(".image .problem", /“notes.png” was not loaded.*cannot read it/);
      await load("large.png", "", 2 ** 25 + 1);
      await reader.sees(".image .problem", /“large.png” was not loaded.*limit of 32 MiB/);
      const vast = '<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="9000"/>';
      await load("vast.svg", vast);
      await reader.sees(".image .problem", /20000 by 9000 pixels/);
      await reader.sees(".image", /Your picture, at 128 by 50/);
    });

    void it("keeps the picture in saved work and in the history, and out of a link", async () => {
      await reader.press("Share");
      await reader.sees("#said", /does not hold your picture/);
      const link = await reader.page.$eval("#said input", (field) => field.value);
      const { setup } = (await sharedIn(new URL(link).hash.slice(1))).draft;
      const { fill, text } = setup?.forms[0]?.entries[0] ?? {};
      assert.deepEqual([fill, text], ["picture", ""]);

      await reader.press("Use the test picture");
      await reader.sees(".image", /This is the test picture/);
      // These views are made anew from what storage holds.
      await reader.go("heat_step", /time step/);
      await reader.go("own", /own kernel/);
      await reader.press("History");
      await reader.sees("#history li", /in: your picture, 128 by 50 pixels/);
      await reader.press("Restore");
      await reader.sees(".image", /Your picture, at 128 by 50/);
    });

    void it("plays the heat plate with each stage that the reader has solved", async () => {
      await solve("largest_change", /settled/);
      await reader.sees("#project", /Your kernels: largest_change\. From the lesson: heat_step/);
      await reader.go("heat_step", /time step/); // The film before must not be the one to pause.
      const play = () => solve("heat_step", /time step/);
      await reader.glimpses("#project .caption", /^Time step [1-9]\d/, play, ".player button");
      await reader.sees(".player button", /^Play$/);
      await reader.sees("#project", /Your kernels: heat_step, largest_change\.$/);
      const plate = () => reader.page.$eval("#project canvas", (canvas) => canvas.toDataURL());
      const later = await plate();
      await reader.page.focus("#project input");
      await reader.page.keyboard.press("Home");
      await reader.sees("#project .caption", /^Time step 0\./);
      assert.notDeepEqual(await plate(), later);
    });

    void it("draws the sort's passes, and the network's picture", async () => {
      const play = () => solve("flip_keys", /signed/);
      await reader.glimpses("#project .caption", /After flip_keys: unsigned keys/, play);
      assert.equal((await reader.texts("#project canvas")).length, 2);
      await solve("adam_step", /update the weights/);
      await reader.sees("#project .caption", /Training step [1-9]/);
    });
  });
}
