import type { BotFactory } from '../../bots/bot.ts';
import { hordeSeen, setPreferences } from '../../bots/choices.ts';
import { spend } from '../../bots/purchase-planner.ts';
import { Survey } from '../../bots/survey.ts';
import { WorkerPlanner } from '../../bots/worker-planner.ts';
import { ticks } from '../../rules/scale.ts';
import type { UnitName } from '../../rules/units.ts';
import type { Horde } from '../../rules/choices/waves.ts';
import { AttackerBot } from './attacker-bot.ts';
import { defenderIn } from './rules.ts';
import { asVersus } from './state.ts';

export const versusBots: BotFactory = (context) => (seat, style) => {
  const [workers, attacker] = [new WorkerPlanner(), new AttackerBot(style.army)];
  /** The most of each kind that it has seen at once. */
  const expected: Horde = {};
  return {
    think(snapshot) {
      const { match, holds } = asVersus(snapshot);
      const survey = new Survey(context, snapshot, seat);
      if (seat !== defenderIn(match.turn)) return attacker.think(survey);
      // The outer fields are never safe from a player's horde. The defender does not share its money, so it keeps no
      // reserve.
      const pressure = 6 + holds.ticks[match.turn] / ticks(40);
      for (const [name, count] of Object.entries(hordeSeen(survey)) as [UnitName, number][])
        expected[name] = Math.max(count, expected[name] ?? 0);
      return [
        ...workers.think(survey, false),
        ...spend(survey, { ...style, reserve: 0 }, pressure, expected),
        ...setPreferences(survey),
      ];
    },
  };
};
