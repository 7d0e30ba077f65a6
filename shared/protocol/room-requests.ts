import * as v from 'valibot';
import { layoutOf, MODE_NAMES, modeOf, OPTIONS } from '../modes/registry.ts';
import { MAX_FITNESS } from '../netcode/migration/election.ts';
import { FIRST_SPECTATOR, MAX_SPECTATORS } from '../rules/scale.ts';
import {
  MAP_NAMES,
  SNAPSHOT_RATES,
  type MatchSettings,
  type ModeOption,
  type SettingsChange,
} from '../rules/settings.ts';
import { MAX_LAYOUT_LENGTH, readLayout } from '../terrain/maps/layout-schema.ts';
import { KILT, LINEUP, NAME, SAVED_MATCH, SEAT } from './lineup.ts';
import { MAX_CHAT_LENGTH } from './messages.ts';
import { printable } from './names.ts';
import { SERVER_SEAT } from './room-state.ts';

const integer = (max: number, min = 0): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const boundedString = (max: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(max));

export const MAX_SEED = 0xffffffff;
export const MAX_PASSWORD_LENGTH = 64;
export const REPORTED_ROUTES = ['lobby', 'local', 'direct', 'turn', 'relay'] as const;
const password = boundedString(MAX_PASSWORD_LENGTH);
const [seat, name, seatList] = [SEAT, NAME, LINEUP.entries.bots];
const seatOrSpectator = integer(FIRST_SPECTATOR + MAX_SPECTATORS - 1);
/** A random id of one load of the game in one tab. A reload gets a new one. */
const page = integer(0xffffffff);

const COMMON_SETTINGS = {
  mode: v.picklist<string[]>(MODE_NAMES),
  seed: integer(MAX_SEED),
  rate: v.picklist(SNAPSHOT_RATES),
  map: v.picklist(MAP_NAMES),
};

const optionSchema = (option: ModeOption): v.GenericSchema =>
  option.type === 'choice' ? v.picklist(option.values) : integer(option.max, option.min);

/** A ticket may predate an option, so each has a default. */
export const SETTINGS = v.pipe(
  v.object({
    ...COMMON_SETTINGS,
    ...Object.fromEntries(
      OPTIONS.map((option) => [option.name, v.optional(optionSchema(option), option.defaultValue)]),
    ),
    layout: v.optional(v.pipe(boundedString(MAX_LAYOUT_LENGTH), v.parseJson(), v.stringifyJson())),
  }) as v.GenericSchema<unknown, MatchSettings>,
  v.check(
    (settings) => !settings.layout || !!readLayout(layoutOf(settings), modeOf(settings).layout(settings)),
  ),
);

const SETTINGS_CHANGE = v.partial(
  v.object({
    ...COMMON_SETTINGS,
    ...Object.fromEntries(OPTIONS.map((option) => [option.name, optionSchema(option)])),
  }),
) as v.GenericSchema<unknown, SettingsChange>;

/** The schema of each request that a client may send. Anything else is dropped and counted as malformed. */
export const REQUESTS = {
  host: v.object({
    name,
    page,
    settings: SETTINGS,
    isDedicated: v.optional(v.boolean()),
    /** Skips the lobby. The page may be running the match already. */
    start: v.optional(v.object({ bots: seatList })),
    /** Opens the lobby of a save. `seat` is the one to take, unless another has the sender's name. */
    resume: v.optional(v.object({ saved: SAVED_MATCH, seat })),
  }),
  join: v.object({
    name,
    page,
    code: boundedString(64),
    /**
     * Tokens of the seats that this browser has held in the room. `insist` takes a seat even from a connected tab.
     */
    seats: v.pipe(v.array(v.object({ token: boundedString(256), insist: v.boolean() })), v.maxLength(16)),
    /** Lets a restarted server restore the room. With fourteen of the longest names, it takes 21 kB. */
    ticket: v.nullable(boundedString(24_576)),
    password: v.optional(password, ''),
    /** Join as a spectator. */
    watch: v.optional(v.boolean()),
    /** Take a second seat, though another tab of this browser has one. */
    isAnother: v.optional(v.boolean()),
    /** What `page` was before this tab handed a match over. The server may not have heard it go. */
    formerPage: v.optional(v.number()),
  }),
  /** An empty name gives the seat's default. */
  rename: v.object({ name }),
  ready: v.object({ ready: v.boolean() }),
  kilt: v.object({ kilt: KILT }),
  /** Moves the sender to a free seat of that side, in the lobby. */
  side: v.object({ side: integer(1) }),
  /** Moves the sender to a free seat, in the lobby of a save. */
  takeSeat: v.object({ seat }),
  /** Chat in the lobby. In a match it goes through the master. A line sent twice has the same `id`. */
  say: v.object({
    text: v.pipe(boundedString(MAX_CHAT_LENGTH), v.transform(printable)),
    id: v.optional(integer(0xffffffff)),
  }),
  /** This and the next four requests are for the owner only. An empty password removes the password. */
  configure: v.partial(
    v.object({
      settings: SETTINGS_CHANGE,
      isPublic: v.boolean(),
      isDedicated: v.boolean(),
      mayOthersSell: v.boolean(),
      password,
    }),
  ),
  bot: v.object({ seat, seated: v.boolean() }),
  /** With `mayReturn`, it only frees the seat of someone who is away. */
  kick: v.object({ seat: seatOrSpectator, mayReturn: v.optional(v.boolean()) }),
  start: v.object({}),
  /** Ends the match, and takes everyone back to the lobby. */
  endMatch: v.object({}),
  /** Votes for a rematch, with the people in `seats`: by default, every player. */
  rematch: v.object({ seats: v.optional(seatList) }),
  /** Gives up the seat. */
  leave: v.object({}),
  /** The page is closing or reloading. The player keeps the seat. */
  unload: v.object({}),
  /** Asks to become the master: the sender has lost this epoch's master on every route, and can resume the match. */
  claim: v.object({
    epoch: integer(0xffffffff),
    insists: v.optional(v.boolean()),
    silentMs: v.optional(integer(0xffffffff)),
  }),
  /** How well the sender could carry the match as its next master. */
  fitness: v.object({ fitness: integer(MAX_FITNESS) }),
  /** From the master: whether there is a result, and the seats that are playing. Anyone else's copy of the match is out of date. */
  present: v.object({ seats: seatList, isOver: v.optional(v.boolean(), false) }),
  /** WebRTC's offer, answer or candidate, for one numbered attempt on one Connection. */
  signal: v.object({
    seat: v.union([seatOrSpectator, v.literal(SERVER_SEAT)]),
    salt: integer(0xffffffff),
    attempt: integer(0xffffffff),
    data: boundedString(16_384),
  }),
  ping: v.object({}),
  /** Reports the page's route to its master. Used only for metrics. */
  route: v.object({ route: v.picklist(REPORTED_ROUTES) }),
};
export type Requests = { [Name in keyof typeof REQUESTS]: v.InferOutput<(typeof REQUESTS)[Name]> };
export type Signal = Requests['signal'];
/** The `data` with which a server that has no WebRTC answers an offer to its dedicated master. */
export const NO_WEBRTC = 'none';
