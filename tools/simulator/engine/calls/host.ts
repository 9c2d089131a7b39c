// Calls that an observer carries out, for a function that stands for host code.
import type { Instruction } from "../../ir/module";
import type { HostArgument } from "../events";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";
import { pack, unpack } from "../values";

/** No name in OpenCL C holds a dot, so only a tool that changes a module can make such a call. */
export const hostPrefix = "host.";

function readerOf(call: Instruction, index: number, scope: Scope): (t: Thread) => HostArgument {
  const value = scope.operand(call, index);
  if (call.operands[index]?.type.kind === "pointer") {
    return (t) => {
      const region = t.region(value.slot);
      const isBuffer = region >= 1 && region <= scope.machine.shared.length;
      return { buffer: isBuffer ? region - 1 : null, offset: t.offset(value.slot) };
    };
  }
  return (t) => {
    // A vector of three takes the room of four.
    const bytes = new Uint8Array((value.lanes === 3 ? 4 : value.lanes) * value.laneBytes);
    pack(value, t.words, value.slot, new DataView(bytes.buffer));
    return { bytes };
  };
}

export function hostStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  if (!name.startsWith(hostPrefix)) {
    return undefined;
  }
  const { machine } = scope;
  const readers = call.operands.map((_, index) => readerOf(call, index, scope));
  const to = scope.result(call);
  return (t) => {
    const given = readers.map((read) => read(t));
    for (const observer of machine.observers) {
      const result = observer.hostCall?.(name.slice(hostPrefix.length), given, call.place.line);
      if (result) {
        unpack(to, new DataView(result.buffer), t.words, to.slot);
      }
    }
    if (call.type.kind === "pointer") {
      t.setPointer(to.slot, machine.addShared("a new buffer", "global", new Uint8Array()), 0);
    }
  };
}
