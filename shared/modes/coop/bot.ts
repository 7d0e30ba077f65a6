import type { BotFactory } from '../../bots/bot.ts';
import { spend } from '../../bots/purchase-planner.ts';
import { Survey } from '../../bots/survey.ts';
import { WorkerPlanner } from '../../bots/worker-planner.ts';
import { asCoop } from './state.ts';

/** From this wave on, there is too little time between waves to walk to the outer fields. */
const STAY_HOME_WAVE = 9;

export const coopBots: BotFactory = (context) => (seat, style) => {
  const workers = new WorkerPlanner();
  return {
    think(snapshot) {
      const { wave } = asCoop(snapshot).match;
      const survey = new Survey(context, snapshot, seat);
      return [...workers.think(survey, wave < STAY_HOME_WAVE), ...spend(survey, style, wave)];
    },
  };
};
