import type { Clock } from '../clock.ts';
import type { Link } from './link.ts';
import { PathMtuLink } from './path-mtu.ts';

/** After this long without a packet, a path is in doubt, and datagrams are sent on both paths. */
export const DOUBT_MS = 300;
/** After this long without confirmation, traffic falls back to the relay until WebRTC passes probation again. */
const FALLBACK_MS = 1200;
/** How long WebRTC must work before it is trusted, indexed by its number of recent failures. */
const PROBATION_MS = [0, 2000, 5000, 9000];
const RESET_FAILURES_MS = 60_000;

/** The first byte of each datagram: whether its sender is receiving from the other end over WebRTC. */
const RECEIVES_FROM_PEER = 1;

/**
 * Combines two Links: the relay, and WebRTC when it works. ICE takes many seconds to report a failure, so the two ends
 * detect it themselves: every datagram says whether its sender is receiving over WebRTC. No timer is needed, since the
 * Connection above sends several times a second.
 */
export class RoutedLink implements Link {
  receive: Link['receive'] = null;
  /** The number of datagrams that were too short to hold the header byte. */
  malformed = 0;

  private peer: PathMtuLink | null = null;
  private trusted = false;
  private failures = 0;
  private peerReceivedAt = -Infinity;
  private relayReceivedAt = -Infinity;
  /**
   * When the other end last confirmed that it receives over WebRTC, and when its unbroken run of confirmations began.
   */
  private confirmedAt = -Infinity;
  private confirmedSince = 0;
  private isUnconfirmed = true;

  /** Without a relay, everything goes over WebRTC, trusted or not. */
  constructor(
    private readonly relay: Link | null,
    private readonly now: Clock,
  ) {
    if (relay) relay.receive = (datagram) => this.accept(datagram, false);
  }

  /** Whether WebRTC carries the traffic in both directions. */
  get onWebRtc(): boolean {
    this.updateTrust();
    return this.trusted && this.peerSilentMs <= FALLBACK_MS;
  }

  get peerSilentMs(): number {
    return this.now() - this.peerReceivedAt;
  }

  get silentMs(): number {
    return this.now() - Math.max(this.peerReceivedAt, this.relayReceivedAt);
  }

  usePeer(peer: Link | null): void {
    if (this.peer) this.peer.inner.receive = null;
    this.peer = peer && new PathMtuLink(peer, this.now);
    if (this.peer) this.peer.receive = (datagram) => this.accept(datagram, true);
  }

  send(packet: Uint8Array): void {
    const now = this.now();
    const datagram = new Uint8Array(1 + packet.length);
    datagram[0] = now - this.peerReceivedAt < DOUBT_MS ? RECEIVES_FROM_PEER : 0;
    datagram.set(packet, 1);

    this.updateTrust();
    const { trusted } = this;
    const inDoubt = !this.peer || this.isUnconfirmed || now - this.confirmedAt > DOUBT_MS;
    if (!trusted || inDoubt) this.relay?.send(datagram);
    // While the relay carries the traffic, WebRTC gets the first byte alone, as a probe.
    const relayWorks = now - this.relayReceivedAt < DOUBT_MS;
    this.peer?.send(trusted || !relayWorks ? datagram : datagram.subarray(0, 1));
  }

  private accept(datagram: Uint8Array, overPeer: boolean): void {
    if (datagram.length === 0) {
      this.malformed++;
      return;
    }
    const now = this.now();
    this.updateTrust();
    if (overPeer) this.peerReceivedAt = now;
    else this.relayReceivedAt = now;
    this.isUnconfirmed = datagram[0] !== RECEIVES_FROM_PEER;
    if (!this.isUnconfirmed) {
      if (now - this.confirmedAt > FALLBACK_MS) this.confirmedSince = now;
      this.confirmedAt = now;
    }
    if (datagram.length > 1) this.receive?.(datagram.subarray(1));
  }

  private updateTrust(): void {
    const working = this.now() - this.confirmedAt <= FALLBACK_MS;
    const workedMs = this.confirmedAt - this.confirmedSince;
    if (this.trusted && !working) {
      this.trusted = false;
      this.failures = workedMs > RESET_FAILURES_MS ? 1 : Math.min(this.failures + 1, PROBATION_MS.length - 1);
    } else if (working && workedMs >= PROBATION_MS[this.failures]) {
      this.trusted = true;
    }
  }
}
