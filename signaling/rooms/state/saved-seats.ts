import { modeOf } from '../../../shared/modes/registry.ts';
import type { SavedMatch } from '../../../shared/protocol/lineup.ts';
import { freeSeats, seatsOfLineup } from '../../../shared/protocol/room-seats.ts';
import type { RoomState } from '../../../shared/protocol/room-state.ts';

// Who gets which seat in a room that resumes a save.

type Resuming = Pick<RoomState, 'saved' | 'settings' | 'members' | 'bots'>;

/** Of the seats that are open, the one that a person of this name had, or else `preferred` or any other person's. */
export function savedSeatFor(
  saved: SavedMatch | null,
  open: readonly number[],
  name: string,
  preferred?: number,
): number | undefined {
  const players = saved?.players.filter(({ seat }) => open.includes(seat)) ?? [];
  const namesake = players.find((each) => name !== '' && each.name.toLowerCase() === name.toLowerCase());
  return (namesake ?? players.find(({ seat }) => seat === preferred) ?? players.at(0))?.seat;
}

/** The kilt that a seat wore, unless someone in another seat has it now. */
export function savedKiltOf({ saved, members }: Resuming, seat: number): number | undefined {
  const kilt = saved?.players.find((each) => each.seat === seat)?.kilt;
  return members.some((each) => each.kilt === kilt && each.seat !== seat) ? undefined : kilt;
}

/** The room's bots, and one for each saved seat that nobody has taken. */
export function botsToResume(room: Resuming): number[] {
  if (!room.saved || modeOf(room.settings).bots === 'never') return room.bots;
  const wanted = [...room.bots, ...seatsOfLineup(room.saved)];
  return freeSeats(room).filter((seat) => wanted.includes(seat));
}
