// For `v[i].xy = ...`, Clang loads the whole vector, changes it and stores it all back. That counts
// as no load, and as one store for each component.
import { picksOf } from "../../engine/steps/lanes";
import type { Block, Instruction, Operand } from "../../ir/module";
import { pointerOf } from "./variables";
import { spaceOf } from "./work";

/** For each such load and store, how many accesses it stands for. */
export function componentAccessesOf({ instructions }: Block): Map<Instruction, number> {
  const makers = new Map(instructions.map((instruction) => [instruction.result, instruction]));
  const makerOf = (operand?: Operand) =>
    operand?.kind === "register" ? makers.get(operand.name) : undefined;

  const accesses = new Map<Instruction, number>();
  for (const store of instructions) {
    const isShared = store.opcode === "store" && spaceOf(store) !== "private";
    const change = isShared ? makerOf(store.operands[0]) : undefined;
    const load = makerOf(change?.operands[0]);
    if (change && load?.opcode === "load" && pointerOf(load) === pointerOf(store)) {
      if (change.opcode === "insertelement") {
        accesses.set(load, 0).set(store, 1);
      } else if (change.opcode === "shufflevector") {
        const changed = picksOf(change.operands[2]).filter((pick, lane) => pick !== lane);
        accesses.set(load, 0).set(store, changed.length);
      }
    }
  }
  return accesses;
}
