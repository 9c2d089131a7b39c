// About how many instructions a GPU issues for one of Clang's, after its own compiler's work.
// The figures for long operations come from timing loops of them: see tests/estimates/fitted.cl.
import type { Instruction } from "../../ir/module";
import type { Access } from "./sites";

/** Unrolling and the folding of addresses remove most of what counts loops and makes indices. */
export const indexWork = 0.2;

const weights: [names: RegExp, instructions: number][] = [
  [/^(add|sub|mul|shl|icmp|mad24|mul24)$/, indexWork],
  [/^(and|or|xor|[la]shr)$/, 1.5],
  [/^[us](div|rem)$/, 28],
  [/^(fdiv|r?sqrt|exp(2|10)?|fpto[us]i|native_.*|half_.*|length|distance|normalize)$/, 8],
  [/^(a?(sin|cos|tan).*|log.*|expm1|erfc?|cbrt|hypot|fmod|frem|remainder)$/, 30],
  [/^(pow[nr]?|rootn|[lt]gamma)$/, 90],
];

/** For one component. `name` is an opcode or a built-in function. */
export function weightOf(name: string, { operands }: Instruction): number {
  const divisor = operands[1];
  if (/^[us](div|rem)$/.test(name) && divisor?.kind === "bits") {
    return (divisor.bits & (divisor.bits - 1n)) === 0n ? 1 : 3;
  }
  return weights.find(([names]) => names.test(name))?.[1] ?? 1;
}

/** Any other request is one instruction. A branch is counted with its block. */
export const issuedForRequest: Partial<Record<Access, number>> = { branch: 0, barrier: 8 };
