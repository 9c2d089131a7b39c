// Finds and starts the browsers, and uses the playground in them as a reader does.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import type { Browser, ElementHandle, KeyInput, Page } from "puppeteer-core";

/** Only a test that fails waits so long. */
const patience = { timeout: 120_000, polling: 50 };

export interface Kind {
  name: "chrome" | "firefox";
  /** The environment variable that can give its program. */
  setting: string;
  programs: string[];
}

export const chromium: Kind = {
  name: "chrome",
  setting: "STEPS_CHROMIUM",
  programs: ["chromium", "chromium-browser", "google-chrome"],
};
export const firefox: Kind = {
  name: "firefox",
  setting: "STEPS_FIREFOX",
  programs: ["firefox-esr", "firefox"],
};

function programOf({ setting, programs }: Kind): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = programs.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[setting] ?? found.find((file) => existsSync(file));
}

/** The reason to skip its tests, or false. */
export function missing(kind: Kind): string | false {
  return !programOf(kind) && `no ${kind.programs.join(" or ")} on PATH, and no ${kind.setting}`;
}

export function start(kind: Kind, downloads: string): Promise<Browser> {
  const common = { browser: kind.name, executablePath: programOf(kind), timeout: patience.timeout };
  if (kind === firefox) {
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      // Puppeteer lets files read each other. A reader's Firefox does not.
      "security.fileuri.strict_origin_policy": true,
    };
    return puppeteer.launch({ ...common, extraPrefsFirefox });
  }
  const isRoot = process.getuid?.() === 0; // Root cannot use the sandbox.
  return puppeteer.launch({
    ...common,
    args: ["--disable-gpu", "--disable-component-update", ...(isRoot ? ["--no-sandbox"] : [])],
    downloadBehavior: { policy: "allow", downloadPath: downloads },
  });
}

/** Waits until `name` is the only file in `folder`, and gives its text. */
export async function downloaded(folder: string, name: string): Promise<string> {
  for (let waited = 0; waited < patience.timeout; waited += patience.polling) {
    // A browser may keep the name with an empty file, while it writes to another.
    const isAlone = existsSync(folder) && readdirSync(folder).join() === name;
    const text = isAlone ? readFileSync(join(folder, name), "utf8") : "";
    if (text !== "") {
      return text;
    }
    await sleep(patience.polling);
  }
  throw new Error(`${name} was not downloaded`);
}

export class Reader {
  /** Errors and warnings in the console. */
  readonly complaints: string[] = [];

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    page.setDefaultTimeout(patience.timeout);
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on("console", (message) => {
      if (["error", "warn"].includes(message.type())) {
        this.complaints.push(message.text());
      }
    });
  }

  /** Loads the page anew. */
  async open(hash = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.address + hash);
    await this.sees("h1");
  }

  /** Stays in the page, which keeps its compiler. */
  async go(hash: string, title: RegExp): Promise<void> {
    await this.page.evaluate((to) => (location.hash = to), hash);
    await this.sees("h1", title);
  }

  /** Waits for an element in view whose text matches, and gives that text. */
  async sees(selector: string, pattern = /(?:)/): Promise<string> {
    const look = (where: string, source: string) => {
      const texts = [...document.querySelectorAll<HTMLElement>(where)]
        .filter((element) => element.checkVisibility())
        .map((element) => ({ text: element.innerText }));
      return texts.find(({ text }) => new RegExp(source).test(text));
    };
    try {
      const found = await this.page.waitForFunction(look, patience, selector, pattern.source);
      return (await found.jsonValue())?.text ?? "";
    } catch (cause) {
      const shown = await this.page.evaluate(() => document.body.innerText);
      throw new Error(`No ${selector} with ${String(pattern)} in:\n${shown}`, { cause });
    }
  }

  /**
   * For a text that may come and go during `act`, too quickly for `sees`. The button `toPress` is
   * clicked at that very moment.
   */
  async glimpses(selector: string, pattern: RegExp, act: () => Promise<void>, toPress?: string) {
    const watch = (where: string, source: string, button?: string) => {
      const seen = { text: "" };
      new MutationObserver((_, observer) => {
        const text = document.querySelector(where)?.textContent ?? "";
        if (new RegExp(source).test(text)) {
          observer.disconnect();
          seen.text = text;
          if (button) {
            document.querySelector<HTMLElement>(button)?.click();
          }
        }
      }).observe(document.body, { childList: true, subtree: true });
      return seen;
    };
    const seen = await this.page.evaluateHandle(watch, selector, pattern.source, toPress);
    await act();
    await this.page.waitForFunction(({ text }) => text, patience, seen).catch((cause: unknown) => {
      throw new Error(`No ${selector} ever had ${String(pattern)}`, { cause });
    });
  }

  /** Of the elements in view. */
  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (all) =>
      all.filter((element) => element.checkVisibility()).map((element) => element.textContent),
    );
  }

  /** A short text's lines are all in the page. */
  async source(): Promise<string> {
    return (await this.texts(".cm-line")).join("\n");
  }

  /**
   * Clicks the button or link whose text starts with `label`. It lets a run end first, since the
   * result can move a button from under the pointer.
   */
  async press(label: string): Promise<void> {
    const find = (start: string) =>
      !document.querySelector("#status[data-state=busy]") &&
      [...document.querySelectorAll<HTMLElement>("button, a")].find(
        (each) => each.checkVisibility() && each.textContent.startsWith(start),
      );
    const found = await this.page.waitForFunction(find, patience, label);
    const element = found as ElementHandle<HTMLElement>;
    await element.evaluate((each) => {
      each.scrollIntoView({ block: "center" });
    });
    await element.click();
  }

  async control(key: KeyInput): Promise<void> {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Pastes over all that the editor holds. */
  async paste(text: string): Promise<void> {
    await this.page.focus(".cm-editor:not([hidden]) .cm-content");
    await this.control("a");
    await this.page.evaluate((pasted) => {
      const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true });
      const data = new DataTransfer();
      data.setData("text/plain", pasted);
      Object.defineProperty(event, "clipboardData", { value: data });
      document.activeElement?.dispatchEvent(event);
    }, text);
  }

  /** Waits until the run has ended, and gives what the Result tab says. */
  async result(): Promise<string> {
    await this.page.waitForSelector("#status[data-state=done]", patience);
    await this.press("Result");
    return `${await this.sees(".verdict")}\n${await this.sees("#result")}`;
  }

  async run(): Promise<string> {
    await this.control("Enter");
    return this.result();
  }

  /** Presses Tab until the focus is on something whose text or label matches. */
  async tabTo(pattern: RegExp): Promise<void> {
    for (let i = 0; i < 40; ++i) {
      await this.page.keyboard.press("Tab");
      const name = await this.page.$eval("body", () => {
        const focused = document.activeElement;
        return focused?.getAttribute("aria-label") ?? focused?.textContent ?? "";
      });
      if (pattern.test(name)) {
        return;
      }
    }
    throw new Error(`Tab never reaches ${String(pattern)}`);
  }

  /** How many pixels the page can be scrolled sideways. */
  overflow(): Promise<number> {
    return this.page.$eval("html", (page) => page.scrollWidth - page.clientWidth);
  }
}
