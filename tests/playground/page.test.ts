// The page in real browsers, from `file://`. Clang is slow to start, so the cases of one browser
// share a tab, and run in order.
import assert from "node:assert/strict";
import { readdirSync, renameSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser } from "puppeteer-core";
import type { Entry, Example, Exercise } from "../../tools/playground/content/formats";
import { linkTo } from "../../tools/playground/page/share";
import { Reader, chromium, downloaded, firefox, missing, start } from "./support/browsers";
import { contentOf, serve, site, unbuilt } from "./support/site";

const answer = `__kernel void backwards(__global const int* in, __global int* out, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) out[i] = in[count - 1 - i];
}`;

function brokenExample(): Example {
  for (const { kind, name } of contentOf("index") as Entry[]) {
    const example = kind === "example" && (contentOf(`content/${name}`) as Example);
    if (example && !example.faulty && example.breakages.length > 0) {
      return example;
    }
  }
  assert.fail("No example has a breakage");
}

/** Runs `use` while one part of Clang cannot be loaded. */
async function withoutClang(use: () => Promise<void>): Promise<void> {
  const folder = readdirSync(join(site, "playground")).find((name) => name.startsWith("clang-"));
  const part = join(site, "playground", folder ?? "", "2.js");
  renameSync(part, `${part}.away`);
  await use().finally(() => {
    renameSync(`${part}.away`, part);
  });
}

