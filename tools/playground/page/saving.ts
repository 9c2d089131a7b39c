// The ways in which a text leaves the page: as a file, as a link, and into storage.
import { button, html } from "../../inspect/viewer/dom";
import type { SourceFile } from "../../simulator/base/source";
import type { Desk } from "./desk";
import { type Shared, linkTo } from "./share";
import type { Hindrance } from "./store";
import { messageOf } from "./trouble";

export function download(file: SourceFile | undefined): void {
  if (file) {
    // With a type of text, some browsers add ".txt" to the name.
    const href = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
    html("a", { href, download: file.path.replace(/.*\//, "") }).click();
    setTimeout(URL.revokeObjectURL.bind(URL), 60_000, href);
  }
}

async function copied(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * `hasImage` says that the form shows a picture of the reader's own, which no link holds. The
 * reader may go on while the link is made: an edit cancels it, and their focus is left alone.
 */
export async function share(
  shared: Shared,
  hasImage: boolean,
  say: (...words: (Node | string)[]) => void,
) {
  const focused = document.activeElement;
  const words = html("span", {}, "Making the link…");
  say(words);
  try {
    const link = new URL(`#${await linkTo(shared)}`, location.href).href;
    if (!words.isConnected) {
      return;
    }
    const field = html("input", { readonly: "", value: link, "aria-label": "The link" });
    words.textContent = "Copy this link. ";
    const launch = shared.draft.setup ? " and the launch that the form shows" : "";
    const reach =
      location.protocol === "file:"
        ? "It points into this computer's book; the part from # works after any other's address."
        : "Nothing is uploaded.";
    const image = hasImage ? "It does not hold your picture, and uses the test picture. " : "";
    say(words, `It holds your text${launch}. `, image, reach, field);
    if (document.activeElement === focused) {
      field.focus();
      field.select();
    }
    if (await copied(link)) {
      words.textContent = "The link is copied. ";
    }
  } catch (error) {
    say(messageOf(error));
  }
}

const reasons: Record<Hindrance, string> = {
  blocked: "This browser does not let the page store anything.",
  full: "This browser's storage for the book is full. Delete a kernel, or a text in History.",
  later: "A later release of the playground saved your work on this, and it is left as it is.",
  damaged: "What was saved for this cannot be read, and it is left as it is.",
};

/** Empty while all is well. */
export function storageNotice(desk: Desk): HTMLElement {
  const notice = html("div", { id: "unsaved", class: "notice warning", role: "alert" });
  let shown: Hindrance | undefined;
  const setAside = button("Set it aside, and save again", () => {
    desk.store.setAside(desk.name);
    update();
  });
  function update() {
    const why = desk.store.hindrance(desk.name);
    if (why !== shown) {
      shown = why;
      const words = why && `Your changes are not saved. ${reasons[why]} Download keeps a copy. `;
      notice.replaceChildren(...(words ? [words, why === "damaged" ? setAside : ""] : []));
    }
  }
  desk.listen(update);
  update();
  return notice;
}
