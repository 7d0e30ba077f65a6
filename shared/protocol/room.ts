import * as v from 'valibot';
import {
  DIFFICULTIES,
  MAP_NAMES,
  MAX_ROUNDS,
  MAX_SIDE_SIZE,
  MODE_NAMES,
  seatCount,
  SNAPSHOT_RATES,
  USUAL_SETTINGS,
  type MatchSettings,
} from '../rules/match.ts';
import {
  FIRST_SPECTATOR,
  MAX_REGISTER_SLOTS,
  MAX_SEATS,
  MAX_SPECTATORS,
  REGISTER_SLOTS,
} from '../rules/scale.ts';
import { MAX_CHAT_LENGTH } from './messages.ts';
import { cleanName, printable } from './names.ts';

const whole = (most: number, least = 0): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const short = (most: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(most));

export const MAX_SEED = 0xffffffff;
export const MAX_PASSWORD_LENGTH = 64;
export const KILT_COUNT = 6;
export const REPORTED_ROUTES = ['lobby', 'local', 'direct', 'turn', 'relay'] as const;
const password = short(MAX_PASSWORD_LENGTH);
const seat = whole(MAX_SEATS - 1);
const seatOrSpectator = whole(FIRST_SPECTATOR + MAX_SPECTATORS - 1);
const name = v.pipe(short(1024), v.transform(cleanName));
/** A random number that names one load of the game in one tab. A reload is a new page. */
const page = whole(0xffffffff);

const SETTING = {
  mode: v.picklist(MODE_NAMES),
  seed: whole(MAX_SEED),
  rate: v.picklist(SNAPSHOT_RATES),
  map: v.picklist(MAP_NAMES),
  difficulty: v.picklist(DIFFICULTIES),
  rounds: whole(MAX_ROUNDS, 1),
  units: whole(MAX_REGISTER_SLOTS, REGISTER_SLOTS),
  size: whole(MAX_SIDE_SIZE, 1),
};

/** A ticket may be older than a setting, so those that came later have defaults. */
export const SETTINGS = v.object({
  ...SETTING,
  size: v.optional(SETTING.size, USUAL_SETTINGS.size),
}) satisfies v.GenericSchema<unknown, MatchSettings>;

/** What a player may ask of the server. Anything else is dropped and counted. */
export const REQUESTS = {
  host: v.object({ name, page, settings: SETTINGS, isDedicated: v.optional(v.boolean()) }),
  join: v.object({
    name,
    page,
    code: short(64),
    /** Seats that this browser has held here. `insist` takes one even from a tab that still has it. */
    seats: v.pipe(v.array(v.object({ token: short(256), insist: v.boolean() })), v.maxLength(16)),
    /** Lets a restarted server register the room again. With fourteen of the longest names, it takes 21 kB. */
    ticket: v.nullable(short(24_576)),
    password: v.optional(password, ''),
    /** As a spectator. */
    watch: v.optional(v.boolean()),
  }),
  rename: v.object({ name }),
  ready: v.object({ ready: v.boolean() }),
  kilt: v.object({ kilt: whole(KILT_COUNT - 1) }),
  /** Moves the sender to a free seat of that side, in the lobby. */
  side: v.object({ side: whole(1) }),
  /** Chat in the lobby. In a match it goes through the master. */
  say: v.object({ text: v.pipe(short(MAX_CHAT_LENGTH), v.transform(printable)) }),
  /** The next five are the host's. An empty password is none. */
  configure: v.partial(
    v.object({
      settings: v.partial(v.object(SETTING)),
      isPublic: v.boolean(),
      isDedicated: v.boolean(),
      password,
    }),
  ),
  bot: v.object({ seat, seated: v.boolean() }),
  kick: v.object({ seat: seatOrSpectator }),
  start: v.object({}),
  /** Ends the match, and takes everyone back to the lobby. */
  endMatch: v.object({}),
  /** Once everyone who is here has asked, the same match starts afresh. */
  rematch: v.object({}),
  /** The seat is given up. */
  leave: v.object({}),
  /** The page is closing or reloading. The seat stays its player's. */
  unload: v.object({}),
  /** The sender hears the master of this epoch on no route, and can carry the match on. */
  claim: v.object({ epoch: whole(0xffffffff) }),
  /** WebRTC's offer, answer or candidate, for one numbered attempt on one Connection. */
  signal: v.object({
    seat: seatOrSpectator,
    salt: whole(0xffffffff),
    attempt: whole(0xffffffff),
    data: short(16_384),
  }),
  ping: v.object({}),
  /** How this page reaches its master, for the server's figures alone. */
  route: v.object({ route: v.picklist(REPORTED_ROUTES) }),
};
export type Requests = { [Name in keyof typeof REQUESTS]: v.InferOutput<(typeof REQUESTS)[Name]> };
export type Signal = Requests['signal'];

