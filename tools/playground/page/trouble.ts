/** A failure that the reader can understand, and perhaps cure. Its message is whole sentences. */
export class Trouble extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Trouble ? error.message : `The playground failed: ${String(error)}`;
}
