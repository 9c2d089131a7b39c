// Numbers as the inspector writes them.

/** As C's `printf` rounds: exactly half goes to the even digit, where `toFixed` goes up. */
export function fixed(number: number, digits: number): string {
  const isHalf = (number * 2 ** (digits + 1)) % 2 === 1;
  const scale = 10 ** digits;
  return (isHalf ? (2 * Math.round((number * scale) / 2)) / scale : number).toFixed(digits);
}

/** With thousands marked: "12,288". */
export function grouped(number: number): string {
  return number.toLocaleString("en-US");
}

/** With one decimal if it needs one: "4" or "4.5". */
export function brief(number: number): string {
  return fixed(number, 1).replace(/\.0$/, "");
}

/** "1 lane" or "1,024 lanes". */
export function counted(number: number, one: string, many = `${one}s`): string {
  return `${grouped(number)} ${number === 1 ? one : many}`;
}
