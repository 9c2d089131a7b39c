// A tap enlarges a figure where it stands, and another puts it back. Opened alone, a picture would
// be laid out for a desktop, and so be smaller on a phone.

function toggle(button: HTMLElement, image: HTMLImageElement, frame: HTMLElement, x: number): void {
  const before = image.getBoundingClientRect();
  const enlarge = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", String(enlarge));
  image.style.width = enlarge ? `${Math.max(image.naturalWidth, frame.clientWidth)}px` : "";
  // The part that was tapped stays under the finger.
  frame.scrollLeft = Math.max(0, x - before.left) * (image.width / before.width - 1);
}

for (const frame of document.querySelectorAll<HTMLElement>("article .figure")) {
  for (const image of frame.querySelectorAll("img")) {
    const button = document.createElement("button");
    button.setAttribute("aria-pressed", "false");
    button.title = "Enlarge";
    image.replaceWith(button);
    button.append(image);
    button.addEventListener("click", (event) => {
      toggle(button, image, frame, event.clientX);
    });
  }
}

export {};
