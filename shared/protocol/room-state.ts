import type { Peer } from '../netcode/migration/election.ts';
import type { MatchSettings } from '../rules/settings.ts';
import type { Lineup, SavedMatch } from './lineup.ts';

/** A spectator's seat is 8 to 15, outside the World's seats. */
export interface Spectator extends Peer {
  name: string;
}

export interface Member extends Spectator {
  kilt: number;
  /** In the lobby: ready to start. In a match: has voted for a rematch. */
  ready: boolean;
}

/**
 * Whether the server can run a dedicated master for a room. `full`: the node is at its limit. `shareTaken`: the
 * address that opened the room is at its limit. `tooLarge`: too many units. `off`: dedicated masters are disabled.
 */
export type Availability = 'free' | 'full' | 'shareTaken' | 'tooLarge' | 'off';

/** Why the server itself ended a dedicated match. */
export type MasterError = 'crashed' | 'lost' | 'abandoned';

/** How a person is shown, once they may no longer be in the room. */
export type Player = Pick<Member, 'seat' | 'name' | 'kilt'>;

export interface RoomState {
  code: string;
  settings: MatchSettings;
  /** Incremented for each new master and each return to the lobby. The highest epoch wins. */
  epoch: number;
  /** The epoch in which the current match began; 0 in the lobby. */
  began: number;
  /** Differs from that of every other match, of this room or any other. */
  matchId: string;
  /** The save that the lobby will resume, or that the match began from. */
  saved: SavedMatch | null;
  /** The page that runs the authoritative World, unless the match is dedicated. */
  master: { seat: number; page: number };
  /** The seat that may configure the room, kick, and start a match. A change of master does not move it. */
  owner: number;
  members: Member[];
  spectators: Spectator[];
  /** For each seat that is empty, who last left it in this match. */
  leavers: Player[];
  /** Who played, fixed when the match ended. Null until then. */
  result: { players: Player[]; bots: number[] } | null;
  /** The server runs the master. */
  isDedicated: boolean;
  /** Whether the server could run the master now, with these settings. */
  dedicated: Availability;
  /** Why the server ended the last match, if it did. */
  masterError: MasterError | null;
  /** The seats that bots have. Unless the mode's bots are opponents, a person who joins takes one over. */
  bots: number[];
  isPublic: boolean;
  hasPassword: boolean;
  /** Players other than the owner may sell what they did not build. */
  mayOthersSell: boolean;
  limitsPauses: boolean;
  ticket: string;
}

/** One entry in the list of public rooms. */
export interface Listing {
  code: string;
  host: string;
  settings: MatchSettings;
  /** A match is under way, or has just ended. Never both. */
  isStarted: boolean;
  isOver: boolean;
  /** Without one, it can only be watched. */
  hasFreeSeat: boolean;
  hasPassword: boolean;
}

export const isStarted = (room: Pick<RoomState, 'began'>): boolean => room.began > 0;

/** Stands for a dedicated master in the first byte of a relayed frame. */
export const SERVER_SEAT = 255;

/** How long the seat of an absent player is kept while others are there, and how long an absent owner stays the owner. */
export const SEAT_KEPT_MS = 3 * 60_000;
export const OWNERSHIP_KEPT_MS = 90_000;

/** The seat that a replica sends its datagrams to. */
export const masterSeat = (room: Pick<RoomState, 'master' | 'isDedicated'>): number =>
  room.isDedicated ? SERVER_SEAT : room.master.seat;

/** Identifies the Connection between a master and one page. Packets of any other Connection fail its checksum. */
export const saltFor = (
  room: Pick<RoomState, 'epoch' | 'master' | 'isDedicated'>,
  guestPage: number,
): number =>
  (Math.imul((room.isDedicated ? 0 : room.master.page) + room.epoch, 0x9e3779b1) ^ guestPage) >>> 0;

/**
 * The salt of each of the master's remote seats. Includes those that are `away`, who may still be playing over
 * WebRTC.
 */
export const guestSalts = (
  room: Pick<RoomState, 'epoch' | 'master' | 'isDedicated' | 'members' | 'spectators'>,
): Map<number, number> =>
  new Map(
    [...room.members, ...room.spectators]
      .filter(({ seat, presence }) => seat !== masterSeat(room) && presence !== 'gone')
      .map(({ seat, page }) => [seat, saltFor(room, page)]),
  );

/** A room that no server has: its match has begun, and its first seat's `page` is the master. */
export const localRoom = (settings: MatchSettings, { players, bots }: Lineup, page = 0): RoomState => ({
  code: '',
  settings,
  epoch: 1,
  began: 1,
  matchId: '',
  saved: null,
  master: { seat: 0, page },
  owner: 0,
  members: players.map((player) => ({ ...player, ready: false, page, presence: 'here' })),
  spectators: [],
  leavers: [],
  result: null,
  isDedicated: false,
  dedicated: 'off',
  masterError: null,
  bots,
  isPublic: false,
  hasPassword: false,
  mayOthersSell: true,
  limitsPauses: false,
  ticket: '',
});
