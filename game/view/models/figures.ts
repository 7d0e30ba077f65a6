import type { UnitName } from '../../../shared/rules/units.ts';
import type { LandLook } from '../land-look.ts';
import { chieftain, piper, scotsman, tosser } from './clans.ts';
import { bogle, giant, kelpie, nuckelavee, redcap, trow } from './horde.ts';
import type { Model } from './kit.ts';
import { cart, lair } from './objectives.ts';

/** A kind of unit's model and animation settings. Angles are the right arm's: below zero it is raised forwards. */
export interface Figure {
  /** A creature of another land has its model in that land's look. */
  model?: () => Model;
  /** How many of its largest pieces the distant model keeps. */
  farPieces: number;
  /** How much its arms swing with its stride. */
  armSwing: number;
  /** The arm's angle when drawn back, and at the end of the throw or blow. */
  windUp: number;
  released: number;
  /** The share of that movement that the left arm makes too. */
  bothArms: number;
  /** It does not sway while it stands. */
  isStill?: boolean;
  /** The colour of the debris when it is hit. */
  debrisColour: number;
}

const OVERARM = { farPieces: 7, armSwing: 0.8, windUp: -3.9, released: -0.9, bothArms: 0.25 };

const CHOP = { armSwing: 0.4, windUp: -2.4, released: 0.2 };
const BITE = { armSwing: 0.15, windUp: -0.6, released: 0.5 };
const SMASH = { farPieces: 20, armSwing: 0.4, windUp: -2.9, released: -0.2 };

export const FIGURES: Record<UnitName, Figure> = {
  scotsman: { ...OVERARM, model: scotsman, farPieces: 9, debrisColour: 0xfaf1dc },
  piper: { ...OVERARM, model: piper, farPieces: 10, armSwing: 0.1, debrisColour: 0xfaf1dc },
  tosser: {
    model: tosser,
    farPieces: 11,
    armSwing: 0,
    windUp: 0.3,
    released: -1.9,
    bothArms: 1,
    debrisColour: 0xfaf1dc,
  },
  chieftain: {
    ...OVERARM,
    model: chieftain,
    farPieces: 14,
    armSwing: 0.4,
    windUp: -2.6,
    released: 0.7,
    debrisColour: 0xd3dbe4,
  },
  redcap: {
    ...OVERARM,
    model: redcap,
    farPieces: 6,
    armSwing: 0.5,
    windUp: -1.7,
    released: 0.2,
    debrisColour: 0xe3242b,
  },
  bogle: { ...OVERARM, model: bogle, debrisColour: 0xdfb455 },
  trow: {
    ...OVERARM,
    model: trow,
    farPieces: 9,
    armSwing: 0.2,
    windUp: -2.4,
    released: 0.2,
    bothArms: 0,
    debrisColour: 0x8d5a34,
  },
  kelpie: {
    ...OVERARM,
    model: kelpie,
    farPieces: 10,
    armSwing: 0.2,
    windUp: -0.5,
    released: 0.9,
    debrisColour: 0x62e8c4,
  },
  giant: { ...OVERARM, model: giant, farPieces: 18, armSwing: 0.5, debrisColour: 0x8e939e },
  nuckelavee: {
    ...OVERARM,
    model: nuckelavee,
    farPieces: 26,
    armSwing: 0.4,
    windUp: -2.9,
    released: -0.4,
    bothArms: 1,
    debrisColour: 0xa82733,
  },
  draugr: { ...OVERARM, ...CHOP, farPieces: 8, debrisColour: 0x5d8496 },
  huldra: { ...OVERARM, ...CHOP, farPieces: 8, debrisColour: 0xf2d26b },
  trollKing: { ...OVERARM, ...SMASH, debrisColour: 0xaee4f7 },
  scarab: { ...OVERARM, ...BITE, farPieces: 5, debrisColour: 0x1f8f8a },
  mummy: { ...OVERARM, ...BITE, farPieces: 7, bothArms: 1, debrisColour: 0xe9dfc6 },
  sphinx: { ...OVERARM, ...BITE, farPieces: 17, debrisColour: 0xc98f4a },
  lantern: { ...OVERARM, ...BITE, farPieces: 5, debrisColour: 0xff9330 },
  kappa: { ...OVERARM, ...CHOP, debrisColour: 0x2f7f6a },
  oni: { ...OVERARM, ...SMASH, debrisColour: 0xc8342c },
  cart: { ...OVERARM, model: cart, farPieces: 12, armSwing: 0.1, debrisColour: 0xcf9c5e },
  lair: { ...OVERARM, model: lair, farPieces: 12, isStill: true, debrisColour: 0x625d74 },
};

/** Undefined for a creature that does not live in that land. */
export const modelOf = (name: UnitName, look: LandLook): Model | undefined =>
  (FIGURES[name].model ?? look.creatures[name])?.();
