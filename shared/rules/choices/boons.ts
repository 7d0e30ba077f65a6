import type { EntityName } from './counters.ts';
import { kindTable } from '../kinds.ts';
import type { RulesPatch } from '../patch.ts';
import { ticks } from '../scale.ts';

/**
 * A change to the rules that one player picks, and that then holds for all. It must not change a size, a mass or a
 * full health, which the World and its caches already hold.
 */
export interface BoonRule {
  title: string;
  purpose: string;
  /** The unit, building or fork whose portrait it has. */
  emblem: EntityName;
  /** A mode may leave it out. */
  isOffered: boolean;
  patch: object;
}

const boon = (title: string, emblem: EntityName, purpose: string, patch: RulesPatch): BoonRule => ({
  title,
  purpose,
  emblem,
  isOffered: true,
  patch,
});

const POLISHED = {
  rebound: 1,
  friction: { times: 0.3 },
  groundSpeed: { times: 1.3 },
  damage: { times: 1.3 },
};
const PEATY = { burnTicks: ticks(1.5) };
const TWINS = { weapon: { volley: 2, scatter: 0.04 } };

/** Saves and replays hold these names, so none is ever changed. */
export const { rules: DEFAULT_BOONS, kinds: BoonKind } = kindTable({
  gorse: boon('Gorse', 'dyke', 'Whatever strikes a building is hurt by its own blow.', {
    effects: { thornShare: 2 },
  }),
  airs: boon(
    'Healing airs',
    'piper',
    'Pipers are heard farther off, and mend the men and buildings that hear them.',
    {
      effects: { musicHeal: 6 },
      units: { piper: { musicMetres: 19 } },
    },
  ),
  granite: boon(
    'Polished granite',
    'chute',
    'Curling stones go faster and hit harder, and lose no speed when they rebound.',
    {
      projectiles: { stone: POLISHED, crackedStone: POLISHED, shard: POLISHED, iceStone: POLISHED },
    },
  ),
  frozenNeeps: boon(
    'Frozen neeps',
    'slinger',
    'Neeps, swedes and tatties go through one creature and into the next.',
    {
      projectiles: {
        neep: { pierces: true },
        swede: { pierces: true },
        tattie: { pierces: true },
      },
    },
  ),
  spoils: boon('Spoils', 'redcap', 'Every creature that falls pays half as much again.', {
    effects: { bountyShare: { times: 1.5 } },
  }),
  interest: boon(
    'Canny banking',
    'factory',
    'As each attack begins, the purse grows by half, up to 250 coins.',
    { effects: { interest: { share: 0.5 } } },
  ),
  brownies: boon('Brownies', 'bothy', 'Every building mends by itself, even in a fight.', {
    effects: { selfRepair: 5 },
  }),
  volunteers: boon(
    'Volunteers',
    'scotsman',
    'As each attack begins, two Scotsmen join whoever picked this, for nothing.',
    {
      effects: { volunteers: 2 },
    },
  ),
  treacle: boon('Treacle', 'scotsman', 'A Scotsman’s porridge, and a neep, slow what they hit.', {
    projectiles: { porridge: { slowTicks: ticks(2.5) }, neep: { slowTicks: ticks(2.5) } },
  }),
  lumps: boon('Lumps', 'scotsman', 'A Scotsman’s porridge splashes, so shields do not stop it.', {
    projectiles: { porridge: { splashMetres: 0.9 } },
  }),
  peat: boon('Peat fires', 'burner', 'Every mortar’s porridge burns, and a peat burner’s burns for longer.', {
    projectiles: { pot: PEATY, thickPot: PEATY, hotPot: { burnTicks: ticks(7) } },
  }),
  ironTips: boon('Iron tips', 'trow', 'Shields no longer stop anything.', { effects: { shieldedShare: 1 } }),
  claymore: boon(
    'Great claymore',
    'chieftain',
    'A Chieftain’s blow sweeps everything round him, and he returns in half the time.',
    {
      units: { chieftain: { weapon: { sweepMetres: 2.5 } } },
      chieftain: { returnTicks: { times: 0.5 } },
    },
  ),
  seconds: boon('Second helpings', 'chieftain', 'A Chieftain throws his haggis twice as often.', {
    abilities: { haggis: { cooldownTicks: { times: 0.5 } } },
  }),
  rally: boon(
    'Fiery cross',
    'chieftain',
    'A war cry is heard twice as far off, towers and all, and lasts twice as long.',
    {
      abilities: { warCry: { radiusMetres: { times: 2 } } },
      combat: { warCry: { ticks: { times: 2 } } },
    },
  ),
  thrift: boon('Thrift', 'launcher', 'Upgrades cost half as much.', { economy: { upgrade: { cost: 0.5 } } }),
  crop: boon('Bumper crop', 'scotsman', 'The oats come in half as fast again.', {
    economy: { harvestTicks: { times: 1 / 1.5 } },
  }),
  steam: boon('Let off steam', 'factory', 'The factory scalds and slows whatever comes within 20 m of it.', {
    effects: { steam: { damage: 14 } },
  }),
  giantKillers: boon(
    'Giant killers',
    'giant',
    'Everything hurts giants and the Nuckelavee half as much again.',
    { effects: { heavyDamageShare: 1.5 } },
  ),
  lookouts: boon('Lookouts', 'marksman', 'Towers reach an eighth farther.', {
    effects: { towerRangeShare: { times: 1.125 } },
  }),
  twinCabers: boon(
    'Twin cabers',
    'tosser',
    'Launchers and tossers throw two cabers at once, a little apart.',
    {
      units: { tosser: TWINS },
      buildings: { launcher: TWINS },
      forks: { ram: TWINS, windmill: TWINS },
    },
  ),
  brittle: boon('Cold porridge', 'mortar', 'Whatever is slowed is hurt a quarter more.', {
    effects: { slowedDamageShare: 1.25 },
  }),
  rout: boon('Faint hearts', 'bogle', 'A creature falls as soon as it has less than a fifth of its health.', {
    effects: { finishShare: 0.2 },
  }),
});

export type BoonName = keyof typeof BoonKind;
export const BOON_NAMES = Object.keys(BoonKind) as BoonName[];
