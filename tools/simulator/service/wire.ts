// The messages between the service and its clients. link/connection.cpp is the other end.
//
// A message is a list of fields, and a field is any bytes. On the wire stand the number of fields,
// each field's length, and then the fields. Numbers take 32 bits, with the lowest byte first.

export type Field = string | number | Uint8Array;

const numberBytes = 4;

export function encode(fields: Field[]): Uint8Array[] {
  const parts = fields.map((field) =>
    typeof field === "object" ? field : Buffer.from(String(field)),
  );
  const head = Uint32Array.of(parts.length, ...parts.map((part) => part.length));
  return [new Uint8Array(head.buffer), ...parts];
}

/** Each field has an array of its own, so a typed array of any kind can view it. */
export async function* messagesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer[]> {
  const pieces = stream[Symbol.asyncIterator]();
  let piece: Buffer = Buffer.alloc(0);

  /** Null at the end of the stream. */
  async function take(size: number): Promise<Buffer | null> {
    const bytes = Buffer.alloc(size);
    for (let filled = 0; filled < size; ) {
      if (piece.length === 0) {
        const next = await pieces.next();
        if (next.done) {
          return null;
        }
        piece = next.value;
      }
      const copied = piece.copy(bytes, filled);
      piece = piece.subarray(copied);
      filled += copied;
    }
    return bytes;
  }

  for (let count = await take(numberBytes); count; count = await take(numberBytes)) {
    const lengths = await take(numberBytes * count.readUInt32LE());
    const fields: Buffer[] = [];
    for (let at = 0; lengths && at < lengths.length; at += numberBytes) {
      const field = await take(lengths.readUInt32LE(at));
      if (!field) {
        return;
      }
      fields.push(field);
    }
    if (lengths) {
      yield fields;
    }
  }
}
