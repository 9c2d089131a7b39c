// Asking a generic pointer where it points. Every pointer names its region, so a cast is a copy.
import type { Instruction } from "../../ir/module";
import type { Scope } from "../scope";
import type { Step, Thread } from "../thread";
import { copyWords } from "../values";
import { globalFence, localFence } from "./waits";

export function spaceStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const wanted = /^__to_(global|local|private)$/.exec(name)?.[1];
  if (!wanted && name !== "get_fence") {
    return undefined;
  }
  const [to, from] = [scope.result(call).slot, scope.operand(call, 0).slot];
  const spaceOf = (t: Thread) => scope.machine.memory(t, t.region(from))?.space;
  if (!wanted) {
    return scope.giving(call, (t) => (spaceOf(t) === "local" ? localFence : globalFence));
  }
  return (t) => {
    if (spaceOf(t) === wanted) {
      copyWords(t, to, from, 2);
    } else {
      t.setWide(to, 0);
    }
  };
}
