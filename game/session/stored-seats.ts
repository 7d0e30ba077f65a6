import * as v from 'valibot';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { readV1State, V1_WIRE } from '../../shared/records/stored-state-v1.ts';
import { LAYOUT, type StoredState } from '../../shared/records/stored-state.ts';
import { Stored } from '../storage.ts';

const SEATS_REMEMBERED = 12;

/** `released` is set as the page that held the seat closes, which the server may not have heard of yet. */
const SEAT = v.object({ code: v.string(), token: v.string(), released: v.boolean() });
type Seat = v.InferOutput<typeof SEAT>;

/** For a reopened invite: the seats that this browser has held. */
const inBrowser = new Stored(
  'localStorage',
  'glenhold.seats',
  v.object({ version: v.literal(1), seats: v.array(SEAT) }),
);

const BASE64 = v.pipe(v.string(), v.base64());
const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
const fromBase64 = (text: string): Uint8Array =>
  Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

const MATCH = { seat: SEAT, ticket: v.string(), began: v.number() };

/** For a reload: this tab's seat, and all that it needs to carry the match on alone. */
const inTab = new Stored(
  'sessionStorage',
  'glenhold.match',
  v.variant('version', [
    v.object({ version: v.literal(1), ...MATCH, wire: v.string(), legacy: v.nullable(BASE64) }),
    v.object({
      version: v.literal(2),
      ...MATCH,
      state: v.nullable(
        v.object({
          tick: v.number(),
          layout: LAYOUT,
          checkpoint: BASE64,
          log: v.array(v.unknown()),
          edition: v.optional(v.number()),
        }),
      ),
    }),
  ]),
);

export interface StoredMatch {
  seat: Seat;
  ticket: string;
  /** Which of the room's matches the state is of. */
  began: number;
  state: StoredState | null;
}

export function storeMatch({ seat, ticket, began, state }: StoredMatch): void {
  inTab.write({
    version: 2,
    seat,
    ticket,
    began,
    state: state && { ...state, checkpoint: toBase64(state.checkpoint) },
  });
  inBrowser.write({ version: 1, seats: [seat, ...seatsBut(seat.token)].slice(0, SEATS_REMEMBERED) });
}

/** What this tab stored of a room before it was reloaded. */
export function storedMatchOf(code: string): StoredMatch | null {
  const stored = inTab.read();
  if (stored?.seat.code !== code) return null;
  const { seat, ticket, began } = stored;
  const state =
    stored.version === 2
      ? stored.state && { ...stored.state, checkpoint: fromBase64(stored.state.checkpoint) }
      : stored.wire === V1_WIRE && stored.legacy !== null
        ? readV1State(fromBase64(stored.legacy))
        : null;
  return { seat, ticket, began, state };
}

/** The token stays, so that the server knows this browser again. The ticket, which could bring the seat back, goes. */
export const forgetTicket = (): void => void inTab.write(null);

export function forgetSeat(token: string): void {
  inBrowser.write({ version: 1, seats: seatsBut(token) });
}

const seatsBut = (token: string): Seat[] =>
  inBrowser.read()?.seats.filter((seat) => seat.token !== token) ?? [];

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
