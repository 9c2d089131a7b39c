// A task or a hint as elements. Markup that it holds stays text.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { html } from "../../inspect/viewer/dom";
import { keepNumbersIn } from "../../inspect/views/uncut";
import { listing } from "./highlight";

function tableOf({ header, rows }: Tokens.Table): HTMLElement {
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, ...nodesOf(cell.tokens))));
  const body = html("tbody", {}, ...rows.map((cells) => row("td", cells)));
  const table = html("table", {}, html("thead", {}, row("th", header)), body);
  const frame = html("div", { class: "table" }, table);
  keepNumbersIn(frame);
  return frame;
}

function nodeOf(token: MarkedToken): Node | string {
  switch (token.type) {
    case "paragraph":
      return html("p", {}, ...nodesOf(token.tokens));
    case "strong":
    case "em":
      return html(token.type, {}, ...nodesOf(token.tokens));
    case "link":
      return html("a", { href: token.href }, ...nodesOf(token.tokens));
    case "list":
      return html(token.ordered ? "ol" : "ul", {}, ...nodesOf(token.items));
    case "list_item":
      return html("li", {}, ...nodesOf(token.tokens));
    case "table":
      return tableOf(token);
    case "codespan":
      return html("code", {}, token.text);
    case "code":
      return listing(token.text);
    case "text":
      return token.tokens ? html("span", {}, ...nodesOf(token.tokens)) : token.text;
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}

function nodesOf(tokens: Token[]): (Node | string)[] {
  return (tokens as MarkedToken[]).map(nodeOf);
}

export function markdown(text: string): HTMLElement {
  return html("div", { class: "prose" }, ...nodesOf(Lexer.lex(text)));
}
