import type { RulesPatch } from '../../rules/patch.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { TICK_HZ, ticks } from '../../rules/scale.ts';
import { rangeOption } from '../../rules/settings.ts';

export const MAX_ROUNDS = 5;
/** Each player defends once a round. */
export const ROUNDS = rangeOption('rounds', 1, MAX_ROUNDS, 1);

export const DEFAULT_VERSUS = {
  startingMoney: 1500,
  startingMen: 18,
  headStartTicks: ticks(60),
  startingPoints: 200,
  startingRedcaps: 4,
  /** Points a second when the siege begins, and how many more for each minute of it. */
  income: 10,
  incomePerMinute: 17,
  /** From then on, the horde is this share tougher for each minute. Points alone buy nothing once the register is full. */
  toughensFromTicks: ticks(180),
  toughnessPerMinute: 0.25,
  /** How long the scoreboard is shown between two defences. */
  intervalTicks: ticks(12),
  /** How long a player may be away before the other wins. */
  forfeitTicks: ticks(60),
  /** How long in all, over many absences. Once that is used up, each absence has the least. */
  totalAbsenceTicks: ticks(180),
  leastForfeitTicks: ticks(5),
};

/** A player can mass giants as no wave does, so here they cost more and do not outrange an upgraded tower. */
export const VERSUS_PATCH: RulesPatch = {
  economy: { earnsBounties: { clans: true, horde: true } },
  effects: { bountyShare: 0.4 },
  units: {
    giant: {
      cost: 360,
      health: 560,
      purpose: 'Its boulders break walls, and outrange a slinger until that is upgraded. It needs an escort.',
      weapon: { rangeMetres: 36 },
    },
  },
};

export const versusRules = (rules: Ruleset): typeof DEFAULT_VERSUS => rules.mode as typeof DEFAULT_VERSUS;

/** A turn is one player's defence, so a round is two. */
export const defenderIn = (turn: number): number => turn % 2;

/** Points a second, `heldTicks` into a siege. */
export function incomeAt(rules: Ruleset, heldTicks: number): number {
  const { income, incomePerMinute } = versusRules(rules);
  return income + Math.floor((incomePerMinute * heldTicks) / (60 * TICK_HZ));
}

/** What divides the damage that the horde takes, `heldTicks` into a siege. */
export function toughnessAt(rules: Ruleset, heldTicks: number): number {
  const { toughensFromTicks, toughnessPerMinute } = versusRules(rules);
  return 1 + (toughnessPerMinute * Math.max(0, heldTicks - toughensFromTicks)) / (60 * TICK_HZ);
}

/** A seat's ticks held, over all turns. */
export function totalHeld(holds: ArrayLike<number>, seat: number): number {
  let total = 0;
  for (let turn = 0; turn < holds.length; turn++) if (defenderIn(turn) === seat) total += holds[turn];
  return total;
}
