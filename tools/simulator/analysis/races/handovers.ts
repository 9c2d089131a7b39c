// The atomics of OpenCL 2.0 can order other accesses: what a work-item did before it released is
// seen by one that then acquires.
//
// This errs on the side of no alarm. It does not ask whether the two used the same variable, what
// the second one read there, or what their scopes are.
import type { Instruction, Module, Operand } from "../../ir/module";
import { builtinName } from "../../ir/names";

export interface Ordering {
  acquires: boolean;
  releases: boolean;
}

/** The values of `memory_order`. */
const [relaxed, acquire, release] = [0n, 2n, 3n];
const newerAtomics = /^atomic_(load|store|exchange|compare_exchange|fetch|flag)/;

/** An order that is computed, or not given, may be the strongest. */
function orderingOf(order: Operand | undefined): Ordering {
  const bits = order?.kind === "zero" ? relaxed : order?.kind === "bits" ? order.bits : null;
  return {
    acquires: bits !== relaxed && bits !== release,
    releases: bits !== relaxed && bits !== acquire,
  };
}

/** How many arguments come before the order. */
function placeOfOrder(name: string): number {
  return name.includes("compare") ? 3 : /load|flag/.test(name) ? 1 : 2;
}

function findOrderings(module: Module): Map<Instruction, Ordering> {
  const calls = [...module.routines.values()].map(({ blocks }) =>
    blocks.flatMap(({ instructions }) => instructions.filter(({ callee }) => callee !== undefined)),
  );
  const named = calls.flat().map((call) => ({ call, name: builtinName(call.callee ?? "") }));
  // Observers hear of no fence, so one in the program lends its order to every atomic.
  const fences = named
    .filter(({ name }) => name === "atomic_work_item_fence")
    .map(({ call }) => orderingOf(call.operands[1]));
  const orderings = new Map<Instruction, Ordering>();
  for (const { call, name } of named.filter(({ name }) => name.startsWith("atom"))) {
    const own = newerAtomics.test(name) ? [orderingOf(call.operands[placeOfOrder(name)])] : [];
    const all = [...own, ...fences];
    orderings.set(call, {
      acquires: !/store|clear/.test(name) && all.some(({ acquires }) => acquires),
      releases: !name.includes("load") && all.some(({ releases }) => releases),
    });
  }
  return orderings;
}

const orderings = new WeakMap<Module, Map<Instruction, Ordering>>();

export function orderingIn(module: Module, atomic: Instruction): Ordering | undefined {
  const known = orderings.get(module) ?? findOrderings(module);
  orderings.set(module, known);
  return known.get(atomic);
}

/** So that memory does not grow with the launch. Older releases are then taken on trust. */
const mostKept = 65_536;

/** When each work-item last released, and up to when it thereby released its group's accesses. */
export class Releases {
  private readonly items = new Map<number, number>();
  private readonly groups = new Map<number, number>();
  private forgotten = 0;

  /** `fence` is when the work-item's group last passed a barrier. */
  add(stamp: number, group: number, time: number, fence: number): void {
    if (this.items.size === mostKept) {
      this.items.clear();
      this.groups.clear();
      this.forgotten = time;
    }
    this.items.set(stamp, time);
    this.groups.set(group, fence);
  }

  covers(stamp: number, group: number, time: number): boolean {
    return time < Math.max(this.items.get(stamp) ?? 0, this.groups.get(group) ?? 0, this.forgotten);
  }
}
