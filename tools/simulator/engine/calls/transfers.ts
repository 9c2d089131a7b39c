// vload and vstore in all their forms, and the copies and fills of whole structs and arrays.
import { fromHalf, type Rounding, toHalf } from "../../builtins/half";
import type { Instruction } from "../../ir/module";
import { Access } from "../access";
import type { Scope } from "../scope";
import type { Step } from "../thread";
import { pack, unpack } from "../values";

const vectorTransfer = /^v(load|store)(a?)(_half)?\d*(?:_(rt[eznp]))?$/;

function vectorStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const [, direction, isAligned, isHalf, rounding] = vectorTransfer.exec(name) ?? [];
  if (!direction) {
    return undefined;
  }
  const loads = direction === "load";
  const value = loads ? scope.result(call) : scope.operand(call, 0);
  const index = scope.operand(call, loads ? 0 : 1).slot;
  const pointer = scope.operand(call, loads ? 1 : 2).slot;
  const { slot, lanes } = value;
  const laneBytes = isHalf ? 2 : value.laneBytes;
  const stride = laneBytes * (isAligned && lanes === 3 ? 4 : lanes);
  const align = isAligned ? stride : laneBytes;
  const size = lanes * laneBytes;
  const access = new Access(scope.machine, call, { size, align, loaded: value, stored: value });
  const { view } = access;
  if (loads) {
    return (t) => {
      access.load(t, pointer, t.wide(index) * stride);
      if (!isHalf) {
        unpack(value, view, t.words, slot);
      }
      for (let lane = 0; isHalf && lane < lanes; ++lane) {
        t.floats[slot + lane] = fromHalf(view.getUint16(2 * lane, true));
      }
    };
  }
  return (t) => {
    if (!isHalf) {
      pack(value, t.words, slot, view);
    }
    for (let lane = 0; isHalf && lane < lanes; ++lane) {
      const number = value.laneWords === 2 ? t.double(slot + 2 * lane) : t.float(slot + lane);
      view.setUint16(2 * lane, toHalf(number, rounding as Rounding | undefined), true);
    }
    access.store(t, pointer, t.wide(index) * stride);
  };
}

function blockStep(isFill: boolean, call: Instruction, scope: Scope): Step {
  const { machine } = scope;
  const [to = 0, from = 0, length = 0] = call.operands.map((operand) => scope.value(operand).slot);
  const isLong = scope.operand(call, 2).words === 2;
  let access = new Access(machine, call, { size: 0, align: 1 });
  return (t) => {
    // One byte more than the target holds is enough to report a size that is too large.
    const room = (machine.memory(t, t.region(to))?.bytes.length ?? 0) + 1;
    const size = isLong && t.int(length + 1) !== 0 ? room : Math.min(t.uint(length), room);
    if (size === 0) {
      return;
    }
    access = size === access.data.length ? access : new Access(machine, call, { size, align: 1 });
    machine.steps += size >> 1;
    if (isFill) {
      access.data.fill(t.int(from));
    } else {
      access.load(t, from);
    }
    access.store(t, to);
  };
}

export function transferStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  return /^llvm\.mem(cpy|move|set)\./.test(name)
    ? blockStep(name.includes("memset"), call, scope)
    : vectorStep(name, call, scope);
}