for (const kind of [chromium, firefox]) {
  void describe(`the playground in ${kind.name}`, { skip: unbuilt || missing(kind) }, () => {
    const downloads = join(site, `downloads-${kind.name}`);
    let browser: Browser;
    let reader: Reader;
    let exercise: Exercise;
    const openExercise = () => reader.go("backwards", new RegExp(exercise.title));

    before(async () => {
      exercise = contentOf("content/backwards") as Exercise;
      browser = await start(kind, downloads);
      reader = new Reader(await browser.newPage(), `${pathToFileURL(site).href}/playground.html`);
      await reader.page.setViewport({ width: 1280, height: 800 });
    });
    afterEach(() => {
      assert.deepEqual(reader.complaints.splice(0), []);
    });
    after(() => browser.close());

    void it("runs unedited kernels without the compiler, and fills every tab", async () => {
      await withoutClang(async () => {
        await reader.open();
        assert.match(await reader.result(), /no fault/);
        await reader.press("Buffers");
        await reader.sees("#buffers canvas");
        await reader.press("Costs");
        await reader.sees("#costs", /Kernel julia/);
        await reader.press("Steps");
        await reader.sees("#steps button");
        await reader.sees(".footnote", /simulator/);

        await openExercise();
        assert.match(await reader.run(), /FAIL[^]*expected/);
      });
    });

    void it("breaks an example, and goes back and forward", async () => {
      const example = brokenExample();
      await reader.go(example.name, /./);
      await reader.sees(".verdict.good", /same result/);
      await reader.press("Break it");
      await reader.sees(".verdict.bad");
      await reader.page.evaluate("history.back()");
      await reader.sees(".verdict.good");
      await reader.page.evaluate("history.forward()");
      await reader.sees(".verdict.bad");
      await reader.press("Change the launch");
      await reader.sees(".below h2", /Launch/);
      await reader.sees(".cm-content", new RegExp(example.launch.kernel));
      await reader.go("<b>nonsense", /cannot be opened/);
      await reader.sees("main", /nothing named “<b>nonsense”/);
    });

    void it("says when Clang cannot be loaded, and passes an answer on a retry", async () => {
      await reader.open("#backwards"); // The form of an own kernel has loaded Clang.
      await reader.paste(`\uFEFF${answer.replaceAll("\n", "\r\n")}`);
      assert.equal(await reader.source(), answer);
      await withoutClang(async () => {
        assert.match(await reader.run(), /2\.js could not be loaded/);
      });
      reader.complaints.length = 0;
      await reader.glimpses("#status", /Clang/, () => reader.press("Try again"));
      assert.match(await reader.result(), /PASS/);
      await reader.sees(".badge", /Solved/);
    });

    void it("says that a result is stale, and marks an error at its line", async () => {
      await reader.paste(answer.replace("in[count", "in[cuont"));
      await reader.sees(".results.stale .notice", /before your last change/);
      assert.match(await reader.run(), /backwards\.cl:3:\d+: error: use of undeclared/);
      assert.equal(await reader.sees(".cm-lintRange-error"), "cuont");
      assert.deepEqual(await reader.texts(".results.stale"), []);
    });

    void it("names an endless loop at its line, and Stop ends a run at once", async () => {
      await reader.paste(answer.replace("if (i", "while (i"));
      assert.match(await reader.run(), /Endless loop/);
      await reader.sees(".cm-lintRange-error", /while/);
      // The run would soon end by itself, so Stop comes just after the simulator is given it.
      await reader.page.evaluate(`{
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (request) {
          postMessage.call(this, request);
          if (request.name === "judge") {
            Worker.prototype.postMessage = postMessage;
            queueMicrotask(() => document.querySelector("#stop").click());
          }
        };
      }`);
      await reader.control("Enter");
      await reader.sees("#result", /You stopped/);
      await reader.paste(answer);
      assert.match(await reader.run(), /PASS/);
    });

    void it("checks children, sub-groups and a second build, and fills every tab", async () => {
      for (const name of ["ragged_rows", "smallest_of_group", "largest_change"]) {
        const { title, solution } = contentOf(`content/${name}`) as Exercise;
        await reader.go(name, new RegExp(title));
        await reader.paste(`${solution}// Edited, so that it is compiled.`);
        assert.match(await reader.run(), /PASS/);
        await reader.press("Costs");
        await reader.sees("#costs", new RegExp(`Kernel ${name}`));
        await reader.press("Steps");
        await reader.sees("#steps button");
      }
    });

    void it("runs a pasted kernel with build options, and keeps its output as text", async () => {
      await reader.go("", /own kernel/);
      await reader.paste('__kernel void hello(int count) { printf("<b>%d</b>\\n", N); }');
      await reader.page.type("#options", '-D "N=6 * 7"');
      assert.match(await reader.run(), /no fault[^]*<b>42<\/b>/);
      await reader.sees("#launch", /count/);
    });

    void it("keeps text, hints and progress over a reload, and gives a text back", async () => {
      await openExercise();
      await reader.press("Hint 1");
      await reader.press("Show the solution");
      assert.equal(await reader.source(), answer);
      await reader.press("Put it in the editor");
      await reader.press("Reset");
      await reader.open("#backwards");
      assert.equal(await reader.source(), exercise.starter);
      await reader.press("History (");
      await reader.sees("#history li:nth-child(2)", /count - 1 - i/);
      await reader.page.click("#history li:nth-child(2) button");
      await reader.open("#backwards");
      assert.equal(await reader.source(), answer);
      assert.equal((await reader.texts(".hints > li")).length, 1);
      await reader.sees(".badge", /Solved/);
    });

    void it("downloads an answer under the workspace's name", async () => {
      await reader.press("Download");
      await reader.sees("#said", /workspace\/backwards\.cl/);
      assert.equal(await downloaded(downloads, "backwards.cl"), answer);
    });

    void it("shares markup as text, and a link leaves saved work alone", async () => {
      const markup = "// </script><img src=x onerror=alert(1)>";
      await reader.paste(markup);
      await reader.press("Share");
      await reader.sees("#said input");
      const link = new URL(await reader.page.$eval("#said input", (field) => field.value));
      await reader.paste(answer);
      await reader.open(link.hash);
      assert.equal(await reader.source(), markup);
      assert.equal(await reader.page.$("main img"), null);
      await reader.paste("// changed");
      await reader.press("Open mine");
      await reader.sees(".cm-content", /count - 1 - i/);

      const { name, solution } = contentOf("content/transpose") as Exercise;
      const draft = { files: [{ path: `${name}.cl`, text: solution }] };
      const progress = async () => {
        await reader.press("Exercises");
        return reader.sees("#chooser .row > .note", /\d+ of \d+ exercises solved/);
      };
      const solved = await progress();
      await reader.open(`#${await linkTo({ name, draft })}`);
      assert.match(await reader.run(), /PASS/);
      assert.equal(await progress(), solved);
    });

    void it("times a challenge's plan, and has the costs of each of its kernels", async () => {
      await reader.open("#wide_blur");
      assert.match(await reader.run(), /FAIL[^]*Too slow[^]*blur +32 x 32/);
      await reader.press("Show the solution");
      await reader.press("Put it in the editor");
      await reader.control("Enter");
      await reader.sees(".verdict.good");
      assert.match(await reader.result(), /PASS[^]*sum_rows[^]*sum_columns[^]*target/);
      await reader.press("Costs");
      await reader.sees("#costs", /launch 2 of 2[^]*Kernel sum_columns/);
      await reader.press("sum_rows");
      await reader.sees("#costs", /Kernel sum_rows/);
    });

    void it("works by keyboard alone on a phone's width", async () => {
      await reader.page.setViewport({ width: 390, height: 800 });
      await reader.open();
      await reader.press("Reset");
      await reader.run();
      for (const tab of ["Buffers", "Costs", "Steps"]) {
        await reader.press(tab);
        assert.equal(await reader.overflow(), 0, tab);
      }
      await reader.open("#backwards");
      await reader.tabTo(/^Exercises/);
      await reader.page.keyboard.press("Enter");
      await reader.sees("#chooser li");
      await reader.page.keyboard.type("exercise transpose\n");
      await reader.sees(".files", /transpose\.cl/);
      await reader.tabTo(/^The text of/);
      await reader.control("Enter");
      await reader.sees(".verdict.bad");
      await reader.sees(".cm-lintRange-error", /out\[/);
      await reader.tabTo(/^Result$/);
      await reader.page.keyboard.press("ArrowRight");
      await reader.sees("#buffers", /The trial with/);
      assert.equal(await reader.overflow(), 0);
    });

    void it("follows the book's theme, and leaves data of a later release alone", async () => {
      const [key, later] = ["opencl-steps/playground/transpose", '{"version":3}'];
      await reader.page.evaluate(`localStorage["prefers-dark-mode-in-light-mode"] = true;
                                  localStorage["${key}"] = '${later}'`);
      await reader.open("#transpose");
      await reader.sees("html.dark-mode #unsaved", /not saved.*later release/);
      await reader.press("Hint 1");
      assert.equal(await reader.page.evaluate(`localStorage["${key}"]`), later);
    });

    void it("works from a static server, and may fetch nothing", async (context) => {
      const server = await serve();
      context.after(() => {
        server.close().closeAllConnections();
      });
      const { port } = server.address() as AddressInfo;
      // The refusal reaches the console at a time of its own, so this case has its own tab.
      const address = `http://127.0.0.1:${port}/playground.html`;
      const visitor = new Reader(await browser.newPage(), address);
      await visitor.open();
      assert.match(await visitor.result(), /no fault/);
      assert.deepEqual(visitor.complaints, []);
      const fetched = 'fetch("playground.html").then(() => "allowed", () => "refused")';
      assert.equal(await visitor.page.evaluate(fetched), "refused");
    });
  });
}
