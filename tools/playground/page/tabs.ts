// Tabs that the arrow keys move through. A tab's content is made when it is first opened.
import { button, html } from "../../inspect/viewer/dom";

type Fill = (panel: HTMLElement) => void;

export class Tabs<Name extends string> {
  readonly list = html("div", { class: "tabs", role: "tablist", "aria-label": "Results" });
  readonly panels = html("div", { class: "panels" });
  private readonly tabs = new Map<Name, { tab: HTMLElement; panel: HTMLElement; fill?: Fill }>();
  /** The one that the reader last opened. */
  preferred: Name | undefined;

  constructor(
    names: Name[],
    public chosen: Name,
    private readonly changed: () => void,
  ) {
    names.forEach((name, index) => {
      const id = name.toLowerCase();
      const choose = () => {
        this.choose((this.preferred = name));
      };
      const tab = button(name, choose, { role: "tab", id: `${id}-tab`, "aria-controls": id });
      const panel = html("div", { role: "tabpanel", id, "aria-labelledby": tab.id, tabindex: 0 });
      tab.addEventListener("keydown", (event) => {
        const places = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
        const place = (places as Partial<Record<string, number>>)[event.key];
        if (place !== undefined && !event.altKey) {
          event.preventDefault();
          this.choose((this.preferred = names.at(place % names.length) ?? name));
          this.tabs.get(this.chosen)?.tab.focus();
        }
      });
      this.tabs.set(name, { tab, panel });
      this.list.append(tab);
      this.panels.append(panel);
    });
    this.show();
  }

  fill(name: Name, fill: Fill): void {
    const entry = this.tabs.get(name);
    if (entry) {
      entry.fill = fill;
      entry.panel.replaceChildren();
      this.show();
    }
  }

  choose(name: Name): void {
    this.chosen = name;
    this.show();
    this.changed();
  }

  private show(): void {
    for (const [name, entry] of this.tabs) {
      const isChosen = name === this.chosen;
      entry.tab.setAttribute("aria-selected", String(isChosen));
      entry.tab.tabIndex = isChosen ? 0 : -1;
      entry.panel.hidden = !isChosen;
      const { fill } = entry;
      if (isChosen && fill) {
        entry.fill = undefined;
        fill(entry.panel);
      }
    }
  }
}
