// Pointer arithmetic, and the check of each index against its own dimension.
import { partsOfAddress } from "../../ir/indices";
import type { Instruction } from "../../ir/module";
import type { Use } from "../events";
import { pointerOf } from "../flow";
import type { Scope, Value } from "../scope";
import type { Step, Thread } from "../thread";

function indexIn(thread: Thread, { slot, laneBits, isUnsigned }: Value): number {
  const low = thread.int(slot);
  if (laneBits === 32) {
    return isUnsigned && low < 0 ? low >>> 0 : low;
  }
  return laneBits > 32 ? thread.wide(slot) : (low << (32 - laneBits)) >> (32 - laneBits);
}

export function addressStep(instruction: Instruction, scope: Scope): Step {
  const [to, from] = [scope.result(instruction).slot, scope.operand(instruction, 0).slot];
  const { fixed, indices } = partsOfAddress(instruction);
  let start = fixed;
  const terms: { index: Value; stride: number }[] = [];
  for (const { index, stride } of indices) {
    const value = scope.value(index);
    if (index.kind === "bits") {
      start += Number(BigInt.asIntN(value.laneBits, index.bits)) * stride;
    } else {
      terms.push({ index: value, stride });
    }
  }
  const [only] = terms;
  if (terms.length === 0) {
    return (t) => {
      t.movePointer(to, from, start);
    };
  }
  if (only && terms.length === 1) {
    const { index, stride } = only;
    return (t) => {
      t.movePointer(to, from, start + indexIn(t, index) * stride);
    };
  }
  return (t) => {
    let offset = start;
    for (let i = 0; i < terms.length; ++i) {
      const { index, stride } = terms[i] as (typeof terms)[number];
      offset += indexIn(t, index) * stride;
    }
    t.movePointer(to, from, offset);
  };
}

/** For a load or a store, since `&row[length]` alone is allowed. */
export function indexChecks(access: Instruction, use: Use, scope: Scope): Step[] {
  const checks: Step[] = [];
  let address = scope.flow.definition(pointerOf(access));
  while (address?.opcode === "getelementptr") {
    for (const { index: operand, length } of partsOfAddress(address).indices) {
      if (length === 0 || (operand.kind === "bits" && operand.bits < length)) {
        continue;
      }
      const value = scope.value(operand);
      checks.push((t) => {
        const index = indexIn(t, value);
        if (index < 0 || index >= length) {
          const deed = { item: t.item, line: access.place.line, use };
          scope.machine.report({ kind: "bad-index", deed, index, length });
        }
      });
    }
    address = scope.flow.definition(address.operands[0]);
  }
  return checks;
}
