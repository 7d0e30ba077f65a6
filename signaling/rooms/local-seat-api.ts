import { DATAGRAM_RATE, datagramCost, TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { hostSeat, isStarted, masterSeat, SERVER_SEAT } from '../../shared/protocol/room-state.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import type { SeatApi, JoinResult, ClientChannel, RoomRequests } from './client-channel.ts';
import type { RoomNotifier } from './room-notifier.ts';
import type { Membership, RoomTable } from './room-table.ts';

/** How long a master has to answer the server before a claim against it is granted. */
const MASTER_ANSWER_MS = 2000;
/** After a restart, the master gets this long to find the server before a claim is heard. */
const RESTORE_GRACE_MS = 5000;
/** What one player may have others told: a second, and in a burst. Past it, chat and claims are dropped, and changes are told once a second. */
const BROADCAST_RATE = [10, 60] as const;
/** A spectator's other requests are out of place. */
const SPECTATOR_REQUESTS: (keyof RoomRequests)[] = ['rename', 'say', 'leave', 'unload', 'signal'];

export interface RoomServices {
  rooms: RoomTable;
  notifier: RoomNotifier;
}

/** Puts a line in a seat, in place of any that was there. */
export function seat(
  services: RoomServices,
  channel: ClientChannel,
  entered: Membership,
  page: number,
): JoinResult {
  const { rooms, notifier } = services;
  const { room, member } = entered;
  const old = member.channel;
  if (member.page !== page) old?.emit('replaced');
  room.connect(member, channel, page);
  room.lastRequestAt = rooms.now();
  old?.disconnect();
  notifier.broadcast(room);
  const assignment = {
    seat: member.seat,
    token: rooms.tokenFor(member),
    room: notifier.describe(room),
    holder: member.holder,
  };
  return { assignment, seatApi: localSeatApi(services, channel, entered) };
}

/** Lets a line act only within its own room and rights. */
function localSeatApi(
  { rooms, notifier }: RoomServices,
  channel: ClientChannel,
  entered: Membership,
): SeatApi {
  const datagramBucket = new TokenBucket(...DATAGRAM_RATE, rooms.now);
  const broadcastBucket = new TokenBucket(...BROADCAST_RATE, rooms.now);
  /** A socket whose seat has moved to another is in no room. */
  const place = (): Membership | null => (entered.member.channel === channel ? entered : null);

  /** Makes a handler that changes the sender's room, and then tells everyone in it. */
  const changing =
    <Request>(change: (here: Membership, request: Request) => void) =>
    (request: Request): void => {
      const here = place();
      if (!here) return;
      change(here, request);
      if (!place() || broadcastBucket.spend()) notifier.broadcast(here.room);
      else notifier.broadcastLater(here.room);
    };

  /** The same, for what only the host may do, and only in the lobby. */
  const hosting = <Request>(
    change: (here: Membership, request: Request) => void,
  ): ((request: Request) => void) =>
    changing<Request>((here, request) => {
      if (isStarted(here.room) || here.member.seat !== hostSeat(here.room)) return;
      here.room.outdateTickets();
      change(here, request);
    });

  /** A spectator can be removed at any time, and a player only in the lobby. */
  function kick({ room, member: host }: Membership, { seat }: Requests['kick']): void {
    const member = room.at(seat);
    if (!member || member === host || host !== room.host) return;
    if (isStarted(room) && !isSpectator(seat)) return;
    member.channel?.emit('kicked');
    room.ban(member);
    rooms.remove({ room, member });
  }

  /** Nobody is the referee of a dedicated match, so its host cannot end it on others before it is over. */
  function endMatch({ room, member }: Membership): void {
    const isContested = room.isDedicated && room.members.length > 1 && !notifier.masters.isOver(room.code);
    if (isStarted(room) && room.host === member && !isContested) room.endMatch();
  }

  /**
   * Play goes only between the master and each guest, and only within a started room. A guest's flood stops here,
   * before it can fill the master's socket or thread at the others' cost.
   */
  function across(seat: number, bytes: number): Membership | null {
    const here = place();
    if (!here || !isStarted(here.room) || seat === here.member.seat) return null;
    const master = masterSeat(here.room);
    if (here.member.seat === master) return here;
    return seat === master && datagramBucket.spend(datagramCost(bytes)) ? here : null;
  }

  /** The server alone raises the epoch, and not against a master who still answers it. */
  function claim({ epoch }: Requests['claim']): void {
    const here = place();
    if (!here || !isStarted(here.room) || here.room.isDedicated || here.room.epoch !== epoch) return;
    const { room } = here;
    const crown = changing<null>(({ member }) => room.epoch === epoch && room.promote(member));
    const asked = room.host?.channel;
    if (asked) {
      // The master pays for each answer out of its own allowance.
      if (!broadcastBucket.spend()) return;
      void asked.ping(MASTER_ANSWER_MS).then((isAnswered) => {
        // A master who came back on a new socket in the meantime is as good as an answer.
        if (!isAnswered && place() && (room.host?.channel ?? asked) === asked) crown(null);
      });
    } else if (!room.host || rooms.now() - room.restoredAt > RESTORE_GRACE_MS) {
      crown(null);
    }
  }

  /** One that gives false was out of place. */
  const handlers: { [Name in keyof RoomRequests]: (request: RoomRequests[Name]) => unknown } = {
    rename: changing(({ member }, { name }) => (member.name = name || member.name)),
    ready: changing(({ room, member }, { ready }) => isStarted(room) || (member.ready = ready)),
    kilt: changing(({ room, member }, { kilt }) => room.isKiltTaken(kilt) || (member.kilt = kilt)),
    side: changing(({ room, member }, { side }) => {
      if (!isStarted(room) && !room.changeSide(member, side)) channel.emit('lobbyError', 'sideFull');
    }),
    say({ text }) {
      const here = place();
      if (!here || !text || !broadcastBucket.spend()) return false;
      const { room, member } = here;
      // A spectator sees both sides, and must not tell one of the other.
      const recipients = isStarted(room) && isSpectator(member.seat) ? room.spectators : room.occupants;
      for (const { channel: to } of recipients) to?.emit('said', { name: member.name, text });
      return true;
    },
    configure: hosting(({ room }, { settings, isPublic, isDedicated, password }) => {
      if (settings && !room.configure(settings)) channel.emit('lobbyError', 'crowded');
      if (password !== undefined) room.passwordHash = rooms.hashPassword(room, password);
      room.isPublic = isPublic ?? room.isPublic;
      room.setDedicated(isDedicated ?? room.isDedicated);
    }),
    bot: hosting(({ room }, { seat, seated }) => room.setBot(seat, seated)),
    kick: changing(kick),
    start: hosting(({ room, member }) => room.start(member, notifier.availability(room))),
    endMatch: changing(endMatch),
    rematch: changing(({ room, member }) => {
      if (isStarted(room)) member.ready = true;
      room.startRematchIfAgreed(rooms.now());
    }),
    leave: changing((here) => rooms.remove(here)),
    unload: changing(({ room, member }) => room.disconnect(member, 'gone', rooms.now())),
    claim,
    signal(signal) {
      const here = across(signal.seat, signal.data.length);
      if (!here) return false;
      here.room.at(signal.seat)?.channel?.emit('signal', { ...signal, seat: here.member.seat });
      return true;
    },
  };

  return {
    request(name, request, done) {
      const here = place();
      if (!here || (isSpectator(here.member.seat) && !SPECTATOR_REQUESTS.includes(name))) return done(false);
      here.room.lastRequestAt = rooms.now();
      done(handlers[name](request) !== false);
    },
    /** The relay. It reads one byte, the seat to send to, and puts the sender's in its place. */
    relay(frame) {
      const to = frame[0];
      const here = across(to, frame.length - 1);
      if (!here) return false;
      frame[0] = here.member.seat;
      if (to === SERVER_SEAT) notifier.masters.receive(here.room.code, frame);
      else here.room.at(to)?.channel?.relay(frame);
      return true;
    },
    close: () => changing<null>(({ room, member }) => room.disconnect(member, 'away', rooms.now()))(null),
  };
}
