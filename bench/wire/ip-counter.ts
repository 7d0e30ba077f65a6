import type { Clock } from '../../shared/netcode/clock.ts';
import { HEADER_BYTES, TRANSPORT_ACK_BYTES } from '../../shared/netcode/transport/headers.ts';
import type { Link } from '../../shared/netcode/transport/link.ts';

export type Route = keyof typeof TRANSPORT_ACK_BYTES;

/** An SCTP ack that shares a packet with data. */
const BUNDLED_ACK_BYTES = 16;
const DELAYED_ACK_MS = 200;

/**
 * Counts the IP bytes that leave one end of a Link, with the transport's acks of what arrives there. SCTP's ack rides on
 * the next packet, unless a second packet arrives or 200 ms pass first. TCP is taken to acknowledge each packet alone.
 */
export class IpCounter {
  private counts = { bytes: 0, packets: 0, arrivals: 0, bundledAcks: 0, loneAcks: 0 };
  private owedSince: number | null = null;

  constructor(
    link: Link,
    private readonly now: Clock,
  ) {
    const [send, receive] = [link.send.bind(link), link.receive];
    link.send = (datagram): void => {
      this.counts.bytes += datagram.length;
      this.counts.packets++;
      if (this.owesAck()) this.counts.bundledAcks++;
      this.owedSince = null;
      send(datagram);
    };
    link.receive = (datagram): void => {
      this.counts.arrivals++;
      const isSecond = this.owesAck();
      if (isSecond) this.counts.loneAcks++;
      this.owedSince = isSecond ? null : now();
      receive?.(datagram);
    };
  }

  /** Over the `seconds` since it was made. */
  kbits(seconds: number): Record<Route, number> {
    const { bytes, packets, arrivals, bundledAcks, loneAcks } = this.counts;
    const on = (route: Route, acks: number, more: number): number =>
      ((bytes + packets * HEADER_BYTES[route] + acks * TRANSPORT_ACK_BYTES[route] + more) * 8) /
      seconds /
      1000;
    const bundled = bundledAcks * BUNDLED_ACK_BYTES;
    return {
      direct: on('direct', loneAcks, bundled),
      turn: on('turn', loneAcks, bundled),
      relay: on('relay', arrivals, 0),
    };
  }

  private owesAck(): boolean {
    if (this.owedSince === null) return false;
    if (this.now() - this.owedSince <= DELAYED_ACK_MS) return true;
    this.counts.loneAcks++;
    this.owedSince = null;
    return false;
  }
}
