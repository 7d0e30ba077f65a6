import type { Link } from '../../../shared/netcode/transport/link.ts';
import { RoutedLink } from '../../../shared/netcode/transport/routed-link.ts';
import { OFFER_RATE, TokenBucket } from '../../../shared/netcode/transport/token-bucket.ts';
import type { IceServer } from '../../../shared/protocol/room-events.ts';
import { NO_WEBRTC, type Signal } from '../../../shared/protocol/room-requests.ts';
import { SERVER_SEAT } from '../../../shared/protocol/room-state.ts';
import type { RouteName } from '../../address.ts';
import { PeerLink } from './peer-link.ts';
import { now } from './timer.ts';

/** How long an attempt has to connect, by how many have failed in a row. */
const ATTEMPT_MS = [5000, 7000, 9000, 11_000];
/** An attempt that once worked is given up after this much silence. */
const SILENT_MS = 3000;
const READ_ROUTE_MS = 1000;

/** What a Route needs of the server. */
export interface Signaling {
  /** False while signals would reach nobody. */
  readonly isOpen: boolean;
  readonly iceServers: IceServer[];
  /** The one route that this player allows, if their link names one. */
  readonly onlyRoute: RouteName | null;
  relay(seat: number, datagram: Uint8Array): void;
  signal(signal: Signal): void;
}

function iceConfig({ iceServers, onlyRoute }: Signaling): RTCConfiguration {
  if (onlyRoute === 'direct') return { iceServers: iceServers.filter((server) => !server.credential) };
  return { iceServers, iceTransportPolicy: onlyRoute === 'turn' ? 'relay' : 'all' };
}

/** The connection to one other player or a dedicated master: the relay from the first moment, and WebRTC whenever it can be had. */
export class Route {
  readonly link: RoutedLink;
  private readonly relay: Link;
  private readonly offers = new TokenBucket(...OFFER_RATE, now);
  private peer: PeerLink | null = null;
  private attempt = 0;
  private attemptAt = -Infinity;
  private failures = 0;
  /** The other end is a server without WebRTC. */
  private isRefused = false;
  private routeReadAt = 0;
  private webRtcRoute: RouteName = 'direct';

  /** The guest always makes the offer, so two attempts never cross. */
  constructor(
    private readonly signaling: Signaling,
    readonly seat: number,
    readonly salt: number,
    private readonly isGuest: boolean,
  ) {
    this.relay = { receive: null, send: (datagram) => signaling.relay(seat, datagram) };
    this.link = new RoutedLink(this.mayRelay ? this.relay : null, now);
  }

  get name(): RouteName | null {
    this.webRtcRoute = this.peer?.route ?? this.webRtcRoute;
    if (!this.mayRelay) return this.peer?.route ?? null;
    return this.link.onWebRtc ? this.webRtcRoute : 'relay';
  }

  receiveRelayed(datagram: Uint8Array): void {
    this.relay.receive?.(datagram);
  }

  receiveSignal({ salt, attempt, data }: Signal): void {
    if (salt !== this.salt) return;
    if (this.seat === SERVER_SEAT && data === NO_WEBRTC) {
      this.isRefused = true;
      return this.close();
    }
    if (attempt > this.attempt && !this.isGuest && this.offers.spend()) this.begin(attempt);
    if (attempt === this.attempt) this.peer?.accept(data);
  }

  poll(): void {
    if (now() - this.routeReadAt > (this.peer?.route ? READ_ROUTE_MS : 0)) {
      this.routeReadAt = now();
      this.peer?.readRoute();
    }
    // Without the server no new attempt could be signalled, and the old one may yet recover.
    if (!this.isGuest || !this.signaling.isOpen) return;
    const ageMs = now() - this.attemptAt;
    const hasWorked = this.link.peerSilentMs < ageMs;
    if (hasWorked) this.failures = 0;
    const hasFailed = hasWorked ? this.link.peerSilentMs > SILENT_MS : ageMs > ATTEMPT_MS[this.failures];
    if (!hasFailed) return;
    if (this.attempt > 0 && !hasWorked) this.failures = Math.min(this.failures + 1, ATTEMPT_MS.length - 1);
    this.begin(this.attempt + 1);
  }

  close(): void {
    this.link.usePeer(null);
    this.peer?.close();
    this.peer = null;
  }

  private get mayRelay(): boolean {
    // A server may have no WebRTC, so a link that names a route must not keep a player from a dedicated master.
    return this.seat === SERVER_SEAT || (this.signaling.onlyRoute ?? 'relay') === 'relay';
  }

  private begin(attempt: number): void {
    const { signaling, seat, salt } = this;
    this.close();
    this.attempt = attempt;
    this.attemptAt = now();
    if (signaling.onlyRoute === 'relay' || this.isRefused) return;
    this.peer = new PeerLink({
      initiator: this.isGuest,
      config: iceConfig(signaling),
      acceptsTurn: signaling.onlyRoute !== 'direct',
      signal: (data) => signaling.signal({ seat, salt, attempt, data }),
    });
    this.link.usePeer(this.peer);
  }
}
