import { seededRandom } from '../../netcode/random.ts';
import type { MatchSettings } from '../../rules/settings.ts';
import { around, type Layout } from '../../terrain/maps/layouts.ts';

/** The `map` setting has the same values in every mode, so that a link or a change of mode always names one. */
export const SIEGE_MAP_TITLES: Record<MatchSettings['map'], string> = {
  pass: 'The Six Passes',
  loch: 'Loch Moor',
  hilltop: 'The Broad Hill',
  random: 'Random, by seed',
};

/** A pass from the edge of the map: its direction as a share of a turn from the south-west, and its half width. */
type Pass = [turn: number, metres: number];

function layoutWith(passes: Pass[], rest: Pick<Layout, 'seed'> & Partial<Layout>): Layout {
  const turns = passes.map(([turn]) => turn);
  return {
    clearingMetres: 70,
    riseMetres: 2,
    rimMetres: 9,
    roads: passes.map(([turn, metres]) => [
      { ...around(turn, 108), metres: metres + 2 },
      { ...around(turn + 0.008, 84), metres },
      { ...around(turn, 56), metres },
    ]),
    fields: [
      ...[0.25, 0.5, 0.75].map((turn) => ({ ...around(turn, 48), yield: 1 })),
      ...turns.slice(0, 5).map((turn) => ({ ...around(turn + 0.02, 76), yield: 2 })),
    ],
    lochs: [],
    ...rest,
  };
}

const evenly = (count: number, first: number, metres: number): Pass[] =>
  Array.from({ length: count }, (_, index) => [first + index / count, metres]);

const COMPOSED: Record<Exclude<MatchSettings['map'], 'random'>, Layout> = {
  /** A bowl among crags, with a pass on every side. */
  pass: layoutWith(evenly(6, 0.04, 15), { seed: 41 }),
  /** Open moor with a loch to the north, so the horde comes in five broad streams. */
  loch: layoutWith(
    [0.56, 0.72, 0.875, 1.03, 1.19].map((turn) => [turn, 19]),
    {
      seed: 53,
      clearingMetres: 76,
      riseMetres: 0,
      rimMetres: 4,
      lochs: [{ x: 128, z: 26, acrossMetres: 62, downMetres: 34 }],
    },
  ),
  /** High ground with long slopes, for curling stones. */
  hilltop: layoutWith(evenly(6, 0.125, 17), { seed: 67, clearingMetres: 78, riseMetres: 12, rimMetres: 0 }),
};

export function siegeLayout({ map, seed }: MatchSettings): Layout {
  if (map !== 'random') return COMPOSED[map];
  const random = seededRandom(seed);
  const between = (low: number, high: number): number => low + random() * (high - low);
  const passes = evenly(random() < 0.5 ? 6 : 7, random(), 0).map(([turn]): Pass => [
    turn + between(-0.02, 0.02),
    between(13, 18),
  ]);
  return layoutWith(passes, {
    seed,
    clearingMetres: between(68, 78),
    riseMetres: between(0, 6),
    rimMetres: between(3, 10),
  });
}
