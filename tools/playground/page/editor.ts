// The editor: one file of the program at a time, with errors and faults marked at their lines.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars } from "@codemirror/view";
import { keymap, lineNumbers } from "@codemirror/view";
import { button, html } from "../../inspect/viewer/dom";
import { type SourceFile, locate } from "../../simulator/base/source";
import { plain } from "./draft";
import { openclC } from "./highlight";

/** `line` counts through all the files. Without a column, the whole line is marked. */
export interface Mark {
  line: number;
  column?: number;
  severity: "error" | "warning";
  message: string;
}

/** Gives the start of the line that the Steps tab is at, or null. */
const stepTo = StateEffect.define<number | null>();

const steppedLine = StateField.define<number | null>({
  create: () => null,
  update(start, { docChanged, effects }) {
    const step = effects.find((effect) => effect.is(stepTo));
    return step ? step.value : docChanged ? null : start;
  },
  provide: (field) =>
    EditorView.decorations.from(field, (start) =>
      Decoration.set(start === null ? [] : Decoration.line({ class: "stepped" }).range(start)),
    ),
});

function lineOf(text: Text, number: number) {
  return text.line(Math.max(1, Math.min(number, text.lines)));
}

function diagnosticOf(text: Text, { line: number, column, severity, message }: Mark): Diagnostic {
  const line = lineOf(text, number);
  if (!column) {
    const from = line.to - line.text.trimStart().length;
    return { from, to: line.to, severity, message };
  }
  // Clang's columns count bytes.
  const before = new TextDecoder().decode(new TextEncoder().encode(line.text).slice(0, column - 1));
  const start = Math.max(0, Math.min(before.length, line.length - 1));
  const word = /^(\w+|.?)/.exec(line.text.slice(start))?.[0] ?? "";
  return { from: line.from + start, to: line.from + start + word.length, severity, message };
}

export class Editor {
  readonly element: HTMLElement;
  /** The path of the file in view. */
  shown: string;
  private readonly views = new Map<string, { view: EditorView; tab: HTMLElement }>();
  private isReplacing = false;

  /** `typed` learns whether a whole file gave way to another text. */
  constructor(
    files: SourceFile[],
    shown: string,
    private readonly typed: (isNewText: boolean) => void,
  ) {
    const tabs = html("div", { class: "files", role: "group", "aria-label": "Files" });
    this.element = html("div", { class: "listing editor" }, tabs);
    for (const { path, text } of files) {
      const label = files.length > 1 ? path.replace(/.*\//, "") : path;
      const show = () => {
        this.show(path);
      };
      const tab = files.length > 1 ? button(label, show, { title: path }) : html("span", {}, label);
      const view = new EditorView({ state: this.stateOf(path, text), parent: this.element });
      this.views.set(path, { view, tab: tabs.appendChild(tab) });
    }
    this.shown = shown;
    this.show(shown);
  }

  get files(): SourceFile[] {
    return [...this.views].map(([path, { view }]) => ({ path, text: view.state.doc.toString() }));
  }

  /** Undo brings the former text back. */
  set files(files: SourceFile[]) {
    this.isReplacing = true;
    for (const { path, text } of files) {
      const view = this.views.get(path)?.view;
      if (view && view.state.doc.toString() !== text) {
        view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      }
    }
    this.isReplacing = false;
    this.mark([]);
  }

  mark(marks: Mark[]): void {
    const files = this.files;
    const placed = marks.map((mark) => ({ ...mark, ...locate(files, mark.line) }));
    for (const [path, { view, tab }] of this.views) {
      const own = placed.filter((mark) => mark.file.path === path);
      view.dispatch(setDiagnostics(view.state, own.map((m) => diagnosticOf(view.state.doc, m))));
      tab.classList.toggle("marked", own.some((mark) => mark.severity === "error"));
    }
    const first = marks.find((mark) => mark.severity === "error");
    if (first) {
      this.reveal(first.line);
    }
  }

  /** 0 is no line. */
  step(line: number): void {
    for (const { view } of this.views.values()) {
      view.dispatch({ effects: stepTo.of(null) });
    }
    const place = line > 0 ? this.reveal(line) : undefined;
    place?.view.dispatch({ effects: stepTo.of(place.start) });
  }

  /** Scrolls the editor to a line, and leaves the page and the keyboard where they are. */
  reveal(line: number): { view: EditorView; start: number } | undefined {
    const place = locate(this.files, line);
    const view = this.views.get(place.file.path)?.view;
    if (!view) {
      return undefined;
    }
    this.show(place.file.path);
    const start = lineOf(view.state.doc, place.line).from;
    view.requestMeasure({
      read: () => view.lineBlockAt(start),
      write({ top, bottom }, { scrollDOM: box }) {
        if (top < box.scrollTop || bottom + 16 > box.scrollTop + box.clientHeight) {
          box.scrollTop = top - box.clientHeight / 2;
        }
      },
    });
    return { view, start };
  }

  destroy(): void {
    for (const { view } of this.views.values()) {
      view.destroy();
    }
  }

  private show(path: string): void {
    this.shown = path;
    for (const [other, { view, tab }] of this.views) {
      view.dom.hidden = other !== path;
      if (tab instanceof HTMLButtonElement) {
        tab.setAttribute("aria-pressed", String(other === path));
      }
    }
  }

  private stateOf(path: string, doc: string): EditorState {
    const extensions = [
      [lintGutter(), lineNumbers(), steppedLine, history(), openclC, bracketMatching()],
      [indentUnit.of("    "), indentOnInput(), EditorView.lineWrapping],
      highlightSpecialChars({ addSpecialChars: /[\u00A0\u2000-\u200A\u202F\u3000]/g }),
      // Tab is not bound, so it moves on to the next control. The page takes Mod-Enter for Run.
      keymap.of([{ key: "Mod-Enter", run: () => true }, { key: "Ctrl-Enter", run: () => true }]),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.clipboardInputFilter.of(plain),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${path}` }),
      EditorView.updateListener.of(({ docChanged, changes }) => {
        if (docChanged && !this.isReplacing) {
          let unchanged = 0;
          changes.iterGaps((_from, _to, length) => (unchanged += length));
          this.typed(unchanged === 0 && changes.length > 0 && changes.newLength > 1);
        }
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
