// The ways between the built book and its playground, and how both fit a screen. tests/book has
// the book's other tests, in Chromium alone.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { built, read } from "../../tools/playground/builder/checkout";
import { exerciseFolders, nameOf } from "../../tools/playground/builder/exercises";
import { inEachBrowser, phone } from "./support/book";
import { downloaded } from "./support/browsers";
import { cutNumbers } from "./support/numbers";

const linkTo = (name: string) => `a[href^="playground.html#${name}?"]`;
const folderOf = (name: string) => exerciseFolders().find((each) => nameOf(each) === name) ?? "";

/** The longest tasks leave the editor the least room. */
function longestTasks(count: number): string[] {
  const size = (folder: string) => read(`${folder}/task.md`).length;
  const folders = exerciseFolders().sort((a, b) => size(b) - size(a));
  return folders.slice(0, count).map(nameOf);
}

inEachBrowser("the book and its playground", (session) => {
  void it("shows the fault of a lesson's edit, and leads back to that place", async () => {
    const { reader } = session;
    await reader.read("09-reduction.html");
    await reader.follow(linkTo("09-tree/break/1"));
    await reader.sees(".verdict.bad", /race/);
    assert.doesNotMatch(await reader.source(), /barrier\(CLK|\[begin /);
    assert.match(await reader.page.evaluate(() => location.href), /#09-tree\/break\/1$/);
    await reader.press("As in the lesson");
    await reader.sees(".verdict.good");
    await reader.page.reload();
    await reader.sees(".verdict.good");
    await reader.follow("#back");
    assert.ok(await reader.isOnScreen(linkTo("09-tree/break/1")));
  });

  void it("opens an edit about cost on the costs before and after", async () => {
    const { reader } = session;
    await reader.read("08b-inside-a-gpu.html");
    await reader.follow(linkTo("08b-padded/break/1"));
    const row = await reader.sees("#cost-change tbody tr", /local-load tile/);
    const [before = 0, after = 0] = [...row.matchAll(/(\d+) passes/g)].map(([, n]) => Number(n));
    assert.ok(0 < before && before < after, row);
    assert.ok(await reader.isOnScreen("#cost-change"));
    await reader.press("As in the lesson");
    await reader.sees("#buffers", /It ran/);
    await reader.press("Costs");
    assert.deepEqual(await reader.texts("#cost-change"), []);
  });

  void it("leads from each stage of a project to its starter", async () => {
    const { reader } = session;
    for (const lesson of ["18-heat", "19-radix-sort", "20-neural-picture"]) {
      await reader.read(`${lesson}.html`);
      const opened = await reader.page.$$eval('h2[id^="stage"]', (headings) =>
        headings.flatMap((heading) => {
          const links: HTMLAnchorElement[] = [];
          let part = heading.nextElementSibling;
          for (; part && part.tagName !== "H2"; part = part.nextElementSibling) {
            links.push(...part.querySelectorAll<HTMLAnchorElement>('a[href^="playground.html#"]'));
          }
          return links.map((link) => link.hash.replace(/^#|\?.*/g, ""));
        }),
      );
      const stages = exerciseFolders()
        .filter((folder) => folder.startsWith(`chapters/${lesson.slice(0, 2)}_`))
        .filter((folder) => read(`${folder}/task.md`).startsWith("# Stage"));
      assert.deepEqual(opened, stages.map(nameOf));
    }
    await reader.follow(linkTo("adam_step"));
    await reader.sees(".place", /Exercise adam_step/);
    assert.equal(await reader.source(), read(`${folderOf("adam_step")}/starter.cl`));
  });

  void it("leads from its first page to an answer that passes the checker", async () => {
    const { reader, downloads } = session;
    const check = async (pattern: RegExp) => {
      await reader.press("Download");
      await downloaded(downloads, "scale_add.cl");
      const env = { ...process.env, STEPS_WORKSPACE: downloads };
      const checked = spawnSync(built("bin/exercises"), ["check", "scale_add"], { env });
      assert.match(`${String(checked.stdout)}${String(checked.stderr)}`, pattern);
      readdirSync(downloads).forEach((name) => {
        rmSync(join(downloads, name), { recursive: true });
      });
      return checked.status;
    };
    await reader.open();
    await reader.press("Start with the first exercise");
    await reader.sees(".files", /scale_add\.cl/);
    assert.equal(await check(/FAIL/), 1);
    await reader.press("Show the solution");
    await reader.press("Put it in the editor");
    assert.match(await reader.run(), /PASS/);
    assert.equal(await check(/PASS/), 0);
  });

  void it("shows a task's table as a table, and no backticks in a verdict", async () => {
    const { reader } = session;
    await reader.open("#flip_keys");
    await reader.sees(".prose td", /All 32 bits/);
    await reader.open("#pad_tile");
    await reader.sees(".prose", /the Costs tab/);
    assert.doesNotMatch(await reader.run(), /`/);
    await reader.sees("#result p code", /tile/);
    await reader.press("Costs");
    assert.ok(await reader.isOnScreen(".verdict.bad"));
  });

  void it("has the hint, the solution and the editor on a laptop's screen at once", async () => {
    const { reader } = session;
    for (const name of longestTasks(2)) {
      await reader.open(`#${name}`);
      assert.ok(await reader.isOnScreen(".help button"), name);
      await reader.page.click(".help button");
      assert.ok(await reader.isOnScreen(".hints > li"), name);
      await reader.page.click(".help button + button");
      for (const part of ["#solution pre", ".cm-editor", ".verdict"]) {
        assert.ok(await reader.isOnScreen(part, part === ".verdict" ? 20 : 100), `${name} ${part}`);
      }
    }
  });

  void it("shows the verdict on a phone, and cuts no number of a result", async () => {
    const { reader } = session;
    await reader.page.setViewport(phone);
    await reader.open("#09-tree/break/1");
    await reader.sees("#to-result", /race/);
    await reader.page.click("#to-result");
    assert.ok(await reader.isOnScreen(".verdict.bad"));
    await reader.page.waitForSelector("#to-result", { hidden: true });

    await reader.open("#share_vector");
    await reader.control("Enter");
    await reader.sees(".verdict.bad");
    assert.ok(await reader.isOnScreen(".verdict"));
    await reader.result();
    const frames = { Result: "#result pre", Buffers: "#buffers .frame", Costs: "#costs .picture" };
    for (const [tab, frame] of Object.entries(frames)) {
      await reader.press(tab);
      await reader.sees(frame, /\d/); // A buffer is drawn only after its "toggle" event.
      assert.deepEqual(await cutNumbers(reader.page, frame), [], tab);
    }
  });

  void it("cuts no number of the book on a phone, and says that a table goes on", async () => {
    const { reader } = session;
    await reader.page.setViewport(phone);
    await reader.read("benchmark.html");
    await reader.sees(".table.scrolls");
    const sign = (frame: Element) => getComputedStyle(frame, "::before").content;
    assert.match(await reader.page.$eval(".table.scrolls", sign), /Scroll sideways/);
    assert.deepEqual(await cutNumbers(reader.page, "article .table"), []);
    await reader.read("08-timing.html");
    assert.deepEqual(await cutNumbers(reader.page, ".listing pre"), []);
  });

  void it("follows an Enter that was pressed while the search was loading", async () => {
    const { reader } = session;
    await reader.read("index.html");
    const enter = (box: HTMLInputElement) => {
      box.value = "clSetKernelArg";
      box.dispatchEvent(new Event("focus"));
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      return document.querySelector("#search-results")?.textContent;
    };
    const [, said] = await Promise.all([
      reader.page.waitForNavigation(),
      reader.page.$eval("input#search-box", enter),
    ]);
    assert.equal(said, "Loading the index…");
    await reader.sees("article h1", /2\. Vector add/);
  });

  void it("starts each try of the work-items page from its own sizes", async () => {
    const { reader } = session;
    await reader.read("work-items.html");
    for (const items of [24, 24, 96]) {
      await reader.page.type("[name=global0]", "1");
      await reader.page.click(".tries button");
      await reader.sees(".summary", new RegExp(`^Work-items: ${items}\\.`));
    }
  });

  void it("keeps the Copy buttons and the theme where storage is blocked", async () => {
    const { reader } = session;
    const { identifier } = await reader.page.evaluateOnNewDocument(`
      Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Blocked", "SecurityError"); },
      })`);
    await reader.read("02-vector-add.html");
    await reader.page.removeScriptToEvaluateOnNewDocument(identifier);
    await assert.rejects(reader.page.evaluate("localStorage"));
    await reader.sees(".listing .copy");
    await reader.page.click("#theme");
    await reader.sees("html.dark-mode");
  });
});
