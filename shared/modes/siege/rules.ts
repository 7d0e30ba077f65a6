import { DEFENDING_CHIEFTAIN } from '../../rules/abilities.ts';
import { Outcome } from '../../rules/match.ts';
import type { RulesPatch } from '../../rules/patch.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { MAX_REGISTER_SLOTS, ticks } from '../../rules/scale.ts';
import { DIFFICULTY, choiceOption, rangeOption, type MatchSettings } from '../../rules/settings.ts';

/** The size of the register, which the last night's horde fills. */
export const HORDE_SIZE = rangeOption('units', 1024, MAX_REGISTER_SLOTS, 4096);
export const START = choiceOption('start', ['first', 'last'], 'first');

export interface Night {
  /** How many are alive at once, and how many come in all, as shares of the chosen size. */
  atOnce: number;
  inAll: number;
  /** How many spawn zones it comes from, if the map has so many. */
  zones: number;
  /** These do not follow the chosen size. */
  giants: number;
  bosses: number;
  /** Dawn comes then, or as soon as the horde is beaten. */
  lengthTicks: number;
}

const NIGHTS: readonly Night[] = [
  { atOnce: 0.04, inAll: 0.06, zones: 1, giants: 0, bosses: 0, lengthTicks: ticks(100) },
  { atOnce: 0.12, inAll: 0.2, zones: 2, giants: 1, bosses: 0, lengthTicks: ticks(120) },
  { atOnce: 0.27, inAll: 0.6, zones: 3, giants: 4, bosses: 0, lengthTicks: ticks(150) },
  { atOnce: 0.55, inAll: 1.7, zones: 4, giants: 10, bosses: 1, lengthTicks: ticks(190) },
  { atOnce: 1, inAll: 5.5, zones: 8, giants: 36, bosses: 2, lengthTicks: ticks(300) },
];

export const DEFAULT_SIEGE = {
  nights: NIGHTS,
  /** By the number of players from one: what multiplies the horde, and the men that each starts with. */
  hordeByPlayers: [1, 1.08, 1.14, 1.2] as readonly number[],
  menByPlayers: [14, 8, 6, 5] as readonly number[],
  /**
   * Divides the damage that the horde takes on the last night, rising from 1 on the first. Each player picks a boon a
   * night, and a full register has no room for more creatures.
   */
  toughnessByPlayers: [1, 1.45, 1.9, 2.35] as readonly number[],
  startingMoney: 1500,
  firstDayTicks: ticks(130),
  dayTicks: ticks(100),
  duskTicks: ticks(30),
  dawnTicks: ticks(6),
  /** The horde that is alive at once takes this long to come in. */
  marchTicks: ticks(20),
  /** Paid for each night that is survived, by the number of players. */
  dawnMoneyByPlayers: [500, 750, 950, 1100] as readonly number[],
  /** Where a match starts on the last night: the time to improve the fort, and the money to do it with. */
  lastDuskTicks: ticks(45),
  lastMoney: 2500,
};

export const siegeRules = (rules: Ruleset): typeof DEFAULT_SIEGE => rules.mode as typeof DEFAULT_SIEGE;

/** Multiplies the damage that the horde does. */
const FEROCITY = { easy: 0.6, normal: 1, hard: 1.45 };

/**
 * A smaller horde is made of tougher creatures, so that a fort of one strength meets every size. Its damage is higher
 * after five days, which make a stronger fort than the last night is given, with forks, boons and more men to mend it. Found by bot matches.
 */
const TOUGHNESS: readonly [units: number, health: number, lastNight: number, fiveNights: number][] = [
  [1024, 7.5, 1.18, 4.5],
  [2048, 3.3, 1.08, 3],
  [4096, 1.85, 1.1, 2.5],
  [MAX_REGISTER_SLOTS, 1, 1.14, 1.85],
];

function toughnessAt(units: number): number[] {
  const above = Math.max(
    1,
    TOUGHNESS.findIndex(([size]) => size >= units),
  );
  const [from, to] = [TOUGHNESS[above - 1], TOUGHNESS[above]];
  return [1, 2, 3].map((at) => from[at] + ((to[at] - from[at]) * (units - from[0])) / (to[0] - from[0]));
}

/** A stone that hops a dyke. */
const HOPPING = { hops: true, minFlightTicks: ticks(0.9), knockBack: 2 };

