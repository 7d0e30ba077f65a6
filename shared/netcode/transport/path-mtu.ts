import type { Clock } from '../clock.ts';
import { MAX_DATAGRAM_BYTES, type Link } from './link.ts';
import { cut, join, joinInOrder } from './split.ts';

/** The datagram sizes that are tried. The first fits the smallest packet that IPv4 promises, through TURN. */
const SIZES = [440, 600, 800, 1000, MAX_DATAGRAM_BYTES];
const [PROBES_PER_SIZE, PROBE_EVERY_MS] = [3, 150];
/** After a search has ended below the largest size, the next waits this long. */
const SEARCH_AGAIN_MS = 60_000;
/** Each datagram reports the largest size that its sender has received within this time. */
const REPORT_MS = 1000;
/** The path has narrowed if this many datagrams of the present size go unreported, over at least `REPORT_MS`. */
const MAX_UNREPORTED = 8;

// The first byte of a datagram. Its lowest bit is the RoutedLink's. Then come three bits of report, and these two.
const IS_PROBE = 1 << 4;
const IS_PIECE = 1 << 5;
/** A piece's second byte is five bits of id, two of index, and whether it is the last. */
const PIECE_HEADER_BYTES = 2;

const sizeIndexOf = (bytes: number): number => SIZES.findIndex((size) => bytes <= size);

/**
 * Path MTU discovery by probing, for a path on which large packets vanish without an error. A datagram that is longer
 * than what is known to pass goes in pieces, and starts a search for a larger size. Small traffic never probes.
 */
export class PathMtuLink implements Link {
  receive: Link['receive'] = null;
  /** An index into SIZES, as is `search.size`. */
  private passes = 0;
  private search = { size: SIZES.length - 1, probes: 0, dueAt: -Infinity };
  private unreported = { count: 0, since: 0 };
  private readonly receivedAt = SIZES.map(() => -Infinity);
  private nextId = 0;
  private readonly partial = new Map<
    number,
    { pieces: Map<number, Uint8Array>; count: number; at: number }
  >();

  constructor(
    readonly inner: Link,
    private readonly now: Clock,
  ) {
    inner.receive = (datagram) => this.accept(datagram);
  }

  get maxBytes(): number {
    return SIZES[this.passes];
  }

  send(datagram: Uint8Array): void {
    const now = this.now();
    const largest = Math.max(
      0,
      this.receivedAt.findLastIndex((at) => now - at < REPORT_MS),
    );
    const first = datagram[0] | (largest << 1);
    if (this.unreported.count >= MAX_UNREPORTED && now - this.unreported.since > REPORT_MS) {
      this.passes = this.unreported.count = 0;
      this.search = { size: SIZES.length - 1, probes: 0, dueAt: -Infinity };
    }
    if (datagram.length <= this.maxBytes)
      return this.transmit(join([Uint8Array.of(first), datagram.subarray(1)]), now);

    const id = this.nextId++ << 3;
    const body = datagram.subarray(1);
    const count = Math.ceil(body.length / (this.maxBytes - PIECE_HEADER_BYTES));
    cut(body, Math.ceil(body.length / count)).forEach((piece, index) => {
      const header = Uint8Array.of(first | IS_PIECE, id | (index << 1) | (index === count - 1 ? 1 : 0));
      this.transmit(join([header, piece]), now);
    });
    this.probe(first, now);
  }

  private transmit(datagram: Uint8Array, now: number): void {
    if (this.passes > 0 && sizeIndexOf(datagram.length) === this.passes && this.unreported.count++ === 0)
      this.unreported.since = now;
    this.inner.send(datagram);
  }

  /** From the largest size down. */
  private probe(first: number, now: number): void {
    const { search } = this;
    if (now < search.dueAt) return;
    if (search.probes === PROBES_PER_SIZE) [search.size, search.probes] = [search.size - 1, 0];
    if (search.size <= this.passes) {
      this.search = { size: SIZES.length - 1, probes: 0, dueAt: now + SEARCH_AGAIN_MS };
      return;
    }
    search.probes++;
    search.dueAt = now + PROBE_EVERY_MS;
    this.inner.send(new Uint8Array(SIZES[search.size]).fill(first | IS_PROBE, 0, 1));
  }

  private accept(datagram: Uint8Array): void {
    if (datagram.length === 0 || datagram.length > MAX_DATAGRAM_BYTES)
      return this.receive?.(datagram.subarray(0, 0));
    const now = this.now();
    const [first] = datagram;
    const reported = Math.min((first >> 1) & 7, SIZES.length - 1);
    this.receivedAt[sizeIndexOf(datagram.length)] = now;
    if (reported >= this.passes) [this.passes, this.unreported.count] = [reported, 0];
    const body =
      first & IS_PROBE ? null : first & IS_PIECE ? this.reassemble(datagram, now) : datagram.subarray(1);
    this.receive?.(join([Uint8Array.of(first & 1), ...(body ? [body] : [])]));
  }

  private reassemble(datagram: Uint8Array, now: number): Uint8Array | null {
    const [id, index] = [datagram[1] >> 3, (datagram[1] >> 1) & 3];
    const held = this.partial.get(id);
    // An id comes round again. A stale piece that is joined all the same fails the packet's check.
    const isFresh = held && !held.pieces.has(index) && now - held.at < REPORT_MS / 4;
    const each = isFresh ? held : { pieces: new Map<number, Uint8Array>(), count: Infinity, at: now };
    this.partial.set(id, each);
    each.pieces.set(index, datagram.subarray(PIECE_HEADER_BYTES));
    if (datagram[1] & 1) each.count = index + 1;
    if (each.pieces.size < each.count) return null;
    this.partial.delete(id);
    return joinInOrder(each.pieces);
  }
}
