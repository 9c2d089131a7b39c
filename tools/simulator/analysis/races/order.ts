// Which earlier accesses are ordered before the one that is being made.
import type { Child, Fences, Id, Use } from "../../engine/events";
import type { Range } from "../../engine/range";
import { Family, type Sees } from "./family";
import { type Ordering, Releases } from "./handovers";

/** When some work-items last passed a barrier together: one with each fence, and any at all. */
class Meetings {
  local = 0;
  global = 0;
  any = 0;

  pass({ local, global }: Fences, time: number): void {
    this.local = local ? time : this.local;
    this.global = global ? time : this.global;
    this.any = time;
  }
}

export class Order {
  readonly family: Family;
  /** Moves on at each barrier, and at all else that can order accesses. */
  time = 1;
  /** Who makes the access. */
  stamp = 0;
  private subGroupStart = 0;
  private isLocal = false;
  /** The accesses of the group before this time are ordered, in the memory that is being used. */
  private fence = 0;
  private groupStart = 0;
  private groupEnd = 0;
  private readonly meetings = new Meetings();
  /** By stamp: for those that have passed a sub-group's barrier, and those that have acquired. */
  private readonly subGroups = new Map<number, Meetings>();
  private readonly acquired = new Map<number, number>();
  /** The last time that any of the group acquired, and the last before its last barrier. */
  private lastAcquired = 0;
  private groupAcquired = 0;
  private readonly releases = new Releases();
  private readonly enqueued = new Map<number, Sees>();

  constructor(
    range: Range,
    private readonly subGroupSize: number,
  ) {
    this.family = new Family(range);
  }

  beginGroup(group: Id): void {
    const { running } = this.family;
    this.groupStart = running.firstStampOf(group);
    this.groupEnd = this.groupStart + running.stampsInGroup;
    this.subGroups.clear();
    this.acquired.clear();
    this.lastAcquired = this.groupAcquired = 0;
  }

  passBarrier(fences: Fences): void {
    this.meetings.pass(fences, ++this.time);
    this.groupAcquired = this.lastAcquired;
  }

  passSubGroupBarrier(first: number, end: number, fences: Fences): void {
    const meetings = this.subGroups.get(this.groupStart + first) ?? new Meetings();
    meetings.pass(fences, ++this.time);
    for (let stamp = this.groupStart + first; stamp < this.groupStart + end; stamp++) {
      this.subGroups.set(stamp, meetings);
      this.acquired.set(stamp, this.lastAcquired);
    }
  }

  /** After an atomic of the work-item that acts. */
  handOver({ acquires, releases }: Ordering): void {
    if (releases) {
      this.releases.add(this.stamp, this.groupStart, ++this.time, this.meetings.any);
    }
    if (acquires) {
      this.lastAcquired = ++this.time;
      this.acquired.set(this.stamp, this.time);
    }
  }

  /**
   * A child that waits for nothing may miss even what its enqueuer has stored: OpenCL promises
   * that only for fine-grained shared virtual memory. But it cannot change what was read before.
   */
  enqueue({ id, enqueuer, waitsFor }: Child): void {
    const { groupStart, groupEnd } = this;
    const [own, fence, now] = [groupStart + enqueuer.index, this.meetings.any, ++this.time];
    this.enqueued.set(id, (stamp, time, use) => {
      const wasRead = use === "load" && time < (stamp === own ? now : fence);
      const isInGroup = groupStart <= stamp && stamp < groupEnd;
      return waitsFor === "kernel" || (isInGroup && (waitsFor === "group" || wasRead));
    });
  }

  beginChild(child: Child): void {
    this.family.begin(child, this.enqueued.get(child.id) as Sees);
    this.enqueued.delete(child.id);
  }

  /** The work-item with this index acts next; with null, the group as a whole. */
  act(index: number | null, isLocal: boolean): void {
    this.stamp = index === null ? this.groupEnd - 1 : this.groupStart + index;
    this.subGroupStart = this.stamp - ((index ?? 0) % this.subGroupSize);
    this.isLocal = isLocal;
    this.fence = isLocal ? this.meetings.local : this.meetings.global;
  }

  /** True if what `stamp` did at `time` is ordered before the access. Stamp 0 is nobody. */
  follows(stamp: number, time: number, use: Use): boolean {
    if (stamp < this.groupStart || stamp >= this.groupEnd) {
      // Each group has its own local memory.
      return stamp === 0 || this.isLocal || this.followsOtherGroup(stamp, time, use);
    }
    if (time < this.fence || stamp === this.stamp) {
      return true;
    }
    return (this.subGroups.size > 0 || this.lastAcquired > 0) && this.followsInGroup(stamp, time);
  }

  /** True for a work-item in the sub-group of the one that acts. */
  isNear(stamp: number): boolean {
    return stamp >= this.subGroupStart && stamp < this.subGroupStart + this.subGroupSize;
  }

  /** True if both work-items have passed some barrier since. */
  hasBarrierSince(stamp: number, time: number): boolean {
    const last = Math.max(this.meetings.any, this.meetingsWith(stamp)?.any ?? 0);
    return this.groupStart <= stamp && stamp < this.groupEnd && time < last;
  }

  private meetingsWith(stamp: number): Meetings | undefined {
    const meetings = this.subGroups.get(stamp);
    return meetings === this.subGroups.get(this.stamp) ? meetings : undefined;
  }

  private followsInGroup(stamp: number, time: number): boolean {
    const fence = this.meetingsWith(stamp)?.[this.isLocal ? "local" : "global"] ?? 0;
    return time < fence || this.wasHandedOver(stamp, time);
  }

  private followsOtherGroup(stamp: number, time: number, use: Use): boolean {
    const { family } = this;
    const wasBeforeStart = stamp < family.running.start && family.precedes(stamp, time, use);
    return wasBeforeStart || this.wasHandedOver(stamp, time);
  }

  private wasHandedOver(stamp: number, time: number): boolean {
    if (time >= this.lastAcquired) {
      return false;
    }
    const { start, stampsInGroup } = this.family.memberOf(stamp);
    const group = stamp - ((stamp - start) % stampsInGroup);
    const acquired = Math.max(this.acquired.get(this.stamp) ?? 0, this.groupAcquired);
    return time < acquired && this.releases.covers(stamp, group, time);
  }
}
