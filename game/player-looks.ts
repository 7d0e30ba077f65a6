import { modeOf, seatCount } from '../shared/modes/registry.ts';
import { kiltOf } from '../shared/protocol/room-seats.ts';
import type { RoomState } from '../shared/protocol/room-state.ts';
import { sideOf } from '../shared/rules/match.ts';
import { Team } from '../shared/rules/scale.ts';
import type { MatchSettings } from '../shared/rules/settings.ts';
import { nameOf } from './ui/text.ts';
import type { PlayerLooks } from './view/frame.ts';
import { KILTS, NO_KILT } from './view/kilts.ts';

export const seatsOf = (settings: MatchSettings): number[] => [...Array(seatCount(settings)).keys()];

export const seatsOnSide = (settings: MatchSettings, side: number): number[] =>
  seatsOf(settings).filter((seat) => sideOf(seat) === side);

/**
 * The players' names, kilts and allegiances as seen from seat `viewer`.
 * A spectator sees them as the first side does.
 */
export function playerLooksOf(room: RoomState, viewer: number): PlayerLooks {
  const seats = seatsOf(room.settings);
  const [kilts, names] = [
    seats.map((seat) => KILTS[kiltOf(room, seat)]),
    seats.map((seat) => nameOf(room, seat)),
  ];
  const viewerTeam = modeOf(room.settings).hasSides && seats.includes(viewer) ? sideOf(viewer) : Team.clans;
  return {
    seats,
    kiltOf: (seat) => kilts.at(seat) ?? NO_KILT,
    nameOf: (seat) => names[seat],
    isFoe: (team) => team !== viewerTeam,
  };
}
