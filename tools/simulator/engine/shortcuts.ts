// Finds the instructions that need no step of their own, or no copy. Clang optimizes nothing, so
// these are about half of an inner loop.
import type { Instruction } from "../ir/module";
import type { Flow } from "./flow";

/** They read all their operands before they write the result. */
const arithmetic = /^(f?(add|sub|mul)|and|or|xor|shl|[al]shr|fdiv)$/;

/** True for `i + 1` in `i = i + 1`, which can put its result straight into the variable. */
export function isStoredAtOnce(value: Instruction, store: Instruction, flow: Flow): boolean {
  const { opcode, callee = "", type } = value;
  return (
    (arithmetic.test(opcode) || callee === "llvm.fmuladd.f32") &&
    "bits" in type &&
    type.bits === 32 &&
    flow.onlyUser(value) === store &&
    flow.between(value, store)?.length === 0
  );
}

/** True for the cast of an int that is only an index, since an address can take the int itself. */
export function widensIndex(cast: Instruction, flow: Flow): boolean {
  const from = cast.operands[0];
  return (
    (cast.opcode === "sext" || cast.opcode === "zext") &&
    from?.kind === "register" &&
    from.type.kind === "int" &&
    from.type.bits === 32 &&
    flow.onlyUser(cast)?.opcode === "getelementptr"
  );
}

/** True for a comparison of two scalars that only decides the branch right after it. */
export function decidesBranch(comparison: Instruction, flow: Flow): boolean {
  const [user, type] = [flow.onlyUser(comparison), comparison.operands[0]?.type];
  return (
    comparison.opcode === "icmp" &&
    type?.kind === "int" &&
    type.bits === 32 &&
    user?.opcode === "br" &&
    flow.between(comparison, user)?.length === 0
  );
}
