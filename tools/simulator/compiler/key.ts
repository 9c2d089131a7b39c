/** Names a source and its options, for finding IR that was compiled before. */
export function keyOf(source: string, options: string[] = []): string {
  return JSON.stringify([options, source]);
}
