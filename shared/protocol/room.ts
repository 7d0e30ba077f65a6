import * as v from 'valibot';
import {
  DIFFICULTIES,
  MAP_NAMES,
  MAX_ROUNDS,
  MODE_NAMES,
  MODES,
  SNAPSHOT_RATES,
  type MatchSettings,
} from '../rules/modes.ts';
import { MAX_REGISTER_SLOTS, MAX_SEATS, REGISTER_SLOTS } from '../rules/scale.ts';
import { MAX_CHAT_LENGTH } from './messages.ts';
import { cleanName, printable } from './names.ts';

const whole = (most: number, least = 0): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const short = (most: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(most));

export const MAX_SEED = 0xffffffff;
export const MAX_PASSWORD_LENGTH = 64;
export const KILT_COUNT = 6;
const password = short(MAX_PASSWORD_LENGTH);
const seat = whole(MAX_SEATS - 1);
const name = v.pipe(short(1024), v.transform(cleanName));
/** A random number that names one load of the game in one tab. A reload is a new page. */
const page = whole(0xffffffff);

export const SETTINGS = v.object({
  mode: v.picklist(MODE_NAMES),
  seed: whole(MAX_SEED),
  rate: v.picklist(SNAPSHOT_RATES),
  map: v.picklist(MAP_NAMES),
  difficulty: v.picklist(DIFFICULTIES),
  rounds: whole(MAX_ROUNDS, 1),
  units: whole(MAX_REGISTER_SLOTS, REGISTER_SLOTS),
}) satisfies v.GenericSchema<MatchSettings>;

/** What a player may ask of the server. Anything else is dropped and counted. */
export const REQUESTS = {
  host: v.object({ name, page, settings: SETTINGS }),
  join: v.object({
    name,
    page,
    code: short(64),
    /** Seats that this browser has held here. `insist` takes one even from a tab that still has it. */
    seats: v.pipe(v.array(v.object({ token: short(256), insist: v.boolean() })), v.maxLength(16)),
    /** Lets a restarted server register the room again. */
    ticket: v.nullable(short(16_384)),
    password: v.optional(password, ''),
  }),
  rename: v.object({ name }),
  ready: v.object({ ready: v.boolean() }),
  kilt: v.object({ kilt: whole(KILT_COUNT - 1) }),
  /** Chat in the lobby. In a match it goes through the master. */
  say: v.object({ text: v.pipe(short(MAX_CHAT_LENGTH), v.transform(printable)) }),
  /** The next five are the host's. An empty password is none. */
  configure: v.partial(v.object({ settings: v.partial(SETTINGS), isPublic: v.boolean(), password })),
  bot: v.object({ seat, seated: v.boolean() }),
  kick: v.object({ seat }),
  start: v.object({}),
  /** Ends the match, and takes everyone back to the lobby. */
  adjourn: v.object({}),
  /** Once everyone who is here has asked, the same match starts afresh. */
  rematch: v.object({}),
  /** The seat is given up. */
  leave: v.object({}),
  /** The page is closing or reloading. The seat stays its player's. */
  unload: v.object({}),
  /** The sender hears the master of this epoch on no route, and can carry the match on. */
  claim: v.object({ epoch: whole(0xffffffff) }),
  /** WebRTC's offer, answer or candidate, for one numbered attempt on one Connection. */
  signal: v.object({ seat, salt: whole(0xffffffff), attempt: whole(0xffffffff), data: short(16_384) }),
  ping: v.object({}),
};
export type Requests = { [Name in keyof typeof REQUESTS]: v.InferOutput<(typeof REQUESTS)[Name]> };
export type Signal = Requests['signal'];

export interface Member {
  seat: number;
  name: string;
  kilt: number;
  /** To start or, in a match, for a rematch. */
  ready: boolean;
  page: number;
  /** To the server: `away` has lost its socket, and `gone` has closed or reloaded its page. */
  presence: 'here' | 'away' | 'gone';
}

export interface RoomState {
  code: string;
  settings: MatchSettings;
  /** It rises with each new master and each return to the lobby, and the highest wins. */
  epoch: number;
  /** The epoch in which the present match began; 0 in the lobby. */
  began: number;
  /** In the lobby, the host. In a match, the one page whose World counts. */
  master: { seat: number; page: number };
  members: Member[];
  /** The seats that bots have. In co-op, a person who joins takes one over. */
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

export type Denial = 'unknown' | 'closed' | 'full' | 'seatInUse' | 'password' | 'kicked' | 'malformed';

export interface Admission {
  seat: number;
  token: string;
  room: RoomState;
  iceServers: IceServer[];
  /** For a player on the server's own machine: the address that others on its network can use. */
  lanAddress: string | null;
}

export type Entry = Admission | { denied: Denial };

export interface ServerEvents {
  room(state: RoomState): void;
  /** `seat` is now the sender's. */
  signal(signal: Signal): void;
  /** The first byte is the sender's seat. */
  datagram(frame: Uint8Array): void;
  /** Another tab has taken this seat. */
  replaced(): void;
  kicked(): void;
  said(line: { name: string; text: string }): void;
  ping(answer: () => void): void;
}

/** The message of the `connect_error` that a page of another version gets. */
export const WRONG_VERSION = 'wrong version';

export const isStarted = (room: Pick<RoomState, 'began'>): boolean => room.began > 0;

/** The kilt of a seat: its member's own, or else one that no member wears. */
export function kiltOf({ members }: Pick<RoomState, 'members'>, seat: number): number {
  const spare = [...Array(KILT_COUNT).keys()].filter((kilt) =>
    members.every((member) => member.kilt !== kilt),
  );
  return members.find((member) => member.seat === seat)?.kilt ?? (spare.includes(seat) ? seat : spare[0]);
}

export const freeSeats = ({ settings, members }: Pick<RoomState, 'settings' | 'members'>): number[] =>
  [...Array(MODES[settings.mode].seats).keys()].filter((seat) =>
    members.every((member) => member.seat !== seat),
  );

export const mayStart = (room: Pick<RoomState, 'master' | 'members'>): boolean =>
  room.members.every(
    (member) => member.seat === room.master.seat || (member.ready && member.presence === 'here'),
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
export const saltFor = (room: Pick<RoomState, 'epoch' | 'master'>, guestPage: number): number =>
  (Math.imul(room.master.page + room.epoch, 0x9e3779b1) ^ guestPage) >>> 0;
