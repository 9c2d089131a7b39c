// A list in front of the page. Close, Escape, a link and a click outside it each take it away.
import { button, html } from "../../inspect/viewer/dom";

/** `top` stands beside the Close button. */
export function openDialog(id: string, label: string, top: Node[], ...rest: Node[]) {
  const close = () => {
    dialog.close();
  };
  const dialog: HTMLDialogElement = html(
    "dialog",
    { id, "aria-label": label },
    html("div", { class: "row" }, ...top, button("Close", close)),
    ...rest,
  );
  dialog.addEventListener("close", dialog.remove.bind(dialog));
  dialog.addEventListener("click", ({ target, offsetX: x, offsetY: y }) => {
    const isOutside = x < 0 || y < 0 || x > dialog.clientWidth || y > dialog.clientHeight;
    if (target === dialog ? isOutside : (target as Element).closest("a")) {
      close();
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
