import { seededRandom } from '../../netcode/random.ts';
import { length, MAP_MIDDLE } from '../../rules/scale.ts';
import type { MatchSettings } from '../../rules/settings.ts';
import type { Bend, Camp, Home, OatField, Point } from '../mesh.ts';

export const LANDFORM_NAMES = ['fjords', 'dunes', 'terraces'] as const;

/** A map as its author draws it. Everything that is not named here becomes hills and crags. */
export interface Layout {
  /** Seeds the terrain noise. */
  seed: number;
  /** The radius of the open ground in the middle, and how far that stands above the valleys. */
  clearingMetres: number;
  riseMetres: number;
  /** How far the valleys climb towards the edge of the map. */
  rimMetres?: number;
  /** Each starts at a spawn zone, and goes on to the middle after its last bend. */
  roads: Bend[][];
  /** Like roads, but with no spawn zone. */
  tracks?: Bend[][];
  /** Without one, it is a glen. */
  landform?: (typeof LANDFORM_NAMES)[number];
  /** Each has a glade, and a path to the nearest road. */
  fields: OatField[];
  lochs: (Point & { acrossMetres: number; downMetres: number })[];
  /** A map with sides is rotationally symmetric. Its lanes are drawn as roads, and its tracks are not. */
  sides?: { homes: Home[]; camps: Camp[]; lanes: Bend[][]; tracks: Bend[][] };
}

export const MAP_TITLES: Record<MatchSettings['map'], string> = {
  pass: 'The Pass',
  loch: 'Loch Shore',
  hilltop: 'The Hilltop',
  random: 'Random, by seed',
};

const road = (...bends: [x: number, z: number, metres: number][]): Bend[] =>
  bends.map(([x, z, metres]) => ({ x, z, metres }));
const fields = (...rows: [x: number, z: number, crop: number][]): OatField[] =>
  rows.map(([x, z, crop]) => ({ x, z, yield: crop }));

const COMPOSED: Record<Exclude<MatchSettings['map'], 'random'>, Layout> = {
  /** A long glen from west to east, pinched on both sides, with a gully from the south. */
  pass: {
    seed: 11,
    clearingMetres: 32,
    riseMetres: 1,
    roads: [
      road([22, 100, 14], [56, 122, 13], [84, 126, 4]),
      road([234, 150, 14], [204, 120, 13], [172, 124, 4]),
      road([104, 234, 12], [140, 200, 7], [132, 170, 3.5]),
    ],
    fields: fields([110, 108, 1], [150, 108, 1], [64, 146, 2], [196, 96, 2], [164, 194, 2]),
    lochs: [{ x: 128, z: 78, acrossMetres: 30, downMetres: 17 }],
  },
  /** Water at the clans' back, a narrow strand to each side, and a broad moor to the south. */
  loch: {
    seed: 23,
    clearingMetres: 33,
    riseMetres: 0,
    roads: [
      road([22, 84, 12], [52, 108, 9], [86, 112, 4]),
      road([234, 80, 12], [206, 110, 9], [170, 112, 4]),
      road([132, 234, 15], [112, 198, 17], [126, 168, 11]),
    ],
    fields: fields([106, 142, 1], [151, 142, 1], [58, 132, 2], [198, 136, 2], [84, 186, 2]),
    lochs: [
      { x: 128, z: 68, acrossMetres: 96, downMetres: 44 },
      { x: 186, z: 196, acrossMetres: 20, downMetres: 14 },
    ],
  },
  /** High ground with four ways up: long throws, and long slopes for curling stones. */
  hilltop: {
    seed: 37,
    clearingMetres: 34,
    riseMetres: 13,
    roads: [
      road([26, 60, 12], [62, 72, 10], [92, 98, 5]),
      road([228, 44, 12], [184, 62, 10], [160, 94, 5]),
      road([226, 212, 12], [192, 182, 10], [164, 158, 5]),
      road([36, 220, 12], [70, 196, 10], [96, 162, 5]),
    ],
    fields: fields([128, 103, 1], [104, 128, 1], [52, 98, 2], [206, 86, 2], [164, 198, 2]),
    lochs: [
      { x: 124, z: 40, acrossMetres: 26, downMetres: 16 },
      { x: 36, z: 156, acrossMetres: 16, downMetres: 22 },
    ],
  },
};

/** The point `metres` from the middle, in a direction given as a share of a whole turn, with no trigonometry. */
export function around(turn: number, metres: number): Point {
  const side = (((turn % 1) + 1) % 1) * 4;
  const along = (side % 1) * 2 - 1;
  const [dx, dz] = [
    [-1, -along],
    [along, -1],
    [1, along],
    [-along, 1],
  ][Math.floor(side)];
  const scale = metres / length(dx, dz);
  return { x: Math.round(MAP_MIDDLE + dx * scale), z: Math.round(MAP_MIDDLE + dz * scale) };
}

function randomLayout(seed: number): Layout {
  const random = seededRandom(seed);
  const between = (low: number, high: number): number => low + random() * (high - low);
  const count = random() < 0.6 ? 3 : 4;
  const first = random();
  const turns = Array.from({ length: count }, (_, index) => first + (index + between(-0.1, 0.1)) / count);
  const gap = (index: number): number => first + (index + 0.5) / count;
  return {
    seed,
    clearingMetres: between(32, 36),
    riseMetres: between(0, 3),
    roads: turns.map((turn) => [
      { ...around(turn, 108), metres: 13 },
      { ...around(turn + between(-0.03, 0.03), 76), metres: between(8, 14) },
      { ...around(turn + between(-0.02, 0.02), 48), metres: between(3.5, 6) },
    ]),
    fields: [
      // The south of the clearing is left to the bothy and the starting units.
      ...[0.27, 0.48].map((turn) => ({ ...around(turn + between(-0.02, 0.02), 27), yield: 1 })),
      ...turns.slice(0, 3).map((turn) => ({ ...around(turn + 0.058, between(66, 74)), yield: 2 })),
    ],
    lochs: [
      {
        ...around(gap(count - 1), between(66, 76)),
        acrossMetres: between(20, 30),
        downMetres: between(20, 30),
      },
    ],
  };
}

/** The layout that the `map` setting names. */
export function chosenLayout(settings: MatchSettings): Layout {
  return settings.map === 'random' ? randomLayout(settings.seed) : COMPOSED[settings.map];
}
