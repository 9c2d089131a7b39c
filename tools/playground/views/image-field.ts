// The control that loads a picture of the reader's own into a buffer. The browser decodes the file.
import { button, html } from "../../inspect/viewer/dom";
import { type Entry, refill } from "../own/form";
import { type Image, longestSide, sidesOfImage, textOfImage } from "../own/image";

const mostBytes = 32 * 2 ** 20;
const mostPixels = 100e6;

/** Its message is for the reader. */
class Unusable extends Error {}

/** An image element knows a picture's size before it takes memory for the pixels. */
async function opened(file: File): Promise<HTMLImageElement> {
  if (file.size > mostBytes) {
    throw new Unusable(`It is larger than the limit of ${mostBytes / 2 ** 20} MiB.`);
  }
  const image = html("img", { src: URL.createObjectURL(file) });
  await new Promise((done) => {
    image.addEventListener("load", done);
    image.addEventListener("error", done);
  });
  URL.revokeObjectURL(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height === 0) {
    throw new Unusable("This browser cannot read it as a picture. Choose a PNG or a JPEG file.");
  }
  if (width * height > mostPixels) {
    const limit = `${mostPixels / 1e6} million`;
    throw new Unusable(`It has ${width} by ${height} pixels, and the limit is ${limit}.`);
  }
  return image;
}

/** What is transparent becomes white. */
function shrunk(image: HTMLImageElement): Image {
  const sides = [image.naturalWidth, image.naturalHeight];
  const scale = Math.min(1, longestSide / Math.max(...sides));
  const [width = 1, height = 1] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const context = html("canvas", { width, height }).getContext("2d");
  if (!context) {
    throw new Unusable("This browser does not let the page draw it.");
  }
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  return { width, height, rgb: Uint8Array.from(data.filter((_, i) => i % 4 < 3)) };
}

function describe(sides: number[] | undefined): string {
  return sides
    ? `Your picture, at ${sides.join(" by ")} pixels. It is saved in this browser with the ` +
        "kernel. A link holds the test picture instead."
    : `This is the test picture. Your own is shrunk to at most ${longestSide} pixels a side.`;
}

/** It edits `entry` in place. A file that cannot be used changes nothing. */
export function imageField(entry: Entry, edited: () => void) {
  const input = html("input", { type: "file", accept: "image/*", name: `File for ${entry.name}` });
  const state = html("p", { class: "note" });
  const problem = html("p", { class: "problem", role: "alert", hidden: "" });
  const take = (text: string) => {
    refill(entry, "picture");
    entry.text = text;
    problem.hidden = true;
    edited();
  };
  const choose = button("Load your own picture…", input.click.bind(input));
  const remove = button("Use the test picture", () => {
    take("");
    choose.focus();
  });

  async function load(file: File) {
    try {
      const image = shrunk(await opened(file));
      // Meanwhile the reader may have opened another kernel, or another form may have come.
      if (input.isConnected) {
        take(textOfImage(image));
      }
    } catch (error) {
      const why = error instanceof Unusable ? error.message : "This browser cannot draw it.";
      problem.textContent = `“${file.name}” was not loaded. ${why}`;
      problem.hidden = false;
    }
    input.value = "";
  }
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) {
      void load(file);
    }
  });

  const element = html("div", { class: "image" }, input, choose, remove, state, problem);
  function show(isPicture: boolean): void {
    const sides = entry.fill === "picture" ? sidesOfImage(entry.text) : undefined;
    element.hidden = !isPicture;
    remove.hidden = !sides;
    state.textContent = describe(sides);
  }
  return { element, show };
}
