import type { Pong } from '../../shared/protocol/room-events.ts';
import type { ClientChannel, ClientEvents } from '../rooms/client-channel.ts';
import type { RoomRegistry } from '../rooms/room-registry.ts';
import type { SeatApi } from '../rooms/seat-api.ts';
import type { ToPlayer, ToRoom } from './messages.ts';

/** The ClientChannel of a socket on another node. */
class RemoteChannel implements ClientChannel {
  seatApi: SeatApi | null = null;
  readonly pings = new Set<(pong: Pong) => void>();

  constructor(
    private readonly channelId: number,
    private readonly send: (message: ToPlayer) => void,
  ) {}

  emit<Name extends keyof ClientEvents>(name: Name, ...args: Parameters<ClientEvents[Name]>): void {
    this.send({ type: 'emit', channelId: this.channelId, name, args });
  }

  relay(frame: Uint8Array): void {
    this.send({ type: 'frame', channelId: this.channelId, frame });
  }

  ping(ms: number): Promise<Pong | null> {
    this.send({ type: 'ping', channelId: this.channelId, ms });
    return new Promise((resolve) => {
      this.pings.add(resolve);
      setTimeout(() => this.pings.delete(resolve) && resolve(null), ms).unref();
    });
  }

  disconnect(): void {
    this.send({ type: 'disconnect', channelId: this.channelId });
  }
}

/** One other node's clients that are in this node's rooms. A room treats them like local clients. */
export class RemoteClients {
  private readonly channels = new Map<number, RemoteChannel>();

  constructor(
    private readonly registry: RoomRegistry,
    private readonly send: (message: ToPlayer) => void,
  ) {}

  receive(message: ToRoom): void {
    const { channelId } = message;
    if (message.type === 'join') return void this.join(message);
    const remote = this.channels.get(channelId);
    if (!remote) return message.type === 'gone' ? undefined : this.send({ type: 'disconnect', channelId });
    switch (message.type) {
      case 'request':
        return remote.seatApi?.request(message.name, message.request, (dropped) =>
          this.send({ type: 'done', channelId, dropped }),
        );
      case 'relay':
        return void remote.seatApi?.relay(message.frame);
      case 'pong':
        return remote.pings.forEach((resolve) => resolve(message.pong));
      case 'gone':
        this.channels.delete(channelId);
        return remote.seatApi?.close();
    }
  }

  /** The clients then reconnect and rejoin. */
  disconnectAll(): void {
    const remotes = [...this.channels.values()];
    this.channels.clear();
    for (const remote of remotes) remote.disconnect();
    for (const { seatApi } of remotes) seatApi?.close();
  }

  private async join({ channelId, address, request }: Extract<ToRoom, { type: 'join' }>): Promise<void> {
    const remote = new RemoteChannel(channelId, this.send);
    this.channels.set(channelId, remote);
    const result = await this.registry.join(remote, address, request);
    if (!result || typeof result === 'string' || 'node' in result) {
      this.channels.delete(channelId);
      return this.send({ type: 'seated', channelId, assignment: typeof result === 'string' ? result : null });
    }
    remote.seatApi = result.seatApi;
    if (this.channels.get(channelId) !== remote) return result.seatApi.close();
    this.send({ type: 'seated', channelId, assignment: result.assignment });
  }
}
