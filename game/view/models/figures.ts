import type { UnitName } from '../../../shared/rules/units.ts';
import { chieftain, piper, scotsman, tosser } from './clans.ts';
import { bogle, giant, kelpie, nuckelavee, redcap, trow } from './horde.ts';
import type { Model } from './kit.ts';

/** How a kind of unit looks and carries itself. Angles are of the right arm: below zero it is raised forwards. */
export interface Figure {
  model: () => Model;
  /** How many of its largest pieces make the model for far away. */
  farPieces: number;
  /** How much its arms swing with its stride. */
  armSwing: number;
  /** Where the arm is drawn back to, and where the throw or the blow ends. */
  windUp: number;
  released: number;
  /** How much of that the left arm shares. */
  bothArms: number;
  /** What flies off it when it is hit. */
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
