// JSON that keeps Uint8Array, packed into text that a script can hold.
//
// The text is the base64 of a deflated stream: the JSON, a zero, and then the arrays' bytes in
// order. In the JSON, each array is only its length.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

const lengthKey = "$bytes";

export function encode(value: unknown): string {
  const arrays: Uint8Array[] = [];
  const json = JSON.stringify(value, function (this: Record<string, unknown>, key, plain: unknown) {
    const original = this[key]; // Node's Buffer has already turned itself into `plain`.
    if (original instanceof Uint8Array) {
      arrays.push(original);
      return { [lengthKey]: original.length };
    }
    return plain;
  });
  return btoa(strFromU8(deflateSync(concatenated([strToU8(`${json}\0`), ...arrays])), true));
}

export function decode(text: string): unknown {
  const stream = inflateSync(strToU8(atob(text), true));
  let next = stream.indexOf(0) + 1;
  return JSON.parse(strFromU8(stream.subarray(0, next - 1)), (_, value: unknown) => {
    if (typeof value !== "object" || value === null || !(lengthKey in value)) {
      return value;
    }
    const start = next;
    next += Number(value[lengthKey]);
    return stream.slice(start, next);
  });
}

function concatenated(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let next = 0;
  for (const part of parts) {
    whole.set(part, next);
    next += part.length;
  }
  return whole;
}
