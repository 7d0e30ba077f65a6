import { clamp } from '../netcode/clamp.ts';
import { NO_SEAT } from '../netcode/seats.ts';
import { MAX_SEATS } from './scale.ts';

/** `decided`, `forfeit` and `resigned` have a `winner`: a seat, or a side in a mode that has sides. */
export const Outcome = {
  open: 0,
  held: 1,
  factoryFell: 2,
  clansFell: 3,
  decided: 4,
  tie: 5,
  forfeit: 6,
  resigned: 7,
} as const;

/** Where pauses are limited, how many each player has. A pause with nobody else there is free. */
export const PAUSES_EACH = 3;

/** What the result screen counts for each seat. */
export const TALLIES = ['felled', 'lost', 'recruited', 'built', 'harvested'] as const;
export type Tally = (typeof TALLIES)[number];
export const tallyIndex = (seat: number, tally: Tally): number =>
  seat * TALLIES.length + TALLIES.indexOf(tally);

export const hasSeat = (mask: number, seat: number): boolean => (mask & (1 << seat)) !== 0;

export const seatsIn = (mask: number): number[] =>
  [...Array(MAX_SEATS).keys()].filter((seat) => hasSeat(mask, seat));

/** Seats that have been in the match and are not away now. */
export const presentMask = ({ seatedMask, awayMask }: Record<'seatedMask' | 'awayMask', number>): number =>
  seatedMask & ~awayMask;

export const countSeats = (mask: number): number => (mask === 0 ? 0 : (mask & 1) + countSeats(mask >> 1));

/** A rule's value for the number of seats, from its values for one, two and so on. The last holds for any more. */
export const byPlayers = (values: readonly number[], seatedMask: number): number =>
  values[clamp(countSeats(seatedMask), 1, values.length) - 1];

/** In a mode that has sides, seats alternate between teams 0 and 1. */
export const sideOf = (seat: number): number => seat % 2;

/** In a truce nobody fights and the horde stands still. In an interval commands are refused too. */
export const Stage = { fight: 0, truce: 1, interval: 2 } as const;

export const hasWinner = (outcome: number): boolean =>
  outcome === Outcome.decided || outcome === Outcome.forfeit || outcome === Outcome.resigned;

/** Ends a match between two. `lead` is how far seat or side 0 is ahead of 1. */
export function decideByLead(match: Record<'outcome' | 'winner', number>, lead: number): void {
  match.outcome = lead === 0 ? Outcome.tie : Outcome.decided;
  match.winner = lead === 0 ? NO_SEAT : Number(lead < 0);
}
