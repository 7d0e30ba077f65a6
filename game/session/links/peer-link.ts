import type SimplePeer from 'simple-peer';
import { MAX_BACKLOG_BYTES, type Link } from '../../../shared/netcode/transport/link.ts';

export interface PeerOptions {
  initiator: boolean;
  config: RTCConfiguration;
  /** False to ignore the other end's TURN candidates. */
  acceptsTurn: boolean;
  signal: (data: string) => void;
}

interface Stat {
  id: string;
  type: string;
  selected?: boolean;
  selectedCandidatePairId?: string;
  localCandidateId?: string;
  remoteCandidateId?: string;
  candidateType?: string;
  relayProtocol?: string;
}

function routeIn(stats: Stat[]): 'direct' | 'turn' | null {
  const byId = (id: string | undefined): Stat | undefined => stats.find((stat) => stat.id === id);
  // Chromium names the pair on its transport, and Firefox marks the pair itself.
  const named = byId(stats.find((stat) => stat.selectedCandidatePairId)?.selectedCandidatePairId);
  const pair = named ?? stats.find((stat) => stat.selected);
  if (!pair) return null;
  const ends = [byId(pair.localCandidateId), byId(pair.remoteCandidateId)];
  return ends.some((end) => end?.candidateType === 'relay' || end?.relayProtocol) ? 'turn' : 'direct';
}

/** One attempt at WebRTC: a single data channel that neither orders nor resends. */
export class PeerLink implements Link {
  receive: Link['receive'] = null;
  /** Null until the channel is open. */
  route: 'direct' | 'turn' | null = null;
  /** Null until simple-peer has loaded, which someone who plays alone never needs. */
  private peer: SimplePeer.Instance | null = null;
  private readonly opened: Promise<void>;
  private isClosed = false;

  constructor(private readonly options: PeerOptions) {
    // Where the browser has no WebRTC the channel never opens, and the relay carries on.
    this.opened = this.open().catch(() => this.close());
  }

  send(datagram: Uint8Array): void {
    if (!this.peer?.connected || this.peer.bufferSize > MAX_BACKLOG_BYTES) return;
    try {
      this.peer.send(datagram);
    } catch {
      this.close();
    }
  }

  /** What the other end says is untrusted. An invalid signal ends only this attempt. */
  accept(data: string): void {
    if (!this.options.acceptsTurn && data.includes(' typ relay')) return;
    this.opened.then(() => this.peer?.signal(data)).catch(() => this.close());
  }

  /** ICE may move to a better pair at any time, so call this now and then. */
  readRoute(): void {
    if (!this.peer?.connected) return;
    const peer = this.peer as unknown as { getStats(then: (error: unknown, stats?: Stat[]) => void): void };
    peer.getStats((_, stats = []) => (this.route = routeIn(stats) ?? this.route));
  }

  close(): void {
    this.isClosed = true;
    this.peer?.destroy();
  }

  private async open(): Promise<void> {
    const { default: Peer } = await import('simple-peer');
    if (this.isClosed) return;
    const { initiator, config, signal } = this.options;
    this.peer = new Peer({ initiator, config, channelConfig: { ordered: false, maxRetransmits: 0 } });
    this.peer.on('signal', (data) => signal(JSON.stringify(data)));
    this.peer.on('connect', () => this.readRoute());
    this.peer.on('data', (data: Uint8Array) => this.receive?.(new Uint8Array(data)));
    // simple-peer destroys itself after an error, which is all that anyone needs to know.
    this.peer.on('error', () => undefined);
  }
}
