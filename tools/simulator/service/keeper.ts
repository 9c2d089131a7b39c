// Keeps one launch of each kernel: the first faulty one, or else the first of the largest.
import { product } from "../engine/range";
import { mostKept, type Replay, type Start } from "../report/replay";
import type { Program } from "./program";
import type { LaunchRequest } from "./request";

/** Sub-buffers are views of one block, which counts once. */
function bytesOf({ launch, memory }: Start): number {
  const arrays = [...launch.buffers, ...(memory?.globals ?? []).map(([, bytes]) => bytes)];
  const blocks = new Set(arrays.map(({ buffer }) => buffer));
  return [...blocks].reduce((sum, block) => sum + block.byteLength, 0);
}

export class Keeper {
  private readonly replays = new Map<string, Replay>();
  private bytes = 0;

  of({ key }: Program, kernel: string): Replay | undefined {
    return this.replays.get(`${key} ${kernel}`);
  }

  /** Nobody knows yet whether the launch is faulty, so it is copied unless it cannot be kept. */
  copy(program: Program, { launch, memory }: LaunchRequest): Start | undefined {
    const { units, globals } = program;
    const start = { launch, memory: { ...memory, globals: [...globals] } };
    const [kept, bytes] = [this.of(program, launch.kernel), bytesOf({ ...start, units })];
    const fits = bytes <= mostKept.each && this.bytesWithout(kept) + bytes <= mostKept.all;
    return fits && !kept?.isFaulty ? { ...structuredClone(start), units } : undefined;
  }

  offer(program: Program, replay: Replay): void {
    const { kernel, global } = replay.launch;
    const kept = this.of(program, kernel);
    if (!kept || replay.isFaulty || product(global) > product(kept.launch.global)) {
      this.bytes = this.bytesWithout(kept) + bytesOf(replay);
      this.replays.set(`${program.key} ${kernel}`, replay);
    }
  }

  private bytesWithout(kept: Replay | undefined): number {
    return this.bytes - (kept ? bytesOf(kept) : 0);
  }
}
