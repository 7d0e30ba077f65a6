import type { BotFactory, BotStyle } from '../../bots/bot.ts';
import { pickBoon, setPreferences } from '../../bots/choices.ts';
import { leadChieftain } from '../../bots/defending-chieftain.ts';
import { spend } from '../../bots/purchase-planner.ts';
import { Survey } from '../../bots/survey.ts';
import { WorkerPlanner } from '../../bots/worker-planner.ts';
import { expectedHorde } from '../../rules/choices/waves.ts';
import { wavesIn } from '../../state/waves.ts';
import { Expedition } from './expedition.ts';
import type { Goal, Mission } from './mission.ts';
import { missionOf } from './rules.ts';

/** How many men a goal is worth keeping on foot, where that is not the usual number. */
const SPARE_MEN: Partial<Record<Goal['type'], number>> = { bounties: 5, lairs: 28, escort: 22, harvest: 22 };
/** A mission is about half as long as a Co-op, so each wave counts for more. */
const PRESSURE_PER_WAVE = 1.5;

/** A style, without what is locked, and with the men that a mission needs. */
function styleFor(style: BotStyle, { goal, land }: Mission, locked: readonly string[]): BotStyle {
  const isOpen = (name: string): boolean => !locked.includes(name);
  const meetsSphinx = goal.type === 'boss' && land === 'desert';
  return {
    ...style,
    towers: style.towers.filter(isOpen),
    forks: style.forks.filter(isOpen),
    upgradesFrom: isOpen('upgrade') ? style.upgradesFrom : Infinity,
    wallsFrom: isOpen('dyke') ? style.wallsFrom : Infinity,
    tossers: isOpen('tosser') ? style.tossers : 0,
    spareMen: meetsSphinx ? 26 : (SPARE_MEN[goal.type] ?? style.spareMen),
  };
}

export const tourBots: BotFactory = (context) => (seat, usual) => {
  const mission = missionOf(context.settings);
  const style = styleFor(usual, mission, context.rules.effects.locked);
  const [workers, expedition] = [new WorkerPlanner(), new Expedition()];
  return {
    think(snapshot) {
      const { wave } = wavesIn(snapshot);
      const survey = new Survey(context, snapshot, seat);
      const waves = survey.rules.waves;
      // A bot that minds an absent player's men keeps them at home.
      const marching = style.reserve < Infinity ? expedition.think(survey, mission.goal) : null;
      return [
        ...pickBoon(survey, style),
        ...(marching ?? leadChieftain(survey, 'giants')),
        ...workers.think(survey, true),
        ...spend(
          survey,
          style,
          1 + wave * PRESSURE_PER_WAVE,
          expectedHorde(waves, Math.min(wave, waves.list.length - 1)),
        ),
        ...setPreferences(survey),
      ];
    },
  };
};
