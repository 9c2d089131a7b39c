// A launch as driver/launch.cpp sends it, and the reply that it gets.
import type { Inspection } from "../analysis/inspect";
import type { Argument, Device, Launch } from "../engine/launch";
import { chooseGroup } from "../engine/range";
import type { Field } from "./wire";

/** One of the launch's buffers. Sub-buffers that overlap are views of one block. */
interface View {
  block: number;
  start: number;
  size: number;
  forbidden: Device["forbidden"][number];
}

interface Sent extends Pick<Launch, "global" | "offset" | "deviceQueue"> {
  /** Empty if the program leaves the choice to the driver. */
  group: number[];
  arguments: (Exclude<Argument, { kind: "value" }> | { kind: "value"; bytes: number[] })[];
  views: View[];
}

function packed(edges: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(edges).buffer);
}

/** 1 for each byte within the runs, which come as starts and ends. */
function marksOf(runs: Buffer, size: number): Uint8Array {
  const marks = new Uint8Array(size);
  for (let at = 0; at < runs.length; at += 8) {
    marks.fill(1, runs.readUInt32LE(at), runs.readUInt32LE(at + 4));
  }
  return marks;
}

function runsOf(marks: Uint8Array): Uint8Array {
  const searched = Buffer.from(marks.buffer);
  const edges: number[] = [];
  for (let start = searched.indexOf(1); start >= 0; start = searched.indexOf(1, edges.at(-1))) {
    const end = searched.indexOf(0, start);
    edges.push(start, end < 0 ? marks.length : end);
  }
  return packed(edges);
}

export class LaunchRequest {
  readonly launch: Launch;
  readonly memory: Pick<Device, "set" | "forbidden">;
  private readonly blocks: Uint8Array[] = [];
  private readonly marks: Uint8Array[] = [];

  /** Each block comes as its bytes, and then the runs of those that are set. */
  constructor([kernel, json, ...blocks]: Buffer[]) {
    for (let at = 0; at < blocks.length; at += 2) {
      const [bytes, runs] = blocks.slice(at) as [Buffer, Buffer];
      this.blocks.push(new Uint8Array(bytes.buffer));
      this.marks.push(marksOf(runs, bytes.length));
    }
    const { views, ...sent } = JSON.parse(String(json)) as Sent;
    const viewsOf = (arrays: Uint8Array[]) =>
      views.map(({ block, start, size }) =>
        (arrays[block] as Uint8Array).subarray(start, start + size),
      );
    this.launch = {
      ...sent,
      kernel: String(kernel),
      group: sent.group.length > 0 ? sent.group : chooseGroup(sent.global),
      arguments: sent.arguments.map((given) =>
        given.kind === "value" ? { ...given, bytes: Uint8Array.from(given.bytes) } : given,
      ),
      buffers: viewsOf(this.blocks),
    };
    this.memory = { set: viewsOf(this.marks), forbidden: views.map((view) => view.forbidden) };
  }

  reply({ outcome, uses }: Inspection): Field[] {
    return [
      outcome.printed,
      ...this.blocks.flatMap((bytes, at) => [bytes, runsOf(this.marks[at] as Uint8Array)]),
      ...uses.flatMap(({ read, written }) => [packed(read), packed(written)]),
    ];
  }
}
