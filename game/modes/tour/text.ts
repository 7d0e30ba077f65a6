import type { Feat, Goal, Measure, Mission, Unlock } from '../../../shared/modes/tour/mission.ts';
import { targetOf } from '../../../shared/modes/tour/rules.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import { ticks } from '../../../shared/rules/scale.ts';
import { titleOf } from '../../../shared/rules/units.ts';
import { ENTITY_INFO, isEntityName } from '../../ui/entity-info.ts';
import type { IconName } from '../../ui/icon.tsx';
import { clock, thousands } from '../../ui/text.ts';

/** For each goal: its gauge, and what it asks for. */
export const GOALS: Record<
  Goal['type'],
  [icon: IconName, gauge: string, sentence: (count: string, boss: string) => string]
> = {
  hold: ['hold', 'Beaten', (count) => `Keep the factory through ${count} waves`],
  keepBoth: ['hold', 'Beaten', (count) => `Keep both factories through ${count} waves`],
  quota: ['haggis', 'Haggis', (count) => `Build a factory, and make ${count} haggis`],
  harvest: ['coin', 'Oats', (count) => `Harvest ${count} coins’ worth of oats`],
  bounties: ['attack', 'Felled', (count) => `Live on bounties, and fell ${count}`],
  boss: ['crown', 'Boss', (_, boss) => `Fell the ${boss}, who comes with the last wave`],
  escort: ['haggis', 'Carts', (count) => `Walk ${count} carts to the end of the track`],
  lairs: ['attack', 'Lairs', (count) => `Tear down ${count} lairs`],
};

export const goalText = (mission: Mission): string =>
  GOALS[mission.goal.type][2](thousands(targetOf(mission)), titleOf(LANDS[mission.land].boss));

const FEATS: Record<Measure, (bound: number) => string> = {
  factoryHealth: (bound) =>
    bound === 100 ? 'End with no factory damaged' : `End with every factory at ${bound}% or more`,
  menLost: (bound) => (bound === 0 ? 'Lose nobody' : `Lose at most ${bound} of the clans`),
  seconds: (bound) => `Win within ${clock(ticks(bound))}`,
  towers: (bound) => `Never have more than ${bound} towers`,
  forks: (bound) => `End with ${bound} forked towers`,
  coins: (bound) => `End with ${thousands(bound)} coins in the purse`,
  cartsLost: (bound) => (bound === 0 ? 'Lose no cart' : `Lose at most ${bound} carts`),
};

export const featText = ([measure, bound]: Feat): string => FEATS[measure](bound);

export const valueText = ([measure]: Feat, value: number): string =>
  measure === 'seconds'
    ? clock(ticks(value))
    : `${thousands(value)}${measure === 'factoryHealth' ? '%' : ''}`;

const OTHER_UNLOCKS: Partial<Record<Unlock, string>> = {
  upgrade: 'Tower upgrades',
  boons: 'Boons',
  warChest: 'A fuller purse in every mission',
};

export const unlocksText = ({ unlocks }: Mission): string =>
  new Intl.ListFormat('en-GB').format(
    unlocks.map((name) => (isEntityName(name) ? ENTITY_INFO[name].title : (OTHER_UNLOCKS[name] ?? name))),
  );