export function siegePatch(settings: MatchSettings): RulesPatch<typeof DEFAULT_SIEGE> {
  const [health, lastNight, fiveNights] = toughnessAt(HORDE_SIZE.of(settings));
  const ferocity =
    FEROCITY[DIFFICULTY.of(settings)] * (START.of(settings) === 'last' ? lastNight : fiveNights);
  /** A fiercer creature strikes more often, since damage is a small whole number. */
  const small = (base: number, damage: number, seconds: number): object => ({
    health: Math.round(base * health),
    bounty: 0,
    weapon: { damage, reloadTicks: ticks(seconds / ferocity) },
  });
  const boss = { weapon: { reloadTicks: ticks(1.8 / ferocity) } };
  return {
    // Nobody has boons from earlier nights.
    ...(START.of(settings) === 'last' && { mode: { toughnessByPlayers: [1] } }),
    units: {
      redcap: small(18, 3, 1.8),
      trow: small(44, 6, 2.2),
      kelpie: { ...small(36, 4, 1.6), speed: 6, prey: 'any', purpose: 'Fast, and first at the walls.' },
      bogle: {
        health: Math.round(22 * health),
        weapon: { rangeMetres: 16, reloadTicks: ticks(6 / ferocity) },
      },
      giant: {
        health: 1100,
        purpose: 'Wades through the horde, and breaks walls with boulders. Neep slingers pick it out.',
        weapon: { rangeMetres: 11, reloadTicks: ticks(7 / ferocity) },
      },
      chieftain: DEFENDING_CHIEFTAIN,
      nuckelavee: boss,
      draugr: small(30, 4, 2),
      huldra: { ...small(70, 2, 2), aura: { share: 0.04, metres: 6 } },
      trollKing: boss,
      scarab: small(16, 2, 2.4),
      mummy: { ...small(90, 6, 2.2), aura: { metres: 8 } },
      sphinx: { ...boss, towerShare: 0.4 },
      lantern: small(16, 3, 2),
      kappa: small(30, 5, 2),
      oni: boss,
    },
    buildings: {
      slinger: {
        workTicks: ticks(10),
        purpose: 'Fast, flat shots at one enemy. It picks out giants before anything else.',
        weapon: { prefersLarge: true },
      },
      mortar: { workTicks: ticks(14) },
      launcher: {
        workTicks: ticks(14),
        purpose: 'Its caber mows a lane through the crowd. Shields stop it.',
      },
      chute: {
        workTicks: ticks(12),
        purpose: 'Its stone hops a dyke, and ploughs on through the crowd. Cannot hit what is close.',
        weapon: { minRangeMetres: 14, reloadTicks: ticks(4) },
      },
      dyke: { health: 700, cost: 4, workTicks: ticks(1) },
      gate: { health: 620, cost: 10, workTicks: ticks(2) },
      factory: { purpose: 'You lose if it falls.' },
    },
    forks: {
      splitter: { weapon: { minRangeMetres: 14, reloadTicks: ticks(4) } },
      freezer: { weapon: { minRangeMetres: 14, reloadTicks: ticks(2.5) } },
    },
    projectiles: {
      pot: { splashMetres: 3.2 },
      hotPot: { splashMetres: 3.4 },
      thickPot: { splashMetres: 3.4 },
      stone: HOPPING,
      iceStone: HOPPING,
      shard: HOPPING,
      crackedStone: { ...HOPPING, splitTicks: HOPPING.minFlightTicks },
      pole: { knockBack: 3 },
      ram: { knockBack: 4 },
      whirler: { knockBack: 2, spanMetres: 0.9 },
    },
    boons: {
      spoils: { isOffered: false },
      gorse: {
        purpose: 'Whatever strikes a building is hurt by a part of its own blow.',
        patch: { effects: { thornShare: 0.35 } },
      },
      brownies: { patch: { effects: { selfRepair: 2 } } },
      airs: { patch: { effects: { musicHeal: 3 } } },
      steam: { patch: { effects: { steam: { damage: 4 } } } },
    },
    economy: { maxClansmen: 120, harvestTicks: ticks(1.7), siteHealthShare: 0.03, repairTicksPerHealth: 2 },
  };
}

/** Before the difficulty and the mutators. */
export const siegePoints = ({ kills, outcome }: Record<'kills' | 'outcome', number>): number =>
  kills * (outcome === Outcome.held ? 1.5 : 1);
