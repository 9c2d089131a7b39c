// Looks for numbers that the edge of a scrolling frame cuts.
import type { Page } from "puppeteer-core";

/** Narrows and scrolls the frames, and gives each number of which only a part can be seen. */
export function cutNumbers(page: Page, selector: string): Promise<string[]> {
  return page.$$eval(selector, async (frames) => {
    const cut: string[] = [];
    let scrolled = 0;
    for (const left of [0, 4, 8, 12, 27]) {
      for (const frame of frames) {
        (frame as HTMLElement).style.maxWidth = "150px";
        frame.scrollLeft = left;
      }
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      for (const frame of frames) {
        scrolled += frame.scrollLeft;
        const edge = frame.getBoundingClientRect().left + frame.clientLeft + frame.clientWidth;
        const texts = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
        for (let text = texts.nextNode(); text?.parentElement; text = texts.nextNode()) {
          const { visibility, webkitTextFillColor: ink } = getComputedStyle(text.parentElement);
          const hasInk = text.parentElement instanceof SVGElement || ink !== "rgba(0, 0, 0, 0)";
          const isShown = visibility === "visible" && hasInk;
          for (const { 0: digits, index } of text.textContent?.matchAll(/\b\d+/g) ?? []) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + digits.length);
            const box = range.getBoundingClientRect();
            const isCut = box.left < edge - 1 && box.right > edge + 1;
            cut.push(...(isCut && isShown ? [digits] : []));
          }
        }
      }
    }
    return scrolled > 0 ? cut : ["nothing scrolls"];
  });
}
