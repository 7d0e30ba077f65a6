import { unwrap, type Ack } from './packet.ts';

export const ACK_SPAN = 32;
/** After this much silence, any sequence number is accepted, since the sender's may have wrapped around. */
const LOST_TRACK_MS = 10_000;

/** Remembers which packets have arrived, to acknowledge them and to detect duplicates. */
export class AckWindow {
  /** How many packets have arrived, and how many the other end must have sent. */
  count = 0;
  expected = 0;
  private newest: number | null = null;
  private newestAt = 0;
  private earlier = 0;

  /** Records an arrival. False for a duplicate, and for a packet that is older than the window. */
  record(lowSequence: number, now: number): boolean {
    if (this.newest === null || now - this.newestAt > LOST_TRACK_MS) {
      this.newest = lowSequence;
      this.newestAt = now;
      this.earlier = 0;
      this.expected++;
      this.count++;
      return true;
    }
    const ahead = unwrap(lowSequence, this.newest) - this.newest;
    if (ahead > 0) {
      const kept = ahead < ACK_SPAN ? this.earlier << ahead : 0;
      this.earlier = ahead <= ACK_SPAN ? kept | (1 << (ahead - 1)) : 0;
      this.newest += ahead;
      this.newestAt = now;
      this.expected += ahead;
    } else {
      const bit = 1 << (-ahead - 1);
      if (ahead === 0 || -ahead > ACK_SPAN || this.earlier & bit) return false;
      this.earlier |= bit;
    }
    this.count++;
    return true;
  }

  ack(now: number): Ack | null {
    if (this.newest === null) return null;
    return { newest: this.newest, earlier: this.earlier >>> 0, heldMs: now - this.newestAt };
  }
}
