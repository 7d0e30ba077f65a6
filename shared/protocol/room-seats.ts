import { modeOf, seatCount } from '../modes/registry.ts';
import { MAX_SEATS } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { KILT_COUNT, type Lineup } from './lineup.ts';
import { isStarted, type RoomState } from './room-state.ts';

const upTo = (count: number): number[] => [...Array(count).keys()];

/** A seat's kilt: its member's choice, or else one that no other seat uses. */
export function kiltOf({ members }: Pick<RoomState, 'members'>, seat: number): number {
  const own = members.find((member) => member.seat === seat);
  if (own) return own.kilt;
  const spare = upTo(KILT_COUNT).filter((kilt) => members.every((member) => member.kilt !== kilt));
  if (spare.includes(seat)) return seat;
  // An empty seat gets the kilt with its own number if that is free. The other empty seats get the rest, in order.
  const empty = upTo(MAX_SEATS).filter((each) => members.every((member) => member.seat !== each));
  const turn = empty.filter((each) => !spare.includes(each)).indexOf(seat);
  return spare.filter((kilt) => !empty.includes(kilt)).at(turn) ?? 0;
}

export const freeSeats = ({ settings, members }: Pick<RoomState, 'settings' | 'members'>): number[] =>
  upTo(seatCount(settings)).filter((seat) => members.every((member) => member.seat !== seat));

/** Whether these settings have a seat for every member. The server rejects settings that do not. */
export const seatsAll = ({ members }: Pick<RoomState, 'members'>, settings: MatchSettings): boolean =>
  members.length <= seatCount(settings);

/** Where absence loses the match, nobody can be removed from it or take another's place until it is over. */
export const hasFixedSeats = (room: Pick<RoomState, 'settings' | 'began' | 'result'>): boolean =>
  isStarted(room) && !room.result && modeOf(room.settings).forfeitsAbsence === true;

/** The people in a match so far: those who have a seat, and those who have left one that nobody has taken. */
export function resultOf({
  members,
  leavers,
  bots,
}: Pick<RoomState, 'members' | 'leavers' | 'bots'>): NonNullable<RoomState['result']> {
  const people = [...members, ...leavers.filter(({ seat }) => !bots.includes(seat))];
  return { players: people.map(({ seat, name, kilt }) => ({ seat, name, kilt })), bots };
}

export const mayStart = (room: Pick<RoomState, 'owner' | 'members' | 'isDedicated' | 'dedicated'>): boolean =>
  (!room.isDedicated || room.dedicated === 'free') &&
  room.members.every((member) => member.seat === room.owner || (member.ready && member.presence === 'here'));

/** The seats that a person or a bot had. */
export const seatsOfLineup = ({ players, bots }: Lineup): number[] => [
  ...players.map(({ seat }) => seat),
  ...bots,
];
