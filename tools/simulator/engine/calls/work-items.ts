// get_global_id and the other functions that tell a work-item where it is.
import type { Instruction } from "../../ir/module";
import type { Id } from "../events";
import type { Machine } from "../machine";
import { sizeOfSubGroup, subGroupOf } from "../meetings";
import { indexOf, product } from "../range";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";

type Answer<Result> = (thread: Thread, machine: Machine) => Result;

const byDimension = new Map<string, Answer<Id>>([
  ["get_global_id", (t) => t.item.global],
  ["get_local_id", (t) => t.item.local],
  ["get_group_id", (t) => t.item.group],
  ["get_global_offset", (_, { range }) => range.offset],
  ["get_global_size", (_, { range }) => range.global],
  ["get_local_size", (_, { groupSize }) => groupSize],
  ["get_enqueued_local_size", (_, { range }) => range.group],
  ["get_num_groups", (_, { range }) => range.groups],
]);

function linearId({ item }: Thread, { range }: Machine): number {
  const along = (axis: 0 | 1 | 2) => item.global[axis] - range.offset[axis];
  return indexOf([along(0), along(1), along(2)], range.global);
}

export function subGroupsIn(group: readonly number[], machine: Machine): number {
  return Math.ceil(product(group) / machine.subGroupSize);
}

const single = new Map<string, Answer<number>>([
  ["get_work_dim", (_, { range }) => range.dimensions],
  ["get_global_linear_id", linearId],
  ["get_local_linear_id", (t) => t.rank],
  ["get_sub_group_id", (t, machine) => subGroupOf(t.rank, machine)],
  ["get_sub_group_local_id", (t, machine) => t.rank % machine.subGroupSize],
  ["get_sub_group_size", (t, machine) => sizeOfSubGroup(t.rank, machine)],
  ["get_max_sub_group_size", (_, machine) => machine.subGroupSize],
  ["get_num_sub_groups", (_, machine) => subGroupsIn(machine.groupSize, machine)],
  ["get_enqueued_num_sub_groups", (_, machine) => subGroupsIn(machine.range.group, machine)],
]);

export function workItemStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const { machine } = scope;
  const [answer, answers] = [single.get(name), byDimension.get(name)];
  if (answer) {
    return scope.giving(call, (t) => answer(t, machine));
  }
  if (!answers) {
    return undefined;
  }
  const [to, dimension] = [scope.result(call).slot, scope.operand(call, 0).slot];
  const pastTheLast = /size|num/.test(name) ? 1 : 0;
  return (t) => {
    t.setWide(to, answers(t, machine)[t.uint(dimension)] ?? pastTheLast);
  };
}
