import type { BotFactory } from '../../bots/bot.ts';
import { pickBoon, setPreferences } from '../../bots/choices.ts';
import { leadChieftain } from '../../bots/defending-chieftain.ts';
import { spend } from '../../bots/purchase-planner.ts';
import { Survey } from '../../bots/survey.ts';
import { WorkerPlanner } from '../../bots/worker-planner.ts';
import { expectedHorde } from '../../rules/choices/waves.ts';
import { asCoop } from './state.ts';

/** From this wave on, there is too little time between waves to walk to the outer fields. */
const STAY_HOME_WAVE = 9;

export const coopBots: BotFactory = (context) => (seat, style) => {
  const workers = new WorkerPlanner();
  return {
    think(snapshot) {
      const { wave, wavesBeaten, nextWaveTick } = asCoop(snapshot).match;
      const survey = new Survey(context, snapshot, seat);
      const calls = style.callsEarly && seat === 0 && wave > 0 && wavesBeaten === wave && nextWaveTick > 0;
      return [
        ...pickBoon(survey, style),
        ...leadChieftain(survey, wave > 0 && nextWaveTick === 0 ? 'stragglers' : 'giants'),
        ...workers.think(survey, wave < STAY_HOME_WAVE),
        ...spend(survey, style, wave, expectedHorde(survey.rules.waves, wave)),
        ...setPreferences(survey),
        ...(calls ? [{ type: 'callWave', wave: wave + 1 } as const] : []),
      ];
    },
  };
};
