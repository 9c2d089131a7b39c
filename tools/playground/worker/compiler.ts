// The worker that holds Clang.
import { type Compile, compilerOf } from "../../simulator/compiler/compile";
import { serve } from "./serve";

interface Piece {
  file: string;
  base64: string;
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

function unpacked(pieces: Piece[]): Response {
  const packed = new ReadableStream<BufferSource>({
    start(stream) {
      for (const piece of pieces) {
        stream.enqueue(bytesOf(piece.base64));
      }
      stream.close();
    },
  });
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": "application/wasm" },
  });
}

let compile: Compile | undefined;

const service = {
  async start(pieces: Piece[]): Promise<void> {
    // The package fetches its files, and keeps the `fetch` that it finds when it is imported.
    globalThis.fetch = (address) => {
      const file = (address as URL).pathname.split("/").pop();
      return Promise.resolve(unpacked(pieces.filter((piece) => piece.file === file)));
    };
    const { runLLVM } = await import("@yowasp/clang");
    await runLLVM(undefined, {}, { fetchProgress: () => undefined });
    pieces.length = 0;
    compile = compilerOf(runLLVM);
  },

  compile({ source, options }: { source: string; options: string[] }) {
    if (!compile) {
      throw new Error("Clang has not been started");
    }
    return compile(source, options);
  },
};

export type CompilerService = typeof service;
serve(service);
