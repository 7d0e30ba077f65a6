import type { UnitName } from '../../../shared/rules/units.ts';
import { chieftain, piper, scotsman, tosser } from './clans.ts';
import { bogle, giant, kelpie, nuckelavee, redcap, trow } from './horde.ts';
import type { Model } from './kit.ts';

/** A kind of unit's model and animation settings. Angles are the right arm's: below zero it is raised forwards. */
export interface Figure {
  model: () => Model;
  /** How many of its largest pieces the distant model keeps. */
  farPieces: number;
  /** How much its arms swing with its stride. */
  armSwing: number;
  /** The arm's angle when drawn back, and at the end of the throw or blow. */
  windUp: number;
  released: number;
  /** The share of that movement that the left arm makes too. */
  bothArms: number;
  /** The colour of the debris when it is hit. */
  debrisColour: number;
}

const OVERARM = { farPieces: 7, armSwing: 0.8, windUp: -3.9, released: -0.9, bothArms: 0.25 };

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
};
