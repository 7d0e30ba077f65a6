import { MAX_FRAME_BYTES, type Frame } from './packet.ts';
import { cut, joinInOrder } from './split.ts';

/** A fragment's number has its message's id in the high bits, and its own index in these low bits. */
const INDEX_BITS = 4;
const MAX_PARTIAL_MESSAGES = 8;

export const MAX_UNRELIABLE_BYTES = MAX_FRAME_BYTES << INDEX_BITS;

/** Splits and reassembles unreliable messages that are larger than a packet. Each arrives whole or not at all. */
export class Fragments {
  private nextId = 0;
  private readonly partial = new Map<number, { pieces: Map<number, Uint8Array>; count: number }>();

  split(message: Uint8Array): Frame[] {
    if (message.length > MAX_UNRELIABLE_BYTES) throw new RangeError('too long for an unreliable message');
    if (message.length <= MAX_FRAME_BYTES) return [{ channel: 0, number: null, last: true, bytes: message }];
    const id = this.nextId++ << INDEX_BITS;
    return cut(message, MAX_FRAME_BYTES).map((bytes, index, { length }) => ({
      channel: 0,
      number: id | index,
      last: index === length - 1,
      bytes,
    }));
  }

  /** The message that this frame completes, if any. */
  accept({ number, last, bytes }: Frame): Uint8Array | null {
    if (number === null) return bytes;
    const id = number >> INDEX_BITS;
    const index = number & ((1 << INDEX_BITS) - 1);
    const message = this.partial.get(id) ?? { pieces: new Map<number, Uint8Array>(), count: Infinity };
    this.partial.set(id, message);
    if (this.partial.size > MAX_PARTIAL_MESSAGES) this.partial.delete([...this.partial.keys()][0]);
    message.pieces.set(index, bytes);
    if (last) message.count = index + 1;
    if (message.pieces.size < message.count) return null;
    this.partial.delete(id);
    return joinInOrder(message.pieces);
  }
}
