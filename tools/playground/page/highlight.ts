// OpenCL C in the colours of the book's listings. A grammar of C++ stumbles over `__kernel` and
// `__global`, so this goes word by word.
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { html } from "../../inspect/viewer/dom";
import { keepNumbersIn } from "../../inspect/views/uncut";

const keyword = new RegExp(
  "^((__)?(kernel|global|local|constant|private|read_only|write_only)|__attribute__|break|case|" +
    "const|continue|default|do|else|enum|extern|for|goto|if|inline|restrict|return|sizeof|static|" +
    "struct|switch|typedef|union|volatile|while)$",
);
const type = new RegExp(
  "^((u?(char|short|int|long)|half|float|double)(2|3|4|8|16)?|void|bool|(un)?signed|" +
    "(size|ptrdiff|u?intptr|event|sampler|image[123]d)_t)$",
);

const language = StreamLanguage.define({
  startState: () => ({ inComment: false, depth: 0 }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) {
        stream.skipToEnd();
      }
      return "comment";
    }
    if (stream.match(/^\/\/.*/)) {
      return "comment";
    }
    if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*')/)) {
      return "string";
    }
    if (stream.match(/^#\s*\w+/)) {
      return "meta";
    }
    if (stream.match(/^\.?\d([eEpP][+-]|[\w.])*/)) {
      return "number";
    }
    if (stream.match(/^\w+/)) {
      const word = stream.current();
      return keyword.test(word) ? "keyword" : type.test(word) ? "typeName" : null;
    }
    const sign = stream.next();
    state.depth += Number(sign === "{") - Number(sign === "}");
    return null;
  },
  indent: (state, line, { unit }) => unit * Math.max(0, state.depth - Number(/^\s*}/.test(line))),
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*}$/,
  },
});

const classes = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.typeName, class: "type" },
  { tag: tags.meta, class: "directive" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.comment, class: "comment" },
]);

export const openclC = [language, syntaxHighlighting(classes)];

export function listing(code: string): HTMLElement {
  const pre = html("pre", { tabindex: 0 });
  highlightCode(
    code,
    language.parser.parse(code),
    classes,
    (text, name) => {
      pre.append(name ? html("span", { class: name }, text) : text);
    },
    () => {
      pre.append("\n");
    },
  );
  keepNumbersIn(pre);
  return html("div", { class: "listing" }, pre);
}
