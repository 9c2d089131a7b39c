// Integers of more than 32 bits that are no `long`. Clang gives `long long` and `1ULL` 128 bits.
import { roundExact } from "../../builtins/exact";
import { double, float } from "../../builtins/types";
import type { Instruction, Type } from "../../ir/module";
import type { Scope, Value } from "../scope";
import type { Step, Thread } from "../thread";
import { readPlain, writePlain } from "../values";

const operations: Record<string, ((a: bigint, b: bigint) => bigint | boolean) | undefined> = {
  ...{ add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b },
  ...{ div: (a, b) => a / b, rem: (a, b) => a % b },
  ...{ and: (a, b) => a & b, or: (a, b) => a | b, xor: (a, b) => a ^ b },
  ...{ shl: (a, b) => a << (b & 127n), shr: (a, b) => a >> (b & 127n) },
  ...{ eq: (a, b) => a === b, ne: (a, b) => a !== b },
  ...{ lt: (a, b) => a < b, le: (a, b) => a <= b, gt: (a, b) => a > b, ge: (a, b) => a >= b },
  ...{ trunc: (a) => a, ext: (a) => a, tofp: (a) => a, fpto: (a) => a },
};

function hasOddWidth(type: Type): boolean {
  return type.kind === "int" && type.bits > 32 && type.bits !== 64;
}

function read(t: Thread, value: Value, isSigned: boolean): bigint {
  if (value.isFloat) {
    const whole = Math.trunc(readPlain(value, t, value.slot) as number);
    return Number.isFinite(whole) ? BigInt(whole) : 0n;
  }
  let bits = 0n;
  for (let word = value.words - 1; word >= 0; --word) {
    bits = (bits << 32n) | BigInt(t.uint(value.slot + word));
  }
  return isSigned ? BigInt.asIntN(value.laneBits, bits) : bits;
}

function write(t: Thread, to: Value, whole: bigint): void {
  if (to.isFloat) {
    writePlain(to, t, to.slot, roundExact({ whole, exponent: 0 }, to.words === 2 ? double : float));
    return;
  }
  const bits = BigInt.asUintN(to.laneBits, whole);
  for (let word = 0; word < to.words; ++word) {
    t.words[to.slot + word] = Number(BigInt.asIntN(32, bits >> BigInt(32 * word)));
  }
}

export function oddWidthStep(instruction: Instruction, scope: Scope): Step | undefined {
  const { opcode, predicate, operands, type, place } = instruction;
  if (!hasOddWidth(type) && !operands.some((operand) => hasOddWidth(operand.type))) {
    return undefined;
  }
  if (["load", "store", "select"].includes(opcode)) {
    return undefined;
  }
  const word = predicate ?? opcode;
  // Without what tells the sign: "div" for sdiv, "tofp" for uitofp, and "fpto" for fptosi.
  const name = operations[word] ? word : word.replace(/^[suzal]i?|[su]i$/, "");
  const operate = operations[name] ?? scope.refuse("this use of an integer of an unusual width");
  const isSigned = /^(s(?!ub|hl)|ashr)/.test(word);
  const to = scope.result(instruction);
  const [a, b] = [scope.operand(instruction, 0), scope.value(operands.at(-1))];
  return (t) => {
    const second = read(t, b, isSigned);
    const byZero = second === 0n && (name === "div" || name === "rem");
    if (byZero) {
      scope.machine.report({ kind: "division-by-zero", item: t.item, line: place.line });
    }
    write(t, to, byZero ? 0n : BigInt(operate(read(t, a, isSigned), second)));
  };
}
