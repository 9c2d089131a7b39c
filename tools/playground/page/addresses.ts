// From what follows the `#` to the subject: `NAME`, `own/ID`, `NAME/break/N` or `share/...`.
import { button, html } from "../../inspect/viewer/dom";
import { decode } from "../content/codec";
import type { Entry } from "../content/formats";
import { Desk } from "./desk";
import { applied } from "./draft";
import { exampleSubject } from "./example";
import { exerciseSubject } from "./exercise";
import { addKernel, isOwn, ownName } from "./kernels";
import { ownSubject } from "./own";
import { encodedContent, textOf } from "./scripts";
import { nameOfLink, sharedIn } from "./share";
import type { Subject } from "./subject";
import { Trouble } from "./trouble";
import { simulator } from "./workers";

export async function loadIndex(): Promise<Entry[]> {
  return decode(await textOf("index.js")) as Entry[];
}

async function named(address: string, signal: AbortSignal): Promise<Subject> {
  if (address === "" || isOwn(address)) {
    return ownSubject(address || ownName);
  }
  const [, name = "", broken = "0"] = /^([^]*?)(?:\/break\/([1-9]\d*))?$/.exec(address) ?? [];
  const index = await loadIndex();
  const entry = index.find((each) => each.name === name);
  if (!entry || (entry.kind === "exercise" && broken !== "0")) {
    throw new Trouble(
      `The playground has nothing named “${address.slice(0, 80)}”. Exercises with host code or ` +
        "features after OpenCL 1.2 are not here, since they need a real runtime.",
    );
  }
  const content = await simulator.call("open", await encodedContent(name), signal);
  if (content.kind === "example") {
    return exampleSubject(content, entry.chapter, Number(broken));
  }
  const next = index.slice(index.indexOf(entry) + 1).find((each) => each.kind === "exercise");
  return exerciseSubject(content, entry.chapter, next);
}

/** A shared text is a subject of its own, so it can touch neither saved work nor progress. */
async function shared(link: string, signal: AbortSignal): Promise<Subject> {
  const { name, draft } = await sharedIn(link);
  const base = await named(name, signal);
  if (draft.files.some(({ path }) => !base.start.files.some((file) => file.path === path))) {
    throw new Trouble("This link holds files that this release of the book does not have.");
  }
  const notice = html("div", { id: "shared", class: "notice" });
  return {
    ...base,
    savedAs: nameOfLink(link),
    start: applied(base.start, draft),
    place: [...base.place.filter((part) => !isBadge(part)), " · Shared"],
    brief: [...base.brief, notice],
    runsAtOnce: false,
    opensFresh: false,
    panel(desk, open) {
      const keep = button("Make it my text", () => {
        if (isOwn(name)) {
          location.hash = addKernel(desk.store, "From a link", desk.draft);
        } else {
          new Desk(desk.store, base.savedAs, base.start).replace(desk.draft);
          location.hash = name;
        }
      });
      notice.append(
        "This text came from a link. Your own text and progress are untouched. ",
        html("div", { class: "row" }, keep, html("a", { href: `#${name}` }, "Open mine")),
      );
      return base.panel?.(desk, open) ?? html("div");
    },
  };
}

function isBadge(part: Node | string): boolean {
  return part instanceof Element && part.matches(".badge");
}

/** The page opens at the reader's own kernel, which is not where a beginner should go on. */
async function firstPage(): Promise<Subject> {
  const own = ownSubject(ownName);
  const index = await loadIndex().catch(() => []);
  const first = index.find(({ kind }) => kind === "exercise");
  const link = first && html("a", { href: `#${first.name}` }, "Start with the first exercise →");
  return link ? { ...own, place: [...own.place, " · New to OpenCL? ", link] } : own;
}

export function subjectAt(hash: string, signal: AbortSignal): Promise<Subject> {
  let address = hash.replace(/^#/, "");
  try {
    address = decodeURIComponent(address);
  } catch {
    // A stray % stays, and the message quotes it.
  }
  if (address === "" || address === ownName) {
    return firstPage();
  }
  return address.startsWith("share/") ? shared(address, signal) : named(address, signal);
}
