import { clamp } from '../../netcode/clamp.ts';
import { randomAt } from '../../netcode/random.ts';
import type { Horde } from '../../rules/choices/waves.ts';
import { LANDS } from '../../rules/lands/lands.ts';
import { byPlayers } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { titleOf, UnitKind, type UnitName } from '../../rules/units.ts';
import type { MatchSetup } from '../mode.ts';
import { HORDE_SIZE, siegeRules, START, type Night } from './rules.ts';

// What each night brings. The master spawns by this and the scouts report by it, so they cannot disagree.

type Setup = Pick<MatchSetup, 'settings' | 'rules'>;

export interface NightTheme {
  title: string;
  /** One in so many of the small creatures is of each of these kinds. The rest are redcaps. */
  every: Horde;
}

const MIXED: NightTheme = {
  title: 'Redcaps, with some trows, bogles and kelpies',
  every: { trow: 23, bogle: 59, kelpie: 97 },
};
const THEMES: NightTheme[] = [
  { title: 'Redcaps behind a wall of shields', every: { trow: 7, bogle: 199, kelpie: 397 } },
  { title: 'Redcaps under a hail of stones', every: { trow: 61, bogle: 19, kelpie: 397 } },
  { title: 'Redcaps and a stampede of kelpies', every: { trow: 61, bogle: 199, kelpie: 7 } },
];
/** The same for a land's two creatures. */
const NATIVES_EVERY = [31, 211];

/** Nights are numbered from 0. */
export const nightOf = ({ rules }: Setup, night: number): Night =>
  siegeRules(rules).nights[clamp(night, 0, siegeRules(rules).nights.length - 1)];

/** The first night and the last have a little of everything. The seed deals the themes out to those between. */
function drawTheme({ settings, rules }: Setup, night: number): NightTheme {
  if (night <= 0 || night >= siegeRules(rules).nights.length - 1) return MIXED;
  const rankOf = (theme: NightTheme): number => randomAt(settings.seed, 100 + THEMES.indexOf(theme));
  return THEMES.toSorted((a, b) => rankOf(a) - rankOf(b))[(night - 1) % THEMES.length];
}

export function themeOf(setup: Setup, night: number): NightTheme {
  const { title, every } = drawTheme(setup, night);
  const { natives } = LANDS[setup.rules.ground.land];
  const own = natives.map((name, index) => [name, NATIVES_EVERY[index]] as const);
  const among = natives.map((name) => `the ${titleOf(name).toLowerCase()}`).join(' and ');
  return {
    title: among ? `${title}. Among them, ${among}` : title,
    every: { ...Object.fromEntries(own), ...every },
  };
}

export const hordeSizeOf = (setup: Setup, night: number, seatedMask: number): number =>
  Math.round(
    nightOf(setup, night).inAll *
      HORDE_SIZE.of(setup.settings) *
      byPlayers(siegeRules(setup.rules).hordeByPlayers, seatedMask),
  );

/** The night's size over what it would be for one player. */
const growthOf = (setup: Setup, night: number, hordeSize: number): number =>
  hordeSize / Math.max(1, hordeSizeOf(setup, night, 1));

export const atOnceOf = (setup: Setup, night: number, hordeSize: number): number =>
  Math.round(
    Math.min(1, nightOf(setup, night).atOnce * growthOf(setup, night, hordeSize)) *
      HORDE_SIZE.of(setup.settings),
  );

/** The spawn zones of a night, which are neighbours. The seed picks the first. */
export function zonesOf(setup: Setup, night: number, zonesOnMap: number): number[] {
  const first = Math.floor(randomAt(setup.settings.seed, night) * zonesOnMap);
  const length = Math.min(nightOf(setup, night).zones, zonesOnMap);
  return Array.from({ length }, (_, index) => (first + index) % zonesOnMap);
}

/** How many there are of each large kind, the largest first. */
export function largeOf(setup: Setup, night: number, hordeSize: number): [kind: number, count: number][] {
  const { giants, bosses } = nightOf(setup, night);
  return [
    [UnitKind[LANDS[setup.rules.ground.land].boss], bosses],
    [UnitKind.giant, Math.round(giants * growthOf(setup, night, hordeSize))],
  ];
}

/** The kind of the creature that comes at `index` in a night. Each large kind is spread evenly through it. */
export function kindAt(
  large: ReturnType<typeof largeOf>,
  { every }: NightTheme,
  hordeSize: number,
  index: number,
): number {
  for (const [order, [kind, count]] of large.entries()) {
    // Each kind has indexes of its own parity, so that none takes another's place.
    const due = (at: number): number => Math.floor(((at - (at % 2)) * count) / hordeSize + 0.5);
    if (index % 2 === order && due(index + 2) > due(index)) return kind;
  }
  const [name] = Object.entries(every).find(([, period]) => index % period === period - 1) ?? ['redcap'];
  return UnitKind[name as UnitName];
}

/** The time between two rows of the history, so that the longest match just fills it. */
export const sampleTicksOf = ({ settings }: Pick<Setup, 'settings'>): number =>
  ticks(START.of(settings) === 'last' ? 2.5 : 10);
