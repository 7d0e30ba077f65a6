import * as v from 'valibot';
import type { Clock } from '../../shared/netcode/clock.ts';
import {
  DATAGRAM_RATE,
  datagramCost,
  OFFER_RATE,
  TokenBucket,
} from '../../shared/netcode/transport/token-bucket.ts';
import { NO_WEBRTC, type Signal } from '../../shared/protocol/room-requests.ts';
import type { Roster } from './masters.ts';
import type { ServerPeer, WebRtcListener } from './webrtc-listener.ts';

const OFFER = v.pipe(v.string(), v.parseJson(), v.object({ type: v.literal('offer'), sdp: v.string() }));

interface Seat {
  salt: number;
  attempt: number;
  peer: ServerPeer | null;
  offers: TokenBucket;
  datagrams: TokenBucket;
}

export interface MatchPeersOptions {
  /** Null on a server without WebRTC. */
  listener(): WebRtcListener | null;
  now: Clock;
  signal(signal: Signal): void;
  receive(seat: number, datagram: Uint8Array): void;
}

/** The WebRTC connections of one dedicated master: at most one for each seat. */
export class MatchPeers {
  private readonly seats = new Map<number, Seat>();

  constructor(private readonly options: MatchPeersOptions) {}

  /** Closes the connection of any page that is no longer in the match. */
  update(salts: Roster['salts']): void {
    const { now } = this.options;
    const wanted = new Map(salts);
    for (const [seat, { salt, peer }] of this.seats) {
      if (wanted.get(seat) === salt) continue;
      peer?.close();
      this.seats.delete(seat);
    }
    for (const [seat, salt] of salts) {
      if (this.seats.has(seat)) continue;
      const [offers, datagrams] = [
        new TokenBucket(...OFFER_RATE, now),
        new TokenBucket(...DATAGRAM_RATE, now),
      ];
      this.seats.set(seat, { salt, attempt: 0, peer: null, offers, datagrams });
    }
  }

  /** `seat` is the sender's. Anything but a new offer is ignored. */
  accept({ seat, salt, attempt, data }: Signal): void {
    const { options } = this;
    const each = this.seats.get(seat);
    const offer = v.safeParse(OFFER, data);
    if (each?.salt !== salt || attempt <= each.attempt || !offer.success || !each.offers.spend()) return;
    const reply = (text: string): void => options.signal({ seat, salt, attempt, data: text });
    const listener = options.listener();
    if (!listener) return reply(NO_WEBRTC);
    each.peer?.close();
    [each.attempt, each.peer] = [attempt, null];
    try {
      each.peer = listener.accept(offer.output.sdp, (sdp) => reply(JSON.stringify({ type: 'answer', sdp })));
    } catch {
      // An invalid offer ends only this attempt.
      return;
    }
    each.peer.receive = (datagram): void => {
      if (each.datagrams.spend(datagramCost(datagram.length))) options.receive(seat, datagram);
    };
  }

  send(seat: number, datagram: Uint8Array): void {
    this.seats.get(seat)?.peer?.send(datagram);
  }

  close(): void {
    this.update([]);
  }
}
