// Finds the step for a call of a built-in function.
import { type Plain, pointerBuiltin, pureBuiltin } from "../../builtins/pure";
import type { Instruction } from "../../ir/module";
import { builtinName } from "../../ir/names";
import { Access } from "../access";
import type { Scope, Value } from "../scope";
import type { Step, Thread } from "../thread";
import { nothing, pack, readPlain, writePlain } from "../values";
import { atomicStep } from "./atomics";
import { ballotStep } from "./ballots";
import { choiceStep } from "./choices";
import { collectiveStep } from "./collectives";
import { queueStep } from "./enqueue";
import { hostStep } from "./host";
import { imageStep } from "./images";
import { printStep } from "./print";
import { spaceStep } from "./spaces";
import { transferStep } from "./transfers";
import { waitStep } from "./waits";
import { workItemStep } from "./work-items";

/** One work-item runs at a time, so a fence has nothing to do. The others are only hints. */
const noEffect = /^((\w+_)?(mem|item)_fence|prefetch|llvm\.(lifetime|assume|experimental).*)$/;

function readAll(thread: Thread, values: Value[]): Plain[] {
  const all = new Array<Plain>(values.length);
  for (let i = 0; i < values.length; ++i) {
    const value = values[i] as Value;
    all[i] = readPlain(value, thread, value.slot);
  }
  return all;
}

function pureStep(call: Instruction, scope: Scope): Step | undefined {
  const given = call.operands.map((operand) => scope.value(operand));
  const compute = pureBuiltin(call.callee ?? "");
  if (!compute) {
    return undefined;
  }
  const to = scope.result(call);
  return (t) => {
    writePlain(to, t, to.slot, compute(readAll(t, given)));
  };
}

/** Such as `sincos`, which stores a second result through its last argument. */
function twoResultStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const compute = pointerBuiltin(call.callee ?? "");
  if (!compute) {
    return undefined;
  }
  const given = call.operands.slice(0, -1).map((operand) => scope.value(operand));
  const pointer = scope.operand(call, given.length).slot;
  const to = scope.result(call);
  const int = { kind: "int", bits: 32 } as const;
  const ints = call.type.kind === "vector" ? { ...call.type, element: int } : int;
  const second = scope.temporary(["frexp", "remquo", "lgamma_r"].includes(name) ? ints : call.type);
  const manner = { size: second.bytes, align: second.laneBytes, stored: to };
  const access = new Access(scope.machine, call, manner);
  return (t) => {
    const [result, stored] = compute(readAll(t, given));
    writePlain(to, t, to.slot, result);
    writePlain(second, t, second.slot, stored);
    pack(second, t.words, second.slot, access.view);
    access.store(t, pointer);
  };
}

function describeMissing(name: string): string {
  if (/^__\w+_pipe/.test(name)) {
    return "a kernel that uses pipes";
  }
  return name === "capture_event_profiling_info"
    ? `a call of ${name}, because it does not time a child`
    : `a call of ${name}, which has no body and is not among its built-in functions`;
}

export function builtinStep(call: Instruction, scope: Scope): Step {
  const name = builtinName(call.callee ?? "");
  return (
    (noEffect.test(name) ? nothing : undefined) ??
    hostStep(name, call, scope) ??
    workItemStep(name, call, scope) ??
    waitStep(name, call, scope) ??
    collectiveStep(name, call, scope) ??
    ballotStep(name, call, scope) ??
    queueStep(name, call, scope) ??
    spaceStep(name, call, scope) ??
    atomicStep(call, scope) ??
    transferStep(name, call, scope) ??
    imageStep(name, call, scope) ??
    choiceStep(name, call, scope) ??
    (name === "printf" ? printStep(call, scope) : undefined) ??
    twoResultStep(name, call, scope) ??
    pureStep(call, scope) ??
    scope.refuse(describeMissing(name))
  );
}
