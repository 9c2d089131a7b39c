// What the page of `--html` holds, and the text that carries it there.
import type { SourceFile } from "../../simulator/base/source";
import type { Trace } from "../../simulator/report/format";
import type { Replay } from "../../simulator/report/replay";

/** What the Steps view needs of one kernel. */
export interface Steps {
  /** The program's lines, under the reader's own names. */
  files: SourceFile[];
  isFaulty: boolean;
  isChild: boolean;
  replay?: Replay;
}

export interface Contents {
  trace: Trace;
  /** One for each of the trace's kernels. */
  steps: Steps[];
}

/** Its bytes in base64, or its length and the one value that all its bytes have. */
type Block = string | [length: number, value: number];
type View = [block: number, start: number, length: number];

function blockOf(bytes: Buffer): Block {
  const [first = 0] = bytes;
  return bytes.every((byte) => byte === first) ? [bytes.length, first] : bytes.toString("base64");
}

/** For Node. Arrays that share their bytes, as sub-buffers do, still share them when unpacked. */
export function pack(contents: Contents): string {
  const blocks = new Map<ArrayBufferLike, number>();
  const json = JSON.stringify(contents, (_, value: unknown) => {
    if (!(value instanceof Uint8Array)) {
      return value;
    }
    const block = blocks.get(value.buffer) ?? blocks.size;
    blocks.set(value.buffer, block);
    return { view: [block, value.byteOffset, value.length] satisfies View };
  });
  return JSON.stringify([json, ...[...blocks.keys()].map((each) => blockOf(Buffer.from(each)))]);
}

function bytesOf(block: Block): Uint8Array {
  if (typeof block !== "string") {
    return new Uint8Array(block[0]).fill(block[1]);
  }
  const text = atob(block);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

export function unpack(text: string): Contents {
  const [json, ...packed] = JSON.parse(text) as [string, ...Block[]];
  const blocks = packed.map(bytesOf);
  return JSON.parse(json, (_, value: unknown) => {
    if (typeof value !== "object" || value === null || !("view" in value)) {
      return value;
    }
    const [block, start, length] = value.view as View;
    return blocks[block]?.subarray(start, start + length);
  }) as Contents;
}
