import type { Clock } from '../../shared/netcode/clock.ts';
import { DATAGRAM_RATE, datagramCost, TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import type { Signal } from '../../shared/protocol/room-requests.ts';
import { MESSAGE_RATE } from '../config/limits.ts';
import type { Dropped, JoinResult, RoomRequests, SeatApi } from '../rooms/seat-api.ts';
import type { SocketChannel } from '../sockets/socket-channel.ts';
import type { ToPlayer, ToRoom } from './messages.ts';

/** More pending requests than a whole burst means that the room's node is not responding. */
const [, MAX_PENDING] = MESSAGE_RATE;

/** This node's sockets that are in other nodes' rooms, by the room's code. */
export type ChannelsByRoom = Map<string, Set<SocketChannel>>;

export interface RemoteSeatOptions {
  channelId: number;
  channel: SocketChannel;
  channelsByRoom: ChannelsByRoom;
  now: Clock;
  send: (message: ToRoom) => void;
  /** Null if the room was not there, or its node has been lost. */
  onResult: (result: JoinResult | null) => void;
  onClosed: () => void;
}

/** The SeatApi of a room on another node. */
export class RemoteSeatApi implements SeatApi {
  private readonly waiting: ((dropped: Dropped) => void)[] = [];
  private readonly datagramBucket: TokenBucket;
  private code: string | null = null;

  constructor(private readonly options: RemoteSeatOptions) {
    this.datagramBucket = new TokenBucket(...DATAGRAM_RATE, options.now);
  }

  request<Name extends keyof RoomRequests>(
    name: Name,
    request: RoomRequests[Name],
    done: (dropped: Dropped) => void,
  ): void {
    const { channelId, send } = this.options;
    const local = name === 'signal' ? this.localRecipient((request as Signal).seat) : null;
    if (local) {
      if (!this.mayForward((request as Signal).data.length)) return done('rateLimited');
      local.to.emit('signal', { ...(request as Signal), seat: local.from });
      return done(null);
    }
    if (this.waiting.push(done) > MAX_PENDING) return this.disconnect();
    send({ type: 'request', channelId, name, request });
  }

  relay(frame: Uint8Array): Dropped {
    const { channelId, channel, send } = this.options;
    const local = this.localRecipient(frame[0]);
    if (local) {
      if (!this.mayForward(frame.length - 1)) return 'rateLimited';
      frame[0] = local.from;
      local.to.relay(frame);
    } else if (channel.seatInfo) {
      send({ type: 'relay', channelId, frame });
    }
    return channel.seatInfo ? null : 'malformed';
  }

  close(): void {
    const { channelId, channel, channelsByRoom, send, onClosed } = this.options;
    const others = channelsByRoom.get(this.code ?? '');
    if (others?.delete(channel) && others.size === 0) channelsByRoom.delete(this.code ?? '');
    send({ type: 'gone', channelId });
    onClosed();
  }

  /**
   * A client that has joined reconnects, and finds the room wherever it is by then. A join in progress is retried.
   */
  disconnect(): void {
    if (this.code === null) this.refuse(null);
    else this.options.channel.disconnect();
  }

  /** Stops waiting for the answer to a join, if it has not come. */
  cancelJoin(): void {
    if (this.code === null) this.refuse(null);
  }

  receive(message: ToPlayer): void {
    const { channelId, channel, channelsByRoom, send, onResult } = this.options;
    switch (message.type) {
      case 'seated':
        if (!message.assignment || typeof message.assignment === 'string')
          return this.refuse(message.assignment);
        this.code = message.assignment.room.code;
        channelsByRoom.set(
          this.code,
          (channelsByRoom.get(this.code) ?? new Set<SocketChannel>()).add(channel),
        );
        return onResult({ seatApi: this, assignment: message.assignment });
      case 'done':
        return this.waiting.shift()?.(message.dropped);
      case 'emit':
        return channel.emit(message.name, ...message.args);
      case 'frame':
        return channel.relay(message.frame);
      case 'ping':
        return void channel.ping(message.ms).then((pong) => pong && send({ type: 'pong', channelId, pong }));
      case 'disconnect':
        return this.disconnect();
    }
  }

  private refuse(error: Exclude<JoinResult, object> | null): void {
    this.close();
    this.options.onResult(error);
  }

  /** Local delivery bypasses the room's LocalSeatApi, so the limit on a guest's datagrams is applied here too. */
  private mayForward(bytes: number): boolean {
    const { seatInfo } = this.options.channel;
    return seatInfo?.seat === seatInfo?.master || this.datagramBucket.spend(datagramCost(bytes));
  }

  /**
   * The socket in `seat`, if it is also on this node and one of the two is the master. Their traffic then skips
   * Redis.
   */
  private localRecipient(seat: number): { from: number; to: SocketChannel } | null {
    const { channel, channelsByRoom } = this.options;
    const own = channel.seatInfo;
    if (!own || seat === own.seat || (own.master !== own.seat && own.master !== seat)) return null;
    for (const to of channelsByRoom.get(own.code) ?? [])
      if (to.seatInfo?.seat === seat) return { from: own.seat, to };
    return null;
  }
}
