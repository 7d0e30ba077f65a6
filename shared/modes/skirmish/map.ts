import { MAP_METRES, MAP_MIDDLE } from '../../rules/scale.ts';
import type { Bend, Camp, Point } from '../../terrain/mesh.ts';
import type { CampName } from './rules.ts';

const GLADE_METRES = 12;

const bend = (x: number, z: number, metres: number): Bend => ({ x, z, metres });
const camp = (name: CampName, x: number, z: number): Camp => ({
  x,
  z,
  metres: 6,
  kind: name,
  isGreat: name === 'giant' || name === 'nuckelavee',
});

/** The other side's copy: rotated by 180 degrees about the middle. */
const rotated = <Place extends Point>(place: Place): Place => ({
  ...place,
  x: MAP_METRES - place.x,
  z: MAP_METRES - place.z,
});
const withRotations = <Place extends Point>(places: Place[]): Place[] =>
  places.flatMap((place) => [place, rotated(place)]);

/** Within its radius, the side's units take no damage and heal, and lost followers are replaced. */
const HOME = { x: 36, z: 158, metres: 12 };
const HOME_CLEARING = { ...HOME, metres: HOME.metres + 4 };

/** The easiest lie nearest to home. Both sides can contest the giants. */
const [NEAR_DEN, FAR_DEN, BOGLES, KELPIES, TROWS, GIANT] = [
  camp('redcaps', 66, 120),
  camp('redcaps', 82, 180),
  camp('bogles', 34, 216),
  camp('kelpies', 30, 66),
  camp('trows', 90, 84),
  camp('giant', 128, 72),
];

const glade = ({ x, z }: Camp): Bend => bend(x, z, GLADE_METRES - 3);

const LANES = [
  [HOME_CLEARING, bend(68, 152, 7), bend(98, 138, 6), bend(MAP_MIDDLE, MAP_MIDDLE, 9)],
  [
    HOME_CLEARING,
    bend(34, 128, 6),
    bend(40, 100, 8),
    bend(60, 64, 7),
    bend(98, 42, 9),
    bend(150, 40, 6),
    bend(196, 52, 8),
    bend(216, 74, 6),
    rotated(HOME_CLEARING),
  ],
];

/** Paths through the glades, from lane to lane. */
const TRACKS = [
  [bend(38, 112, 4), glade(NEAR_DEN), bend(76, 148, 4)],
  [bend(70, 152, 4), glade(FAR_DEN), bend(70, 206, 4)],
  [bend(58, 202, 4), glade(BOGLES)],
  [bend(52, 78, 4), glade(KELPIES)],
  [bend(64, 62, 4), glade(TROWS), bend(112, 110, 4)],
  [glade(NEAR_DEN), bend(80, 102, 3), glade(TROWS)],
  [bend(124, 42, 4), glade(GIANT), bend(130, 104, 4)],
  [glade(GIANT), bend(150, 80, 3), glade(rotated(FAR_DEN))],
];

const LESSER_CAMPS = withRotations([NEAR_DEN, FAR_DEN, BOGLES, KELPIES, TROWS, GIANT]);
const bothSides = (ways: Bend[][]): Bend[][] => ways.flatMap((way) => [way, way.map(rotated)]);

/** The Skirmish's map: two homes, three lanes between them, glades between the lanes, and a ring in the middle. */
export const STRATH = {
  seed: 53,
  clearingMetres: 27,
  riseMetres: 2,
  roads: [],
  fields: [],
  lochs: withRotations([
    { x: 24, z: 42, acrossMetres: 24, downMetres: 17 },
    { x: 104, z: 163, acrossMetres: 12, downMetres: 9 },
    { x: 128, z: 14, acrossMetres: 36, downMetres: 15 },
  ]),
  sides: {
    homes: withRotations([HOME]),
    camps: [...LESSER_CAMPS, { ...camp('nuckelavee', MAP_MIDDLE, MAP_MIDDLE), metres: 9 }],
    lanes: bothSides(LANES),
    tracks: [
      ...bothSides(TRACKS),
      ...LESSER_CAMPS.map(({ x, z }) => [0, 1].map(() => bend(x, z, GLADE_METRES))),
    ],
  },
};
