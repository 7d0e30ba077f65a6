import { MODE_NAMES, modeOf, optionsOf, DEFAULT_SETTINGS, defaultRate } from '../shared/modes/registry.ts';
import { clamp } from '../shared/netcode/clamp.ts';
import { FNV_OFFSET, fnvMix } from '../shared/netcode/fnv.ts';
import { cleanName } from '../shared/protocol/names.ts';
import { MAX_SEED, type Requests } from '../shared/protocol/room-requests.ts';
import {
  MAP_NAMES,
  SNAPSHOT_RATES,
  type MatchSettings,
  type ModeOption,
  type SettingsChange,
} from '../shared/rules/settings.ts';

const ROUTES = ['direct', 'turn', 'relay'] as const;
export const QUALITIES = ['high', 'medium', 'low', 'off'] as const;
export type RouteName = (typeof ROUTES)[number];
export type Quality = (typeof QUALITIES)[number];

export type Intent =
  /** With `start`, the match begins at once, whether or not the server answers. */
  | ({ type: 'host' } & Omit<Requests['host'], 'name' | 'page'>)
  /** `ticket` is an autosave's, for a room that has closed. */
  | { type: 'join'; code: string; password?: string; watch?: boolean; isAnother?: boolean; ticket?: string };

/** The options in the page's URL. */
export interface Address {
  intent: Intent | null;
  name: string;
  route: RouteName | null;
  quality: Quality | null;
  /** A message for the player if the URL is invalid. Nothing is then hosted or joined. */
  linkError: string | null;
}

export const randomWord = (): number => crypto.getRandomValues(new Uint32Array(1))[0];
/** Short enough to say aloud. */
export const randomSeed = (): number => randomWord() % 100_000;

const DAY_MS = 86_400_000;
/** Days since 1970, by UTC. */
export const today = (): number => Math.floor(Date.now() / DAY_MS);
export const dateOfDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

const isDay = (option: ModeOption): boolean => option.type === 'range' && !!option.isDay;
const defaultOf = (option: ModeOption): string | number =>
  option.type === 'range' && option.isDay ? clamp(today(), option.min, option.max) : option.defaultValue;

export const defaultSettings = (mode: string): MatchSettings => ({
  ...DEFAULT_SETTINGS,
  ...Object.fromEntries(optionsOf(mode).map((option) => [option.name, defaultOf(option)])),
  mode,
  rate: defaultRate(mode),
  map: 'pass',
  seed: randomSeed(),
});

/** Parses a seed. An integer is used as it is; other text is hashed, so `seed=heather` always gives the same map. */
export function readSeed(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_SEED) return Number(text);
  return [...text].reduce((hash, letter) => fnvMix(hash, letter.charCodeAt(0)), FNV_OFFSET) >>> 0;
}

/** `ownSettings` gives what a mode takes from this browser, where the link does not say. */
export function readAddress(
  search: string,
  ownSettings?: (settings: MatchSettings) => SettingsChange | undefined,
): Address {
  const query = new URLSearchParams(search);
  const linkErrors: string[] = [];
  const text = (key: string): string => query.get(key)?.trim() ?? '';
  function choice<Value extends string | number>(key: string, values: readonly Value[]): Value | null {
    const found = values.find((value) => String(value) === text(key).toLowerCase());
    if (found === undefined && text(key) !== '') {
      linkErrors.push(
        `This link says ${key}=${text(key).slice(0, 40)}, but ${key} can be: ${values.join(', ')}.`,
      );
    }
    return found ?? null;
  }

  function integer(key: string, least: number, most: number): number | null {
    if (text(key) === '') return null;
    const value = Number(text(key).replace(/(?<=\d)[, ](?=\d{3}$)/, ''));
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    linkErrors.push(
      `This link says ${key}=${text(key).slice(0, 40)}, but ${key} can be: ${least} to ${most}.`,
    );
    return null;
  }

  function day(key: string, first: number, last: number): number | null {
    if (text(key) === '') return null;
    const value = Date.parse(`${text(key)}T00:00Z`) / DAY_MS;
    if (value >= first && value <= last && dateOfDay(value) === text(key)) return value;
    linkErrors.push(
      `This link says ${key}=${text(key).slice(0, 40)}, but ${key} can be: a date from ${dateOfDay(first)} to ${dateOfDay(last)}.`,
    );
    return null;
  }

  const option = (it: ModeOption): string | number | null =>
    it.type === 'choice' ? choice(it.name, it.values) : (it.isDay ? day : integer)(it.name, it.min, it.max);

  let intent: Intent | null = query.has('join') ? { type: 'join', code: text('join') } : null;
  if (intent && choice('watch', [1, 0]) === 1) intent.watch = true;
  const mode = intent ? null : choice('host', MODE_NAMES);
  if (mode) {
    const usual = defaultSettings(mode);
    const defaults: MatchSettings = { ...usual, ...ownSettings?.(usual) };
    const hasSeed = text('seed') !== '';
    const settings: MatchSettings = {
      mode,
      seed: hasSeed ? readSeed(text('seed')) : defaults.seed,
      rate: choice('rate', SNAPSHOT_RATES) ?? defaults.rate,
      map: choice('map', MAP_NAMES) ?? (hasSeed ? 'random' : defaults.map),
      ...Object.fromEntries(optionsOf(mode).map((each) => [each.name, option(each) ?? defaults[each.name]])),
    };
    intent = { type: 'host', settings, isDedicated: choice('master', ['server', 'browser']) === 'server' };
  }
  const route = choice('route', ROUTES);
  const quality = choice('quality', QUALITIES);
  return { intent, name: cleanName(text('name')), route, quality, linkError: linkErrors.at(0) ?? null };
}

/** The invite link. It holds only the room code, and none of this player's options. */
export const inviteTo = (code: string, host = location.host): string =>
  `${location.protocol}//${host}${location.pathname}?join=${code}`;

/** A link that opens a lobby with the same mode, map, seed and options. */
export function linkToHost(settings: MatchSettings): string {
  const { mode, map, seed } = settings;
  const fixed = modeOf(settings).fixedSettings?.(settings) ?? {};
  const query = new URLSearchParams({ host: mode, ...(!('seed' in fixed) && { map, seed: String(seed) }) });
  for (const option of modeOf(settings).options) {
    const value = settings[option.name];
    if (isDay(option)) query.set(option.name, dateOfDay(Number(value)));
    else if (value !== option.defaultValue) query.set(option.name, String(value));
  }
  return `${location.origin}${location.pathname}?${query}`;
}

/** This page's URL for a room or for the title screen, keeping the player's route and quality options. */
export function ownAddress(
  code: string | null,
  { route, quality }: Pick<Address, 'route' | 'quality'>,
  watch = false,
): string {
  const entries = Object.entries({ join: code, watch: watch ? '1' : null, route, quality });
  const query = new URLSearchParams(entries.filter((entry): entry is [string, string] => entry[1] !== null));
  return [location.pathname, query.toString()].filter(Boolean).join('?');
}
