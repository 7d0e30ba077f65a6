import { seatCount } from '../../../shared/modes/registry.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { Occupant } from './occupant.ts';
import { HOLDERS_REMEMBERED, type Room } from './room.ts';
import { pickRoomData, type Ticket } from './ticket.ts';

/**
 * Merges in a ticket that was issued before this server had the room. The highest epoch wins, and then the latest
 * ticket.
 */
export function mergeTicket(room: Room, ticket: Ticket, now: number): void {
  const kicked = [...new Set([...room.kicked, ...ticket.kicked])].slice(-HOLDERS_REMEMBERED);
  const listed = [...ticket.members, ...ticket.spectators].map((each): Occupant => ({
    ...each,
    presence: 'away',
    channel: null,
    absentSince: now,
  }));
  const known = room.occupants.map((each) => ({ each, seat: each.seat }));
  const asListed = listed.map((each) => ({
    each: room.occupants.find(({ holder }) => holder === each.holder) ?? each,
    seat: each.seat,
  }));
  const wins =
    ticket.epoch > room.epoch || (ticket.epoch === room.epoch && ticket.issuedAt > room.ticketIssuedAt);
  if (wins) {
    Object.assign(room, pickRoomData(ticket), { ticketIssuedAt: ticket.issuedAt });
    // Any dedicated master is now a different one from the ticket's, so it needs a new epoch.
    if (room.isRunByServer) room.epoch++;
    asListed.forEach(({ each }, index) => {
      const { ready, rematchWith } = listed[index];
      if (!each.channel) Object.assign(each, { ready, rematchWith });
    });
  }
  room.kicked = kicked;

  // Players change seats, so the ticket and the room may disagree. The newer of the two is seated first.
  room.occupants = [];
  for (const { each, seat } of wins ? [...asListed, ...known] : [...known, ...asListed]) {
    if (room.occupants.includes(each) || room.departed.includes(each.holder)) continue;
    const fits = !room.at(seat) && (isSpectator(seat) || seat < seatCount(room.settings));
    const other = isSpectator(seat) ? room.openSpectatorSeat : room.openSeat;
    const given = kicked.includes(each.holder) ? undefined : fits ? seat : each.channel ? other : undefined;
    if (given === undefined) each.channel = null;
    else room.setSeat(each, given);
  }
  room.ensureOwner();
}
