// ndrange_t, which holds the number of dimensions, the offset, the global size and the group size.
import type { Instruction } from "../../ir/module";
import { Access } from "../access";
import { chooseGroup, type Sizes } from "../range";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";

const layout = { size: 80, align: 8 };
const [offsetAt, globalAt, groupAt] = [8, 32, 56];

/** Where the arguments go, by how many there are. */
const places = [[], [globalAt], [globalAt, groupAt], [offsetAt, globalAt, groupAt]];

/** Clang gives the result's address first. `ndrange_1D` takes numbers, and the others arrays. */
export function ndrangeStep(dimensions: number, call: Instruction, scope: Scope): Step {
  const [result = 0, ...given] = call.operands.map((operand) => scope.value(operand).slot);
  const range = new Access(scope.machine, call, layout);
  const array = new Access(scope.machine, call, { size: 8 * dimensions, align: 8 });
  return (t) => {
    range.view.setUint32(0, dimensions, true);
    for (const [i, slot] of given.entries()) {
      if (dimensions === 1) {
        array.view.setBigUint64(0, t.long(slot), true);
      } else {
        array.load(t, slot);
      }
      range.data.set(array.data, places[given.length]?.[i]);
    }
    range.store(t, result);
  };
}

/** Reads the ndrange_t that an argument points to. It gives null for one that is not valid. */
export function rangeReader(call: Instruction, index: number, scope: Scope) {
  const pointer = scope.operand(call, index).slot;
  const access = new Access(scope.machine, call, layout);
  return (t: Thread): Required<Sizes> | null => {
    access.load(t, pointer);
    const length = access.view.getUint32(0, true);
    if (length < 1 || length > 3) {
      return null;
    }
    const [offset = [], global = [], group = []] = [offsetAt, globalAt, groupAt].map((at) =>
      Array.from({ length }, (_, axis) => Number(access.view.getBigUint64(at + 8 * axis, true))),
    );
    const isGiven = group.some((size) => size > 0);
    if ([...offset, ...global].some((size) => size >= 2 ** 52) || (isGiven && group.includes(0))) {
      return null;
    }
    return { offset, global, group: isGiven ? group : chooseGroup(global) };
  };
}
