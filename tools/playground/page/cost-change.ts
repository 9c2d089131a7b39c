// What an edit has done to the costs of a lesson's kernel.
import { html } from "../../inspect/viewer/dom";
import { brief, costOf, counted, nameOf } from "../../inspect/viewer/words";
import { keepNumbersIn } from "../../inspect/views/uncut";
import type { Access, Trace } from "../../simulator/report/format";

interface Total {
  access: Access;
  requests: number;
  cost: number;
}

/** By the kind of access and the array, and not by the line, since an edit moves lines. */
function totalsOf({ kernels }: Trace): Map<string, Total> {
  const totals = new Map<string, Total>();
  for (const site of kernels.flatMap(({ sites }) => sites)) {
    const { access, requests, cost } = site;
    const total = totals.get(nameOf(site)) ?? { access, requests: 0, cost: 0 };
    total.requests += requests;
    total.cost += requests * cost;
    totals.set(nameOf(site), total);
  }
  return totals;
}

function cellOf(total: Total | undefined): HTMLElement {
  if (!total) {
    return html("td", {}, "none");
  }
  const { access, requests } = total;
  const cost = Math.round(total.cost);
  const detail = `${counted(requests, "request")}, ${brief(cost / requests)} each`;
  const amount = costOf(access, { cost, ideal: cost });
  return html("td", {}, html("b", {}, amount), html("div", { class: "note" }, detail));
}

export function costChange(before: Trace, after: Trace): HTMLElement {
  const [old, now] = [totalsOf(before), totalsOf(after)];
  const rows = [...new Set([...old.keys(), ...now.keys()])]
    .map((name) => [html("td", {}, name), cellOf(old.get(name)), cellOf(now.get(name))] as const)
    .filter(([, first, second]) => first.textContent !== second.textContent)
    .map((cells) => html("tr", {}, ...cells));
  if (rows.length === 0) {
    const same = "The edit has not changed the cost of any access or branch.";
    return html("p", { id: "cost-change" }, same);
  }
  const labels = ["What the edit changed", "Before", "After"].map((each) => html("th", {}, each));
  const head = html("thead", {}, html("tr", {}, ...labels));
  const table = html("table", {}, head, html("tbody", {}, ...rows));
  const frame = html("div", { id: "cost-change", class: "table" }, table);
  keepNumbersIn(frame);
  return frame;
}
