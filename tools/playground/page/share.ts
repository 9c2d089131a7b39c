// A draft in a link: `#share/2/` and then its JSON, gzipped, in URL-safe base64.
import * as z from "zod/mini";
import { draftSchema, fromVersion1 } from "./draft";
import { Trouble } from "./trouble";

const version = "2";
export const longestLink = 32_000;
export const largestShared = 256 * 1024;

const sharedSchema = z.object({
  /** Of the exercise or the example, or "own". */
  name: z.string().check(z.maxLength(200)),
  draft: draftSchema,
});

export type Shared = z.infer<typeof sharedSchema>;

/** Stops at the limit, since a short link can unpack to many megabytes. */
async function through(
  filter: CompressionStream | DecompressionStream,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough<Uint8Array>(filter).getReader();
  const whole = new Uint8Array(largestShared);
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if (size + part.value.length > whole.length) {
      await reader.cancel();
      throw new Trouble(`This link holds more than the limit of ${largestShared / 1024} KiB.`);
    }
    whole.set(part.value, size);
    size += part.value.length;
  }
  return whole.subarray(0, size);
}

/** What follows the `#`. */
export async function linkTo(shared: Shared): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(shared));
  if (json.length <= largestShared / 2) {
    const packed = await through(new CompressionStream("gzip"), json);
    const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
    const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    if (safe.length <= longestLink) {
      return `share/${version}/${safe}`;
    }
  }
  throw new Trouble("This text is too long for a link. Download it, and send the file.");
}

export async function sharedIn(link: string): Promise<Shared> {
  const [, itsVersion = "", safe = ""] = link.split("/");
  if (Number(itsVersion) > Number(version)) {
    throw new Trouble("This link was made by a later release of the playground. Open it there.");
  }
  if (safe.length > longestLink) {
    throw new Trouble(`This link is past the limit of ${longestLink} characters.`);
  }
  try {
    z.enum(["1", version]).parse(itsVersion);
    const packed = atob(safe.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
    const json = new TextDecoder().decode(await through(new DecompressionStream("gzip"), bytes));
    const { name, draft } = sharedSchema.parse(JSON.parse(json));
    return { name, draft: itsVersion === "1" ? fromVersion1(draft) : draft };
  } catch (error) {
    throw error instanceof Trouble
      ? error
      : new Trouble("This link is damaged. Perhaps its end was cut off when it was sent.");
  }
}

/** The name under which edits to a shared text are saved. Gzip ends with a checksum and a size. */
export function nameOfLink(link: string): string {
  return `share/${link.slice(-16)}`;
}
