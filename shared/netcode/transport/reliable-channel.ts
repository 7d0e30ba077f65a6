import { unwrap, type Frame } from './packet.ts';
import { cut, join } from './split.ts';

/** How far a sender may run ahead of its oldest unacknowledged chunk, and so the most a receiver holds. */
const WINDOW = 64;

export interface Chunk extends Frame {
  number: number;
  sentAt: number;
  acked: boolean;
}

/** The sending half of a reliable, ordered stream of messages. */
export class ChannelSender {
  private readonly queue: Chunk[] = [];
  private nextNumber = 0;

  constructor(
    private readonly channel: number,
    private readonly chunkBytes: number,
  ) {}

  get idle(): boolean {
    return this.queue.every((chunk) => chunk.acked);
  }

  get isFull(): boolean {
    return this.queue.length >= WINDOW;
  }

  add(message: Uint8Array): void {
    cut(message, this.chunkBytes).forEach((bytes, index, { length }) => {
      const last = index === length - 1;
      this.queue.push({
        channel: this.channel,
        number: this.nextNumber++,
        last,
        bytes,
        sentAt: -Infinity,
        acked: false,
      });
    });
  }

  /** The unacknowledged chunks in the window that have not been sent since `sentBefore`. */
  due(sentBefore: number): Chunk[] {
    while (this.queue.length > 0 && this.queue[0].acked) this.queue.shift();
    return this.queue.slice(0, WINDOW).filter((chunk) => !chunk.acked && chunk.sentAt <= sentBefore);
  }
}

/** The receiving half: delivers each message once, in order. */
export class ChannelReceiver {
  private readonly outOfOrder = new Map<number, Frame>();
  private expected = 0;
  private pieces: Uint8Array[] = [];
  private size = 0;

  constructor(private readonly maxMessageBytes: number) {}

  /** The messages that this chunk completes; null stands for one that was too long to keep. */
  accept(chunk: Frame, lowNumber: number): (Uint8Array | null)[] {
    const number = unwrap(lowNumber, this.expected);
    if (number >= this.expected && number < this.expected + WINDOW) this.outOfOrder.set(number, chunk);
    const messages: (Uint8Array | null)[] = [];
    for (let next = this.outOfOrder.get(this.expected); next; next = this.outOfOrder.get(this.expected)) {
      this.outOfOrder.delete(this.expected++);
      this.size += next.bytes.length;
      const fits = this.size <= this.maxMessageBytes;
      if (fits && next.bytes.length > 0) this.pieces.push(next.bytes);
      if (!next.last) continue;
      messages.push(fits ? join(this.pieces) : null);
      this.pieces = [];
      this.size = 0;
    }
    return messages;
  }
}
