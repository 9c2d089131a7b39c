// Arithmetic on integers. Each step is for one lane: it sets slot `to` from slots `a` and `b`.
import type { Instruction } from "../../ir/module";
import type { Scope } from "../scope";
import { type Step, type Thread, wordValues } from "../thread";
import { eachLane, maskOf } from "../values";

type Lane = (to: number, a: number, b: number, bits: number) => Step;

function signed(word: number, bits: number): number {
  return (word << (32 - bits)) >> (32 - bits);
}

/** For the rarer operations: a second call for each lane is slower than a step of its own. */
function narrow(operation: (a: number, b: number, bits: number) => number): Lane {
  return (to, a, b, bits) => (t) => {
    t.words[to] = operation(t.int(a), t.int(b), bits) & maskOf(bits);
  };
}

function long(operation: (a: bigint, b: bigint) => bigint): Lane {
  return (to, a, b) => (t) => {
    t.longs[to >> 1] = operation(t.long(a), t.long(b));
  };
}

/** Most values of 64 bits are small sizes and indices, which need no bigint. */
function mostlySmall(small: (a: number, b: number) => number, large: Lane): Lane {
  return (to, a, b, bits) => {
    const slowly = large(to, a, b, bits);
    return (t) => {
      const areSmall = (t.int(a + 1) | t.int(b + 1)) === 0;
      const result = areSmall ? small(t.uint(a), t.uint(b)) : Infinity;
      if (result <= Number.MAX_SAFE_INTEGER) {
        t.setWide(to, result);
      } else {
        slowly(t);
      }
    };
  };
}

const quotient = (a: number, b: number) => Math.floor(a / b);
const remainder = (a: number, b: number) => a % b;
const signedLong = (value: bigint) => BigInt.asIntN(64, value);

const narrowLanes: Record<string, Lane | undefined> = {
  add: (to, a, b, bits) => (t) => {
    t.words[to] = (t.int(a) + t.int(b)) & maskOf(bits);
  },
  sub: (to, a, b, bits) => (t) => {
    t.words[to] = (t.int(a) - t.int(b)) & maskOf(bits);
  },
  mul: (to, a, b, bits) => (t) => {
    t.words[to] = Math.imul(t.int(a), t.int(b)) & maskOf(bits);
  },
  and: (to, a, b) => (t) => {
    t.words[to] = t.int(a) & t.int(b);
  },
  or: (to, a, b) => (t) => {
    t.words[to] = t.int(a) | t.int(b);
  },
  xor: (to, a, b) => (t) => {
    t.words[to] = t.int(a) ^ t.int(b);
  },
  shl: (to, a, b, bits) => (t) => {
    t.words[to] = (t.int(a) << t.int(b)) & maskOf(bits);
  },
  lshr: (to, a, b) => (t) => {
    t.words[to] = t.int(a) >>> t.int(b);
  },
  ashr: narrow((a, b, bits) => signed(a, bits) >> b),
  udiv: narrow((a, b) => ((a >>> 0) / (b >>> 0)) | 0),
  urem: narrow((a, b) => (a >>> 0) % (b >>> 0) | 0),
  sdiv: narrow((a, b, bits) => (signed(a, bits) / signed(b, bits)) | 0),
  srem: narrow((a, b, bits) => signed(a, bits) % signed(b, bits) | 0),
};

function wordByWord(opcode: string): Lane {
  const lane = narrowLanes[opcode] as Lane;
  return (to, a, b) => eachLane(2, (word) => lane(to + word, a + word, b + word, 32));
}

function shiftRight(isSigned: boolean): Lane {
  return (to, a, b) => (t) => {
    const [high, by] = [t.int(a + 1), t.int(b) & 63];
    const shifted = isSigned ? high >> by : high >>> by;
    t.words[to] = by < 32 ? (t.int(a) >>> by) | ((high << 1) << (31 - by)) : shifted;
    t.words[to + 1] = by < 32 ? shifted : isSigned ? high >> 31 : 0;
  };
}

const longLanes: Record<string, Lane | undefined> = {
  add: (to, a, b) => (t) => {
    t.words[to] = t.int(a) + t.int(b);
    t.words[to + 1] = t.int(a + 1) + t.int(b + 1) + (t.uint(to) < t.uint(a) ? 1 : 0);
  },
  sub: (to, a, b) => (t) => {
    t.words[to] = t.int(a) - t.int(b);
    t.words[to + 1] = t.int(a + 1) - t.int(b + 1) - (t.uint(a) < t.uint(b) ? 1 : 0);
  },
  mul: (to, a, b) => (t) => {
    const [x, y] = [t.int(a), t.int(b)];
    const across = Math.imul(x, t.int(b + 1)) + Math.imul(t.int(a + 1), y);
    const low = Math.imul(x, y);
    t.words[to] = low;
    // The double is off by far less than 2^31, and the low word says where the true product lies.
    t.words[to + 1] = Math.round(((x >>> 0) * (y >>> 0) - (low >>> 0)) / wordValues) + across;
  },
  and: wordByWord("and"),
  or: wordByWord("or"),
  xor: wordByWord("xor"),
  shl: (to, a, b) => (t) => {
    const [low, by] = [t.int(a), t.int(b) & 63];
    t.words[to] = by < 32 ? low << by : 0;
    t.words[to + 1] = by < 32 ? (t.int(a + 1) << by) | ((low >>> 1) >>> (31 - by)) : low << by;
  },
  lshr: shiftRight(false),
  ashr: shiftRight(true),
  udiv: mostlySmall(quotient, long((a, b) => a / b)),
  urem: mostlySmall(remainder, long((a, b) => a % b)),
  sdiv: mostlySmall(quotient, long((a, b) => signedLong(a) / signedLong(b))),
  srem: mostlySmall(remainder, long((a, b) => signedLong(a) % signedLong(b))),
};

export function isZero(thread: Thread, slot: number, words: number): boolean {
  return (thread.int(slot) | thread.int(slot + words - 1)) === 0;
}

export function integerStep(instruction: Instruction, scope: Scope): Step | undefined {
  const { opcode, place } = instruction;
  if (!narrowLanes[opcode]) {
    return undefined;
  }
  const { slot, lanes, laneWords, laneBits } = scope.result(instruction);
  const [a, b] = [scope.operand(instruction, 0).slot, scope.operand(instruction, 1).slot];
  const laneStep = (laneWords === 2 ? longLanes : narrowLanes)[opcode] as Lane;
  return eachLane(lanes, (lane) => {
    const at = lane * laneWords;
    const step = laneStep(slot + at, a + at, b + at, laneBits);
    if (!/div|rem/.test(opcode)) {
      return step;
    }
    // OpenCL leaves the result open, and the kernel goes on.
    return (t) => {
      if (isZero(t, b + at, laneWords)) {
        scope.machine.report({ kind: "division-by-zero", item: t.item, line: place.line });
        t.words.fill(0, slot + at, slot + at + laneWords);
      } else {
        step(t);
      }
    };
  });
}
