import {
  decideClaim,
  patienceMs,
  PING_TIMEOUT_MS,
  REACH_TIMEOUT_MS,
} from '../../shared/netcode/migration/grant-claim.ts';
import { DATAGRAM_RATE, datagramCost, TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import { isStarted, masterSeat, SERVER_SEAT } from '../../shared/protocol/room-state.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import { ROOM_CHANGES, type ChangeName, type RequestContext } from './room-changes.ts';
import type { Dropped, RoomRequests, SeatApi } from './seat-api.ts';
import type { Occupant } from './state/occupant.ts';

/**
 * How often one client may cause messages to others: per second, and in a burst. Past it, chat and claims are dropped,
 * and changes to the room are broadcast once a second.
 */
const BROADCAST_RATE = [10, 60] as const;
const LINES_REMEMBERED = 16;
/** Any other request from a spectator is invalid. */
const SPECTATOR_REQUESTS: (keyof RoomRequests)[] = ['rename', 'say', 'leave', 'unload', 'signal'];

/** The SeatApi of a room on this node. It lets a client act only within its own room and rights. */
export class LocalSeatApi implements SeatApi {
  private readonly datagramBucket: TokenBucket;
  private readonly broadcastBucket: TokenBucket;

  constructor(private readonly context: RequestContext) {
    this.datagramBucket = new TokenBucket(...DATAGRAM_RATE, context.rooms.now);
    this.broadcastBucket = new TokenBucket(...BROADCAST_RATE, context.rooms.now);
  }

  request<Name extends keyof RoomRequests>(
    name: Name,
    request: RoomRequests[Name],
    done: (dropped: Dropped) => void,
  ): void {
    const { room, member, rooms } = this.context;
    if (!this.isSeated || (isSpectator(member.seat) && !SPECTATOR_REQUESTS.includes(name)))
      return done('malformed');
    room.lastRequestAt = rooms.now();
    if (name === 'say') return done(this.say(request as RoomRequests['say']));
    if (name === 'signal') return done(this.signal(request as RoomRequests['signal']));
    if (name === 'claim') this.claim(request as RoomRequests['claim']);
    else if (name === 'present') this.reportPresent(request as RoomRequests['present']);
    else this.change(name, request);
    done(null);
  }

  /** Reads only the first byte, the recipient's seat, and replaces it with the sender's. */
  relay(frame: Uint8Array): Dropped {
    const { room, member, notifier } = this.context;
    const to = frame[0];
    const dropped = this.checkSendTo(to, frame.length - 1);
    if (dropped) return dropped;
    frame[0] = member.seat;
    if (to === SERVER_SEAT) notifier.masters.receive(room.code, frame);
    else room.at(to)?.channel?.relay(frame);
    return null;
  }

  close(): void {
    const { room, member, rooms } = this.context;
    if (!this.isSeated) return;
    room.disconnect(member, 'away', rooms.now());
    this.broadcast();
  }

  /** False once the client has left, or another socket has taken its seat. */
  private get isSeated(): boolean {
    return this.context.member.channel === this.context.channel;
  }

  private change<Name extends ChangeName>(name: Name, request: RoomRequests[Name]): void {
    ROOM_CHANGES[name](this.context, request);
    this.broadcast();
  }

  /** A departure is always broadcast at once. */
  private broadcast(): void {
    const { room, notifier } = this.context;
    if (!this.isSeated || this.broadcastBucket.spend()) notifier.broadcast(room);
    else notifier.broadcastLater(room);
  }

  private say({ text, id }: RoomRequests['say']): Dropped {
    const { room, member } = this.context;
    if (!text) return 'malformed';
    if (id !== undefined && member.lastSaid?.includes(id)) return null;
    if (!this.broadcastBucket.spend()) return 'rateLimited';
    if (id !== undefined) member.lastSaid = [...(member.lastSaid ?? []), id].slice(-LINES_REMEMBERED);
    // A spectator sees both sides, so during a match its chat goes only to other spectators.
    const recipients = isStarted(room) && isSpectator(member.seat) ? room.spectators : room.occupants;
    const line = { name: member.name, text };
    for (const each of recipients) {
      if (each.channel) each.channel.emit('said', line);
      else each.missed = [...(each.missed ?? []), line].slice(-LINES_REMEMBERED);
    }
    return null;
  }

  private signal(signal: RoomRequests['signal']): Dropped {
    const { room, member, notifier } = this.context;
    const dropped = this.checkSendTo(signal.seat, signal.data.length);
    if (dropped) return dropped;
    const passed = { ...signal, seat: member.seat };
    if (signal.seat === SERVER_SEAT) notifier.masters.signal(room.code, passed);
    else room.at(signal.seat)?.channel?.emit('signal', passed);
    return null;
  }

  /**
   * Datagrams and signals pass only between the master and a guest, and only during a match. A guest is rate-limited
   * here, so that its flood cannot fill the master's socket or thread.
   */
  private checkSendTo(seat: number, bytes: number): Dropped {
    const { room, member } = this.context;
    if (!this.isSeated || !isStarted(room) || seat === member.seat) return 'malformed';
    const master = masterSeat(room);
    if (member.seat === master) return null;
    if (seat !== master) return 'malformed';
    return this.datagramBucket.spend(datagramCost(bytes)) ? null : 'rateLimited';
  }

  private reportPresent({ seats, isOver }: RoomRequests['present']): void {
    const { room, member } = this.context;
    if (member !== room.host || room.isDedicated) return;
    room.presentSeats = seats;
    if (room.setOver(isOver)) this.broadcast();
  }

  /** Carries out the decision of `decideClaim`. */
  private claim(request: RoomRequests['claim'], isMasterAlive?: boolean): void {
    const { room, member, rooms, channel } = this.context;
    const { host } = room;
    const witnesses = room.members.filter((each) => each.channel && each !== member && each !== host);
    const decision = decideClaim({
      claimedEpoch: request.epoch,
      epoch: room.epoch,
      canMigrate: isStarted(room) && !room.isDedicated,
      master: host?.channel ? 'connected' : host ? 'disconnected' : 'gone',
      hasWitnesses: witnesses.length > 0,
      isBehind: room.presentSeats?.includes(member.seat) === false,
      insists: request.insists ?? false,
      sinceOutageMs: rooms.now() - Math.max(room.restoredAt, rooms.outageAt),
      isMasterAlive,
    });
    if (decision === 'grant') {
      room.promote(member);
      this.broadcast();
    }
    if (decision === 'defer') channel.emit('claimDeferred');
    // Each answer counts against its sender's own message rate, so pings are rate-limited.
    if (decision === 'ping' && host && this.broadcastBucket.spend())
      void isAlive(host, witnesses, request.silentMs).then(
        (answer) => this.isSeated && this.claim(request, answer),
      );
  }
}

async function isAlive(master: Occupant, witnesses: Occupant[], silentMs = Infinity): Promise<boolean> {
  const { channel } = master;
  const [own, ...others] = [master, ...witnesses].map(async (each) => each.channel?.ping(PING_TIMEOUT_MS));
  const isReachable = channel ? ((await channel.reach?.(REACH_TIMEOUT_MS)) ?? null) : false;
  if (silentMs < patienceMs(isReachable) || (isReachable !== false && (await own))) return true;
  const isHeard = (await Promise.all(others)).some((pong) => pong?.hearsMaster);
  return isHeard || (master.channel !== null && master.channel !== channel);
}