/** A spectator. Its seat is 8 to 15, and is none of the World's. */
export interface Spectator {
  seat: number;
  name: string;
  page: number;
  /** To the server: `away` has lost its socket, and `gone` has closed or reloaded its page. */
  presence: 'here' | 'away' | 'gone';
}

export interface Member extends Spectator {
  kilt: number;
  /** To start or, in a match, for a rematch. */
  ready: boolean;
}

/**
 * Whether the server can run a room's master: it may be at its cap, or at the share of the address that opened the
 * room, or allow none so large, or none at all.
 */
export type Availability = 'free' | 'full' | 'shareTaken' | 'tooLarge' | 'off';

/** Why the server itself ended a dedicated match. */
export type MasterError = 'crashed' | 'lost' | 'abandoned';

/** Why a request changed nothing, where the sender could not have known beforehand. */
export type LobbyError = 'crowded' | 'sideFull';

export interface RoomState {
  code: string;
  settings: MatchSettings;
  /** It rises with each new master and each return to the lobby, and the highest wins. */
  epoch: number;
  /** The epoch in which the present match began; 0 in the lobby. */
  began: number;
  /** The host. In a match that is not dedicated, this is the one page whose World counts. */
  master: { seat: number; page: number };
  members: Member[];
  spectators: Spectator[];
  /** The server runs the master. */
  isDedicated: boolean;
  /** Whether it could, for these settings and just now. */
  dedicated: Availability;
  /** What brought everyone back to this lobby, if it was not the host. */
  masterError: MasterError | null;
  /** The seats that bots have. Except in versus, a person who joins takes one over. */
  bots: number[];
  isPublic: boolean;
  hasPassword: boolean;
  ticket: string;
}

/** One line of the list of public rooms. */
export interface Listing {
  code: string;
  host: string;
  settings: MatchSettings;
  isStarted: boolean;
  hasPassword: boolean;
}

export interface IceServer {
  urls: string[];
  username?: string;
  credential?: string;
}

/** Why the server will not serve someone: as a `connect_error`'s message, as a denial, or as it hangs up. */
export const CONNECTION_ERRORS = [
  'origin',
  'busy',
  'tooManyConnections',
  'tooManyRooms',
  'tooManyGuesses',
  'tooFast',
  'tooLarge',
  'idle',
  'restarting',
] as const;
export type ConnectionError = (typeof CONNECTION_ERRORS)[number];

export type JoinError =
  | 'unknown'
  | 'closed'
  | 'full'
  | 'spectatorsFull'
  | 'seatInUse'
  | 'password'
  | 'kicked'
  | 'malformed'
  | Extract<ConnectionError, 'busy' | 'tooManyRooms' | 'tooManyGuesses'>;

export interface Admission {
  seat: number;
  token: string;
  room: RoomState;
  iceServers: IceServer[];
  /** For a player on the server's own machine: the address that others on its network can use. */
  lanAddress: string | null;
}

export type JoinReply = Admission | { error: JoinError };

