// The search box: its keys, and the index, which is loaded only when it is wanted.

import { html } from "../../../inspect/viewer/dom";
import { loadEntries } from "./entries";
import { searchable, type Searchable } from "./rank";
import { resultList } from "./results";

const LOADING = "Loading the index…";
const FAILED = "The index did not load. Press Enter to try again.";

export class SearchBox {
  private index: Searchable[] | "absent" | "loading" | "failed" = "absent";
  /** What the box held when Enter was pressed, if the index was still loading then. */
  private entered: string | undefined;

  constructor(
    private readonly box: HTMLInputElement,
    private readonly list: HTMLElement,
  ) {}

  connect(): void {
    this.box.addEventListener("focus", () => void this.load());
    this.box.addEventListener("input", () => {
      this.show();
    });
    document.addEventListener("keydown", (event) => {
      this.press(event);
    });
    document.addEventListener("click", (event) => {
      if (event.target === this.box) {
        this.show();
      } else {
        this.list.hidden = true;
      }
    });
  }

  private async load(): Promise<void> {
    if (this.index !== "absent" && this.index !== "failed") {
      return;
    }
    this.index = "loading";
    this.show();
    this.index = await loadEntries().then(
      (entries) => entries.map(searchable),
      () => "failed" as const,
    );
    if (!this.list.hidden) {
      this.show();
      if (this.entered === this.box.value) {
        this.list.querySelector("a")?.click();
      }
    }
    this.entered = undefined;
  }

  private show(): void {
    const query = this.box.value.trim();
    this.list.hidden = query === "";
    if (Array.isArray(this.index)) {
      this.list.replaceChildren(...resultList(this.index, query));
    } else {
      this.list.replaceChildren(html("p", {}, this.index === "failed" ? FAILED : LOADING));
    }
    this.list.scrollTop = 0;
  }

  private press(event: KeyboardEvent): void {
    const stops: HTMLElement[] = [this.box, ...this.list.querySelectorAll("a")];
    const place = stops.findIndex((stop) => stop === event.target);
    if (place < 0) {
      if (event.key === "/" && !takesText(event.target)) {
        event.preventDefault();
        this.box.focus();
      }
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      stops[place + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else if (event.key === "Enter" && place === 0 && !this.list.hidden) {
      this.entered = this.index === "loading" ? this.box.value : undefined;
      void this.load();
      stops[1]?.click();
    } else if (event.key === "Escape") {
      this.box.focus();
      this.list.hidden = true;
    }
  }
}

function takesText(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea"))
  );
}
