// Reading a ballot, and the masks of lanes. No work-item waits for these.
import type { Instruction } from "../../ir/module";
import { sizeOfSubGroup } from "../meetings";
import type { Scope } from "../scope";
import type { Step } from "../thread";
import { laneOf } from "./collectives";

/** `votes` are the lanes whose bits are set, from the lowest. */
const questions = new Map<string, (votes: number[], lane: number) => number>([
  ["inverse_ballot", (votes, lane) => Number(votes.includes(lane))],
  ["ballot_bit_extract", (votes, index) => Number(votes.includes(index))],
  ["ballot_bit_count", (votes) => votes.length],
  ["ballot_inclusive_scan", (votes, lane) => votes.filter((voter) => voter <= lane).length],
  ["ballot_exclusive_scan", (votes, lane) => votes.filter((voter) => voter < lane).length],
  ["ballot_find_lsb", (votes) => votes[0] ?? -1],
  ["ballot_find_msb", (votes) => votes.at(-1) ?? -1],
]);

const masks = new Map<string, (other: number, lane: number) => boolean>([
  ["get_sub_group_eq_mask", (other, lane) => other === lane],
  ["get_sub_group_ge_mask", (other, lane) => other >= lane],
  ["get_sub_group_gt_mask", (other, lane) => other > lane],
  ["get_sub_group_le_mask", (other, lane) => other <= lane],
  ["get_sub_group_lt_mask", (other, lane) => other < lane],
]);

function lanesBelow(count: number): number[] {
  return Array.from({ length: count }, (_, lane) => lane);
}

export function ballotStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  const { machine } = scope;
  const [ask, isIn] = [questions.get(name.replace("sub_group_", "")), masks.get(name)];
  if (ask) {
    const [ballot = 0, index] = call.operands.map((operand) => scope.value(operand).slot);
    return scope.giving(call, (t) => {
      const count = index === undefined ? sizeOfSubGroup(t.rank, machine) : 128;
      const votes = lanesBelow(count).filter((lane) => (t.int(ballot + (lane >> 5)) >> lane) & 1);
      return ask(votes, index === undefined ? laneOf(t, machine) : t.uint(index));
    });
  }
  if (!isIn) {
    return undefined;
  }
  const { slot, words } = scope.result(call);
  return (t) => {
    t.words.fill(0, slot, slot + words);
    for (const other of lanesBelow(machine.subGroupSize)) {
      const word = slot + (other >> 5);
      t.words[word] = t.int(word) | (Number(isIn(other, laneOf(t, machine))) << other);
    }
  };
}
