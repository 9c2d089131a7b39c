// Runs a chapter under the layer in ../recorder, and reads the launches that it wrote down.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Argument, Launch } from "../../simulator/engine/launch";
import { cached } from "./cache";
import { built, inScratch, outputOf, Unavailable } from "./checkout";

export interface Command {
  chapter: string;
  options: string;
  largestGroup: number;
  /** A kernel that is only written down, since a real device cannot run it safely. */
  unrun?: string;
}

export interface Recorded {
  source: string;
  options: string[];
  launch: Launch;
  after: Uint8Array[];
}

/** What recorder.cpp puts in launch.json. */
interface Written {
  kernel: string;
  global: number[];
  group: number[] | null;
  offset: number[] | null;
  buffers: number;
  arguments: (Exclude<Argument, { kind: "value" }> | { kind: "value"; bytes: number[] })[];
}

/** Every launch that the command makes, in order. */
export function record(command: Command): Promise<Recorded[]> {
  const program = built(`bin/${command.chapter}`);
  const layer = built("tools/playground/recorder/libplayground_recorder.so");
  const inputs = [program, layer, fileURLToPath(import.meta.url)];
  return cached(JSON.stringify(command), inputs, () =>
    inScratch(async (scratch) => {
      const folder = join(scratch, "launches");
      await outputOf([program, ...command.options.split(" ")], scratch, {
        OPENCL_LAYERS: layer,
        RECORDER_DIR: folder,
        RECORDER_GROUP: String(command.largestGroup),
        RECORDER_UNRUN: command.unrun ?? "",
      });
      if (!existsSync(folder)) {
        throw new Unavailable("This system's OpenCL loader has no layers, as ocl-icd 2.3 has.");
      }
      return readdirSync(folder).map((_, i) => readLaunch(join(folder, String(i)), command));
    }),
  );
}

function readLaunch(folder: string, command: Command): Recorded {
  const text = (name: string) => readFileSync(join(folder, name), "utf8");
  const written = JSON.parse(text("launch.json")) as Written;
  const buffers = (ending: string) =>
    Array.from(
      { length: written.buffers },
      (_, i) => new Uint8Array(readFileSync(join(folder, `${i}.${ending}`))),
    );
  return {
    source: text("source"),
    options: text("options").split(" ").filter(Boolean),
    launch: {
      kernel: written.kernel,
      global: written.global,
      group: written.group ?? groupFor(written.global, command.largestGroup),
      ...(written.offset && { offset: written.offset }),
      arguments: written.arguments.map((each) =>
        each.kind === "value" ? { ...each, bytes: new Uint8Array(each.bytes) } : each,
      ),
      buffers: buffers("before"),
    },
    after: buffers("after"),
  };
}

/** What a driver might choose: in each dimension in turn, the largest size that divides it. */
export function groupFor(global: number[], largest: number): number[] {
  let room = largest;
  return global.map((size) => {
    let side = Math.min(size, room);
    while (size % side !== 0) {
      side -= 1;
    }
    room = Math.floor(room / side);
    return side;
  });
}
