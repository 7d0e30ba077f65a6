import { modeOf, seatCount, defaultRate } from '../../../shared/modes/registry.ts';
import { freeSeats, seatsAll } from '../../../shared/protocol/room-seats.ts';
import { sideOf } from '../../../shared/rules/match.ts';
import type { SettingsChange } from '../../../shared/rules/settings.ts';
import type { Occupant } from './occupant.ts';
import { defaultName, type Room } from './room.ts';
import { savedKiltOf } from './saved-seats.ts';

// The changes that players make to a room before its match starts.

/** False if that side has no free seat. */
export function changeSide(room: Room, member: Occupant, side: number): boolean {
  if (sideOf(member.seat) === side) return true;
  const seat = freeSeats(room).find((each) => sideOf(each) === side);
  if (seat === undefined) return false;
  // Only for the owner: a guest's move must not block a later ticket, which may contain a password.
  if (member.seat === room.owner) room.outdateTickets();
  move(room, member, seat);
  return true;
}

/** Takes a free seat of a save, with its kilt. */
export function takeSeat(room: Room, member: Occupant, seat: number): void {
  if (!room.saved || !freeSeats(room).includes(seat)) return;
  if (member.seat === room.owner) room.outdateTickets();
  move(room, member, seat);
  member.kilt = savedKiltOf(room, seat) ?? member.kilt;
}

/** Changes the settings, and clears Ready, which was given for the old ones. False if someone would have no seat. */
export function configure(room: Room, change: SettingsChange): boolean {
  // A save fixes all but the snapshot rate.
  if (room.saved && Object.keys(change).some((name) => name !== 'rate')) return true;
  const settings = { ...room.settings, ...change };
  if (!seatsAll(room, settings)) return false;
  // Modes may share an option's name and differ in its range.
  for (const option of modeOf(settings).options)
    if (option.of(settings) !== settings[option.name]) settings[option.name] = option.defaultValue;
  room.isRateChosen ||= change.rate !== undefined || room.settings.rate !== defaultRate(room.settings.mode);
  if (!room.isRateChosen) settings.rate = defaultRate(settings.mode);
  if (!room.saved) delete settings.layout;
  room.settings = settings;
  room.bots = room.bots.filter((seat) => modeOf(settings).bots !== 'never' && seat < seatCount(settings));
  const unseated = (): Occupant[] => room.members.filter(({ seat }) => seat >= seatCount(settings));
  // Players who can stay on their side are reseated first.
  for (const keepsSide of [true, false]) {
    for (const member of unseated()) {
      const seat = freeSeats(room).find((each) => !keepsSide || sideOf(each) === sideOf(member.seat));
      if (seat !== undefined) move(room, member, seat);
    }
  }
  room.clearReady();
  return true;
}

export function setBot(room: Room, seat: number, seated: boolean): void {
  const fits = seated && modeOf(room.settings).bots !== 'never' && freeSeats(room).includes(seat);
  room.bots = [...room.bots.filter((each) => each !== seat), ...(fits ? [seat] : [])];
}

/** Players who agreed to a dedicated master have not agreed to trust the host with it, so Ready is cleared. */
export function setDedicated(room: Room, isDedicated: boolean): void {
  if (room.isDedicated && !isDedicated) room.clearReady();
  room.isDedicated = isDedicated && !room.saved;
}

function move(room: Room, member: Occupant, seat: number): void {
  if (room.master.seat === member.seat) room.master = { ...room.master, seat };
  if (member.name === defaultName(member.seat)) member.name = defaultName(seat);
  room.setSeat(member, seat);
}
