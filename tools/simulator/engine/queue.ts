// The device queue: the children that wait to run, and the events between them.
//
// A child's own children run before its next sibling, so few commands wait at any time.
import type { Child } from "./events";
import { maxDeviceEvents } from "./limits";

/** A child, with what it needs to run. */
export interface Job {
  child: Child;
  /** Of its `enqueue_kernel`. */
  line: number;
  /** The number of its enqueuer, among all the work-items of the parent. */
  rank: number;
  /** A child of the host's launch has 1. */
  depth: number;
  /** A copy of the block, with what it captured. */
  block: { bytes: Uint8Array; set: Uint8Array };
  localSizes: number[];
}

export interface DeviceEvent {
  state: "open" | "complete" | "failed";
  references: number;
  waiters: Command[];
  /** The launches whose stores come before it. */
  after: number[];
  /** It is a user event, or a marker that waits for one. */
  hangsOnUser: boolean;
}

interface Command {
  /** Null for a marker. */
  job: Job | null;
  awaited: DeviceEvent[];
  event: DeviceEvent | null;
  /** Its open events, and its parent while that runs. */
  blockers: number;
  /** It, and those of its descendants that it is the holder of. */
  unfinished: number;
  /** The nearest ancestor whose event waits for it. */
  holder: Command | null;
}

/** The usual queue of 256 KiB then holds 2,048 small commands, as an NVIDIA GPU's does. */
function bytesOf(job: Job | null): number {
  return 64 + Math.max(64, job?.block.bytes.length ?? 0);
}

export function launchesBefore(events: DeviceEvent[]): number[] {
  return [...new Set(events.flatMap(({ after }) => after))];
}

export class DeviceQueue {
  /** How many children it has taken. */
  children = 0;
  /** Grows with all that a kernel does to it. */
  changes = 0;
  /** By their handles, until they are released. */
  readonly events = new Map<number, DeviceEvent>();
  private handles = 0;
  private used = 0;
  private current: Command | null = null;
  /** By the launch that is running. */
  private readonly enqueued: Command[] = [];
  private readonly ready: Command[] = [];
  private readonly waiting = new Set<Command>();

  constructor(
    readonly size: number,
    private readonly reversed: boolean,
  ) {}

  /** Null while the host's own launch runs. */
  get running(): Job | null {
    return this.current?.job ?? null;
  }

  /** A child that has not run. At the end, only a user event can have held it back. */
  get stuck(): Job | null {
    return [...this.waiting].find(({ job }) => job)?.job ?? null;
  }

  /** Gives its handle, or 0 if there are too many. */
  newEvent(after: number[], hangsOnUser: boolean): number {
    if (this.events.size >= maxDeviceEvents) {
      return 0;
    }
    const event: DeviceEvent = { state: "open", references: 1, waiters: [], after, hangsOnUser };
    this.changes += 1;
    this.events.set(++this.handles, event);
    return this.handles;
  }

  /** Gives the handle of the command's event, 0 if none is wanted, or null if it is refused. */
  add(job: Job | null, awaited: DeviceEvent[], wantsEvent: boolean): number | null {
    const isFull = wantsEvent && this.events.size >= maxDeviceEvents;
    if (isFull || this.used + bytesOf(job) > this.size) {
      return null;
    }
    const after = job ? [job.child.id] : launchesBefore(awaited);
    const hangsOnUser = !job && awaited.some((it) => it.hangsOnUser);
    const handle = wantsEvent ? this.newEvent(after, hangsOnUser) : 0;
    const event = this.events.get(handle) ?? null;
    const command = { job, awaited, event, blockers: 1, unfinished: 1, holder: this.holder() };
    for (const { waiters } of awaited.filter(({ state }) => state === "open")) {
      waiters.push(command);
      command.blockers += 1;
    }
    if (command.holder) {
      command.holder.unfinished += 1;
    }
    this.used += bytesOf(job);
    this.changes += 1;
    this.children += job ? 1 : 0;
    this.enqueued.push(command);
    this.waiting.add(command);
    return handle;
  }

  /** Retains or releases an event, and gives how many references are left. */
  count(handle: number, change: 1 | -1): number {
    const event = this.events.get(handle);
    this.changes += 1;
    if (event && (event.references += change) === 0) {
      this.events.delete(handle);
    }
    return event?.references ?? 0;
  }

  /** A status below 0 is an error, and the commands that wait for the event then never run. */
  setByUser(handle: number, status: number): number {
    const event = this.events.get(handle);
    if (event?.state === "open" && event.hangsOnUser && status <= 0) {
      event.after = this.running ? [this.running.child.id] : [];
      this.settle(event, status === 0 ? "complete" : "failed");
    }
    return status;
  }

  /** Ends the launch that is running, and gives the child to run next. */
  next(): Job | null {
    // A reversed launch has enqueued from its last work-item, which must not undo the reversal.
    const rankOf = ({ job }: Command) => job?.rank ?? -1;
    this.unblock(this.enqueued.splice(0).sort((a, b) => rankOf(a) - rankOf(b)));
    this.finish(this.current, "complete");
    while ((this.current = this.ready.pop() ?? null)) {
      const { job, awaited, event } = this.current;
      this.waiting.delete(this.current);
      this.used -= bytesOf(job);
      const hasFailed = awaited.some(({ state }) => state === "failed");
      // Only now is it known who set a user event.
      const after = launchesBefore(awaited).filter((id) => id !== job?.child.parent);
      if (job && !hasFailed) {
        job.child.after.splice(0, Infinity, ...after);
        return job;
      }
      if (event) {
        event.after = after;
      }
      this.finish(this.current, hasFailed ? "failed" : "complete");
    }
    return null;
  }

  /** It skips an ancestor that nobody can wait for, so a long chain of children holds no memory. */
  private holder(): Command | null {
    const { event, holder = null } = this.current ?? {};
    return event && event.references + event.waiters.length > 0 ? this.current : holder;
  }

  private settle(event: DeviceEvent, state: "complete" | "failed"): void {
    event.state = state;
    this.unblock(event.waiters.splice(0));
  }

  private unblock(commands: Command[]): void {
    for (const command of this.reversed ? commands : commands.reverse()) {
      if (--command.blockers === 0) {
        this.ready.push(command);
      }
    }
  }

  private finish(command: Command | null, state: "complete" | "failed"): void {
    for (let ended = command; ended && --ended.unfinished === 0; ended = ended.holder) {
      if (ended.event) {
        this.settle(ended.event, state);
      }
    }
  }
}
