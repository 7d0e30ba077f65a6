import { hostSeat, isStarted } from '../../shared/protocol/room-state.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import type { ClientChannel } from './client-channel.ts';
import { changeSide, configure, setBot, setDedicated } from './state/lobby.ts';
import type { RoomNotifier } from './room-notifier.ts';
import type { Membership, RoomTable } from './room-table.ts';
import type { RoomRequests } from './seat-api.ts';

/** The sender of a request, their room, and what a request may act on. */
export interface RequestContext extends Membership {
  channel: ClientChannel;
  rooms: RoomTable;
  notifier: RoomNotifier;
}

export type ChangeName = Exclude<keyof RoomRequests, 'say' | 'signal' | 'claim' | 'present'>;

type Change<Name extends ChangeName> = (context: RequestContext, request: RoomRequests[Name]) => void;

/** Wraps a change that only the host may make, and only in the lobby. */
const hostOnly =
  <Request>(change: (context: RequestContext, request: Request) => void) =>
  (context: RequestContext, request: Request): void => {
    const { room, member } = context;
    if (isStarted(room) || member.seat !== hostSeat(room)) return;
    room.outdateTickets();
    change(context, request);
  };

/** The requests that change a room. Each checks the sender's rights; the caller broadcasts the result. */
export const ROOM_CHANGES: { [Name in ChangeName]: Change<Name> } = {
  rename({ member }, { name }) {
    if (name) member.name = name;
  },
  ready({ room, member }, { ready }) {
    if (!isStarted(room)) member.ready = ready;
  },
  kilt({ room, member }, { kilt }) {
    if (!room.isKiltTaken(kilt)) member.kilt = kilt;
  },
  side({ room, member, channel }, { side }) {
    if (!isStarted(room) && !changeSide(room, member, side)) channel.emit('lobbyError', 'sideFull');
  },
  configure: hostOnly(({ room, rooms, channel }, { settings, isPublic, isDedicated, password }) => {
    if (settings && !configure(room, settings)) channel.emit('lobbyError', 'crowded');
    if (password !== undefined) room.passwordHash = rooms.credentials.hashPassword(room, password);
    room.isPublic = isPublic ?? room.isPublic;
    setDedicated(room, isDedicated ?? room.isDedicated);
  }),
  bot: hostOnly(({ room }, { seat, seated }) => setBot(room, seat, seated)),
  start: hostOnly(({ room, member, notifier }) => room.start(member, notifier.availability(room))),
  /** The host can kick a spectator at any time, and a player only in the lobby. */
  kick({ room, member: sender, rooms }, { seat }) {
    const member = room.at(seat);
    if (!member || member === sender || sender !== room.host) return;
    if (isStarted(room) && !isSpectator(seat)) return;
    member.channel?.emit('kicked');
    room.ban(member);
    rooms.remove({ room, member });
  },
  /** The host has no authority over a dedicated match, so cannot end it early while it has other players. */
  endMatch({ room, member, notifier }) {
    const isContested = room.isDedicated && room.members.length > 1 && !notifier.masters.isOver(room.code);
    if (isStarted(room) && room.host === member && !isContested) room.endMatch();
  },
  rematch({ room, member, rooms }) {
    if (isStarted(room)) member.ready = true;
    room.startRematchIfAgreed(rooms.now());
  },
  leave: ({ room, member, rooms }) => rooms.remove({ room, member }),
  unload: ({ room, member, rooms }) => room.disconnect(member, 'gone', rooms.now()),
};
