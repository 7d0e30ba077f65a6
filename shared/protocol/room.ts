import * as v from 'valibot';
import { MODE_NAMES, SNAPSHOT_RATES, type MatchSettings } from '../rules/modes.ts';
import { MAX_SEATS } from '../rules/scale.ts';
import { cleanName } from './names.ts';

const whole = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
const short = (most: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(most));

export const MAX_SEED = 0xffffffff;
const seat = whole(MAX_SEATS - 1);
const name = v.pipe(short(1024), v.transform(cleanName));
/** A random number that names one load of the game in one tab. A reload is a new page. */
const page = whole(0xffffffff);

export const SETTINGS = v.object({
  mode: v.picklist(MODE_NAMES),
  seed: whole(MAX_SEED),
  rate: v.picklist(SNAPSHOT_RATES),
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
  }),
  rename: v.object({ name }),
  ready: v.object({ ready: v.boolean() }),
  start: v.object({}),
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
  ready: boolean;
  page: number;
  /** To the server: `away` has lost its socket, and `gone` has closed or reloaded its page. */
  presence: 'here' | 'away' | 'gone';
}

export interface RoomState {
  code: string;
  settings: MatchSettings;
  /** 0 in the lobby. It rises with each new master, and the highest wins. */
  epoch: number;
  /** In the lobby, the host. In a match, the one page whose World counts. */
  master: { seat: number; page: number };
  members: Member[];
  ticket: string;
}

export interface IceServer {
  urls: string[];
  username?: string;
  credential?: string;
}

export type Denial = 'unknown' | 'closed' | 'full' | 'seatInUse' | 'malformed';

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
  ping(answer: () => void): void;
}

/** The message of the `connect_error` that a page of another version gets. */
export const WRONG_VERSION = 'wrong version';

export const isStarted = (room: Pick<RoomState, 'epoch'>): boolean => room.epoch > 0;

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
