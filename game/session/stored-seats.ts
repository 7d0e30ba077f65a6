import * as v from 'valibot';
import { decode, encode } from '../../shared/netcode/codec/codec.ts';
import { MIGRATION_STATE, type MigrationState } from '../../shared/netcode/migration/migration-state.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { Stored } from '../storage.ts';

const SEATS_REMEMBERED = 12;

/** `released` is set as the page that held the seat closes: the server may not have heard of that yet. */
const SEAT = v.object({ code: v.string(), token: v.string(), released: v.boolean() });
type Seat = v.InferOutput<typeof SEAT>;

/** For a reopened invite: the seats that this browser has held. */
const inBrowser = new Stored(
  'localStorage',
  'glenhold.seats',
  v.object({ version: v.literal(1), seats: v.array(SEAT) }),
);

/** For a reload: this tab's seat, and all that it needs to carry the match on alone. */
const inTab = new Stored(
  'sessionStorage',
  'glenhold.match',
  v.object({
    version: v.literal(1),
    seat: SEAT,
    wire: v.string(),
    ticket: v.string(),
    /** Which of the room's matches the legacy is of. */
    began: v.number(),
    legacy: v.nullable(v.pipe(v.string(), v.base64())),
  }),
);

export interface StoredMatch {
  seat: Seat;
  wire: string;
  ticket: string;
  began: number;
  legacy: MigrationState | null;
}

export function storeMatch({ seat, wire, ticket, began, legacy }: StoredMatch): void {
  const text =
    legacy && btoa(Array.from(encode(MIGRATION_STATE, legacy), (byte) => String.fromCharCode(byte)).join(''));
  inTab.write({ version: 1, seat, wire, ticket, began, legacy: text });
  inBrowser.write({ version: 1, seats: [seat, ...seatsBut(seat.token)].slice(0, SEATS_REMEMBERED) });
}

/** The token stays, so that the server knows this browser again; the ticket, which could bring the seat back, goes. */
export const forgetTicket = (): void => inTab.write(null);

export function forgetSeat(token: string): void {
  inTab.write(null);
  inBrowser.write({ version: 1, seats: seatsBut(token) });
}

const seatsBut = (token: string): Seat[] =>
  inBrowser.read()?.seats.filter((seat) => seat.token !== token) ?? [];

/** What this tab kept of a room before it was reloaded. A legacy of other rules would replay wrongly. */
export function storedMatchOf(code: string, wire: string): StoredMatch | null {
  const kept = inTab.read();
  if (kept?.seat.code !== code) return null;
  return {
    ...kept,
    legacy: kept.wire === wire && kept.legacy !== null ? readMigrationState(kept.legacy) : null,
  };
}

const readMigrationState = (base64: string): MigrationState | null =>
  decode(
    MIGRATION_STATE,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
  );

/** The seats to ask for in a room, this tab's own first. `insist` takes one from another tab. */
export function seatsIn(code: string, insist: boolean): Requests['join']['seats'] {
  const known = inBrowser.read()?.seats ?? [];
  const own = inTab.read()?.seat;
  // The browser's record is the newer: another tab may have taken the seat since this one let it go.
  const first = own ? [known.find((seat) => seat.token === own.token) ?? own] : [];
  return [...first, ...seatsBut(own?.token ?? '')]
    .filter((seat) => seat.code === code)
    .map(({ token, released }) => ({ token, insist: insist || released }));
}
