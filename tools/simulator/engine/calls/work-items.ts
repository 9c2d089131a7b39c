// get_global_id and the other functions that tell a work-item where it is.
import type { Instruction } from "../../ir/module";
import type { Id, Item } from "../events";
import type { Launch } from "../launch";
import { idOf } from "../machine";
import type { Scope } from "../scope";
import type { Step } from "../thread";

export function groupCounts({ global, group }: Launch): Id {
  const counts = global.map((size, dimension) => size / (group[dimension] ?? 1));
  return idOf(counts, 1);
}

function answerTo(name: string, launch: Launch): ((item: Item) => Id) | undefined {
  const always = (id: Id) => () => id;
  switch (name) {
    case "get_global_id":
      return (item) => item.global;
    case "get_local_id":
      return (item) => item.local;
    case "get_group_id":
      return (item) => item.group;
    case "get_global_offset":
      return always(idOf(launch.offset ?? [], 0));
    case "get_global_size":
      return always(idOf(launch.global, 1));
    case "get_local_size":
      return always(idOf(launch.group, 1));
    case "get_num_groups":
      return always(groupCounts(launch));
    default:
      return undefined;
  }
}

export function workItemStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const { launch } = scope.machine;
  if (name === "get_work_dim") {
    const { slot } = scope.result(call);
    return (t) => {
      t.words[slot] = launch.global.length;
    };
  }
  const answer = answerTo(name, launch);
  if (!answer) {
    return undefined;
  }
  const [to, dimension] = [scope.result(call).slot, scope.operand(call, 0).slot];
  const pastTheLast = /size|num/.test(name) ? 1 : 0;
  return (t) => {
    t.setWide(to, answer(t.item)[t.uint(dimension)] ?? pastTheLast);
  };
}
