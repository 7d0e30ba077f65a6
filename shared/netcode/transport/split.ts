/** Cuts a message into pieces of at most `size` bytes. An empty message is one empty piece. */
export function cut(message: Uint8Array, size: number): Uint8Array[] {
  const count = Math.max(1, Math.ceil(message.length / size));
  return Array.from({ length: count }, (_, index) => message.subarray(index * size, (index + 1) * size));
}

export function join(pieces: readonly Uint8Array[]): Uint8Array {
  const message = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    message.set(piece, at);
    at += piece.length;
  }
  return message;
}

/** Joins pieces that are keyed by their index. */
export const joinInOrder = (pieces: ReadonlyMap<number, Uint8Array>): Uint8Array =>
  join([...pieces].sort(([a], [b]) => a - b).map(([, piece]) => piece));