export interface ServerEvents {
  /** With the receiver's own seat, which may change in the lobby. */
  room(state: RoomState, seat: number): void;
  /** `seat` is now the sender's. */
  signal(signal: Signal): void;
  /** The first byte is the sender's seat. */
  datagram(frame: Uint8Array): void;
  /** Another tab has taken this seat. */
  replaced(): void;
  kicked(): void;
  /** To a spectator: the last player has left. */
  closed(): void;
  /** The server is about to hang up. Only after `restarting` is it worth dialling again at once. */
  connectionError(reason: ConnectionError): void;
  lobbyError(reason: LobbyError): void;
  said(line: { name: string; text: string }): void;
  ping(answer: () => void): void;
}

/** The message of the `connect_error` that a page of another version gets. */
export const WRONG_VERSION = 'wrong version';

export const isStarted = (room: Pick<RoomState, 'began'>): boolean => room.began > 0;

/** Stands for a dedicated master in the first byte of a relayed frame. */
export const SERVER_SEAT = 255;

/** Who has the lobby's rights. */
export const hostSeat = (room: Pick<RoomState, 'master'>): number => room.master.seat;

/** Where a replica's datagrams go. */
export const masterSeat = (room: Pick<RoomState, 'master' | 'isDedicated'>): number =>
  room.isDedicated ? SERVER_SEAT : room.master.seat;

const upTo = (count: number): number[] => [...Array(count).keys()];

/** The kilt of a seat: its member's own, or else one that no other seat wears. */
export function kiltOf({ members }: Pick<RoomState, 'members'>, seat: number): number {
  const own = members.find((member) => member.seat === seat);
  if (own) return own.kilt;
  const spare = upTo(KILT_COUNT).filter((kilt) => members.every((member) => member.kilt !== kilt));
  if (spare.includes(seat)) return seat;
  // An empty seat wears the kilt of its own number if it can. The rest share out what is left, in order.
  const empty = upTo(MAX_SEATS).filter((each) => members.every((member) => member.seat !== each));
  const turn = empty.filter((each) => !spare.includes(each)).indexOf(seat);
  return spare.filter((kilt) => !empty.includes(kilt)).at(turn) ?? 0;
}

export const freeSeats = ({ settings, members }: Pick<RoomState, 'settings' | 'members'>): number[] =>
  upTo(seatCount(settings)).filter((seat) => members.every((member) => member.seat !== seat));

/** Whether a match of these settings has a seat for everyone. The server declines any that has not. */
export const seatsAll = ({ members }: Pick<RoomState, 'members'>, settings: MatchSettings): boolean =>
  members.length <= seatCount(settings);

export const mayStart = (
  room: Pick<RoomState, 'master' | 'members' | 'isDedicated' | 'dedicated'>,
): boolean =>
  (!room.isDedicated || room.dedicated === 'free') &&
  room.members.every(
    (member) => member.seat === hostSeat(room) || (member.ready && member.presence === 'here'),
  );

/** The master's member, unless its page has closed, reloaded or left. */
export const livingMaster = <Who extends Member>(room: {
  master: RoomState['master'];
  members: Who[];
}): Who | null =>
  room.members.find(
    ({ seat, page, presence }) =>
      seat === room.master.seat && page === room.master.page && presence !== 'gone',
  ) ?? null;

/** Names the Connection between a master and one page. Packets of any other fail its check. */
export const saltFor = (
  room: Pick<RoomState, 'epoch' | 'master' | 'isDedicated'>,
  guestPage: number,
): number =>
  (Math.imul((room.isDedicated ? 0 : room.master.page) + room.epoch, 0x9e3779b1) ^ guestPage) >>> 0;

/** The salt of each seat that the master serves from afar. One who has only lost the server may still be playing. */
export const guestSalts = (
  room: Pick<RoomState, 'epoch' | 'master' | 'isDedicated' | 'members' | 'spectators'>,
): Map<number, number> =>
  new Map(
    [...room.members, ...room.spectators]
      .filter(({ seat, presence }) => seat !== masterSeat(room) && presence !== 'gone')
      .map(({ seat, page }) => [seat, saltFor(room, page)]),
  );
