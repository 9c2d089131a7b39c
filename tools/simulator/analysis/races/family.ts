// A launch and the children that it enqueues: who is who, and which are sure to run before which.
//
// A stamp names one work-item of one launch. They count from 1, launch by launch and group by
// group. After those of a group's work-items comes one for the group as a whole.
import type { Child, Id, Item, Use } from "../../engine/events";
import { idAt, indexOf, product, type Range, rangeOf } from "../../engine/range";

/** What a child's start is ordered after, in the launch that enqueued it. */
export type Sees = (stamp: number, time: number, use: Use) => boolean;

export class Member {
  readonly stampsInGroup: number;
  readonly end: number;

  constructor(
    readonly range: Range,
    readonly start: number,
    readonly parent: Member | null = null,
    readonly sees: Sees = () => false,
    /** The children whose events it waits for. */
    readonly after: Member[] = [],
  ) {
    this.stampsInGroup = product(range.group) + 1;
    this.end = start + product(range.groups) * this.stampsInGroup;
  }

  firstStampOf(group: Id): number {
    return this.start + indexOf(group, this.range.groups) * this.stampsInGroup;
  }

  /** A group's first work-item stands for its copies. */
  itemOf(stamp: number): Item {
    const { group: size, groups, offset } = this.range;
    const index = ((stamp - this.start) % this.stampsInGroup) % product(size);
    const group = idAt(Math.floor((stamp - this.start) / this.stampsInGroup), groups);
    const local = idAt(index, size);
    const along = (axis: 0 | 1 | 2) => offset[axis] + group[axis] * size[axis] + local[axis];
    return { index, local, group, global: [along(0), along(1), along(2)] };
  }

  /** Itself, its parent, and so on up to the host's launch. */
  lineage(): Member[] {
    const members: Member[] = [this];
    for (let member = this.parent; member !== null; member = member.parent) {
      members.push(member);
    }
    return members;
  }
}

export class Family {
  running: Member;
  /** In the order in which they ran, which is that of their stamps. */
  private readonly members: Member[];
  private readonly byId = new Map<number, Member>();
  /** For each earlier launch that the running one has met: what it sees of that. */
  private readonly views = new Map<Member, Sees[]>();
  private past: { started: Member[]; ended: Set<Member> } | null = null;

  constructor(range: Range) {
    this.running = new Member(range, 1);
    this.members = [this.running];
    this.byId.set(0, this.running);
  }

  begin(child: Child, sees: Sees): void {
    const after = child.after.flatMap((id) => this.byId.get(id) ?? []);
    const parent = this.byId.get(child.parent);
    this.running = new Member(rangeOf(child), this.running.end, parent, sees, after);
    this.members.push(this.running);
    this.byId.set(child.id, this.running);
    this.views.clear();
    this.past = null;
  }

  memberOf(stamp: number): Member {
    let [low, high] = [0, this.members.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.members[middle] as Member).end <= stamp) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return this.members[low] as Member;
  }

  /** True if a use by an earlier launch is ordered before the start of the running one. */
  precedes(stamp: number, time: number, use: Use): boolean {
    const member = this.memberOf(stamp);
    let view = this.views.get(member);
    if (view === undefined) {
      view = this.viewOf(member);
      this.views.set(member, view);
    }
    return view.some((sees) => sees(stamp, time, use));
  }

  /** A launch's event is complete only after those of its children. */
  private viewOf(member: Member): Sees[] {
    const { started, ended } = (this.past ??= this.findPast());
    return member.lineage().some((each) => ended.has(each))
      ? [() => true]
      : started.filter(({ parent }) => parent === member).map(({ sees }) => sees);
  }

  /** The launches that are sure to have started, and to have ended, when the running one starts. */
  private findPast(): { started: Member[]; ended: Set<Member> } {
    const started = new Set([this.running]);
    for (const { parent, after } of started) {
      for (const earlier of parent === null ? after : [parent, ...after]) {
        started.add(earlier);
      }
    }
    return { started: [...started], ended: new Set([...started].flatMap(({ after }) => after)) };
  }
}
