import { isStarted } from '../../shared/protocol/room-state.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import type { ClientChannel } from './client-channel.ts';
import { changeSide, configure, setBot, setDedicated, takeSeat } from './state/lobby.ts';
import type { RoomNotifier } from './room-notifier.ts';
import type { Membership, RoomTable } from './room-table.ts';
import type { RoomRequests } from './seat-api.ts';
import { absentMs } from './state/occupant.ts';
import { defaultName } from './state/room.ts';

/** The sender of a request, their room, and what a request may act on. */
export interface RequestContext extends Membership {
  channel: ClientChannel;
  rooms: RoomTable;
  notifier: RoomNotifier;
}

export type ChangeName = Exclude<keyof RoomRequests, 'say' | 'signal' | 'claim' | 'present'>;

type Change<Name extends ChangeName> = (context: RequestContext, request: RoomRequests[Name]) => void;

/** A player who has been absent for less may only be reloading. */
const RELOAD_MS = 5000;

/** Wraps a change that only the owner may make. */
const ownerOnly =
  <Request>(change: (context: RequestContext, request: Request) => void) =>
  (context: RequestContext, request: Request): void => {
    const { room, member } = context;
    if (member.seat !== room.owner) return;
    room.outdateTickets();
    change(context, request);
  };

/** The requests that change a room. Each checks the sender's rights; the caller broadcasts the result. */
export const ROOM_CHANGES: { [Name in ChangeName]: Change<Name> } = {
  rename({ member }, { name }) {
    member.name = name || defaultName(member.seat);
  },
  ready({ room, member }, { ready }) {
    if (!isStarted(room)) member.ready = ready;
  },
  fitness({ member }, { fitness }) {
    member.fitness = fitness;
  },
  kilt({ room, member }, { kilt }) {
    if (!room.isKiltTaken(kilt)) member.kilt = kilt;
  },
  side({ room, member, channel }, { side }) {
    if (!isStarted(room) && !changeSide(room, member, side)) channel.emit('lobbyError', 'sideFull');
  },
  takeSeat({ room, member }, { seat }) {
    if (!isStarted(room)) takeSeat(room, member, seat);
  },
  configure: ownerOnly(
    ({ room, rooms, channel }, { settings, isPublic, isDedicated, mayOthersSell, password }) => {
      if (password !== undefined) {
        if (password !== room.password) room.lapsed = [];
        room.passwordHash = rooms.credentials.hashPassword(room, password);
        room.password = password;
      }
      room.wasPublic = isStarted(room) && room.mayHaveStrangers;
      room.isPublic = isPublic ?? room.isPublic;
      room.sellingChoice = mayOthersSell ?? room.sellingChoice;
      if (isStarted(room)) return;
      if (settings && !configure(room, settings)) channel.emit('lobbyError', 'crowded');
      setDedicated(room, isDedicated ?? room.isDedicated);
    },
  ),
  bot: ownerOnly(({ room }, { seat, seated }) => isStarted(room) || setBot(room, seat, seated)),
  start: ownerOnly(
    ({ room, member, notifier }) => isStarted(room) || room.start(member, notifier.availability(room)),
  ),
  kick: ownerOnly(({ room, rooms }, { seat, mayReturn }) => {
    const member = room.at(seat);
    if (!member || seat === room.owner || (room.hasFixedSeats && !isSpectator(seat))) return;
    if (mayReturn) return member.channel ? undefined : rooms.release({ room, member });
    member.channel?.emit('kicked');
    room.ban(member);
    rooms.remove({ room, member });
  }),
  /** The owner cannot end a dedicated match early on others. A match whose master has gone, its last player can end. */
  endMatch({ room, member, rooms, notifier }) {
    const isContested = room.isDedicated && room.members.length > 1 && !notifier.masters.isOver(room.code);
    const isOrphaned =
      !room.isDedicated &&
      !room.host &&
      room.members.every((each) => each === member || absentMs(each, rooms.now()) > RELOAD_MS);
    if (isStarted(room) && (member.seat === room.owner || isOrphaned) && !isContested) room.endMatch();
  },
  rematch({ room, member, rooms }, { seats = room.members.map(({ seat }) => seat) }) {
    if (!isStarted(room) || !seats.every((seat) => room.at(seat))) return;
    Object.assign(member, { ready: true, rematchWith: seats });
    room.startRematchIfAgreed(rooms.now());
  },
  leave: ({ room, member, rooms }) => rooms.remove({ room, member }),
  unload: ({ room, member, rooms }) => room.disconnect(member, 'gone', rooms.now()),
};
