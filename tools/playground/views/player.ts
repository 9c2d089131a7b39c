// Plays frames while they are being computed, and keeps them for a slider to go through.
import { button, html } from "../../inspect/viewer/dom";
import { row } from "../../inspect/views/controls";
import type { Drawing, Frame } from "../projects/frames";

export interface Film {
  milliseconds: number;
  /** Undefined after the last frame. */
  next(): Promise<Frame | undefined>;
  /** Is told what `next` has thrown. The frames up to there can still be played. */
  failed(error: unknown): void;
}

function figureOf({ title, width, height, rgba }: Drawing): HTMLElement {
  const canvas = html("canvas", { width, height, role: "img", "aria-label": title });
  canvas.getContext("2d")?.putImageData(new ImageData(rgba, width), 0, 0);
  const figure = html("figure", {}, html("figcaption", {}, title), canvas);
  // All drawings of a frame should be in view at once, on a laptop's screen.
  figure.style.maxWidth = `${Math.min(460, (250 * width) / height)}px`;
  figure.style.flexBasis = width > height ? "100%" : "40%";
  return figure;
}

export class Player {
  readonly element = html("div", { class: "player" });
  private readonly frames: Frame[] = [];
  private readonly toggle = button("", () => {
    this.setPlaying(!this.isPlaying);
  });
  private readonly slider = html("input", { type: "range", max: 0, "aria-label": "Frame" });
  private readonly caption = html("p", { class: "caption" });
  private readonly stage = html("div", { class: "drawings" });
  private index = -1;
  private isPlaying = false;
  private isLooping = false;
  private isComplete = false;

  /** It works until `signal` is given. */
  constructor(
    private readonly film: Film,
    private readonly signal: AbortSignal,
  ) {
    this.slider.addEventListener("input", () => {
      this.show(this.slider.valueAsNumber);
      this.setPlaying(false);
    });
    this.element.append(row(this.toggle, this.slider), this.caption, this.stage);
    this.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  private get isAtEnd(): boolean {
    return this.isComplete && this.index === this.frames.length - 1;
  }

  private setPlaying(isPlaying: boolean): void {
    if (isPlaying && this.isAtEnd) {
      this.show(0);
    }
    this.isPlaying = isPlaying;
    this.toggle.textContent = isPlaying ? "Pause" : this.isAtEnd ? "Play again" : "Play";
    // A screen reader would not keep up with the captions of a film that plays.
    this.caption.ariaLive = isPlaying ? "off" : "polite";
    if (!this.isLooping) {
      void this.loop();
    }
  }

  /** The next frame is computed while the present one is in view. */
  private async loop(): Promise<void> {
    this.isLooping = true;
    const isWanted = () => !this.signal.aborted && (this.isPlaying || this.index < 0);
    while (isWanted()) {
      const time = this.index < 0 ? 0 : this.film.milliseconds;
      await Promise.all([this.compute(), new Promise((done) => setTimeout(done, time))]);
      if (isWanted()) {
        this.show(this.index + 1);
      }
      // Behind another tab of the page, nobody would see it.
      if (this.isAtEnd || !this.element.checkVisibility()) {
        this.setPlaying(false);
        break;
      }
    }
    this.isLooping = false;
  }

  private async compute(): Promise<void> {
    if (this.isComplete || this.index + 1 < this.frames.length) {
      return;
    }
    const frame = await this.film.next().catch((error: unknown) => {
      this.film.failed(error);
    });
    this.frames.push(...(frame ? [frame] : []));
    this.isComplete = !frame;
    this.slider.max = String(this.frames.length - 1);
  }

  private show(index: number): void {
    const frame = this.frames[index];
    if (frame) {
      this.index = this.slider.valueAsNumber = index;
      this.slider.ariaValueText = this.caption.textContent = frame.caption;
      this.stage.replaceChildren(...frame.drawings.map(figureOf));
    }
  }
}
