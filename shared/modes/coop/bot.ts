import type { BotFactory } from '../../bots/bot.ts';
import { pickBoon, setPreferences } from '../../bots/choices.ts';
import { leadChieftain } from '../../bots/defending-chieftain.ts';
import { spend } from '../../bots/purchase-planner.ts';
import { Survey } from '../../bots/survey.ts';
import { WorkerPlanner } from '../../bots/worker-planner.ts';
import type { UnitName } from '../../rules/units.ts';
import type { Horde } from '../../rules/choices/waves.ts';
import { asCoop } from './state.ts';

/** From this wave on, there is too little time between waves to walk to the outer fields. */
const STAY_HOME_WAVE = 9;

export const coopBots: BotFactory = (context) => (seat, style) => {
  const workers = new WorkerPlanner();
  return {
    think(snapshot) {
      const { wave, wavesBeaten, nextWaveTick } = asCoop(snapshot).match;
      const survey = new Survey(context, snapshot, seat);
      const { list } = survey.rules.waves;
      const calls = style.callsEarly && seat === 0 && wave > 0 && wavesBeaten === wave && nextWaveTick > 0;
      // Like a person, it knows only the wave that is shown ahead, and those that have been.
      const expected: Horde = {};
      for (const { horde } of list.slice(Math.max(0, wave - 2), wave + 1))
        for (const name of Object.keys(horde) as UnitName[])
          expected[name] = (expected[name] ?? 0) + (horde[name] ?? 0);
      return [
        ...pickBoon(survey, style),
        ...leadChieftain(survey, true),
        ...workers.think(survey, wave < STAY_HOME_WAVE),
        ...spend(survey, style, wave, expected),
        ...setPreferences(survey),
        ...(calls ? [{ type: 'callWave', wave: wave + 1 } as const] : []),
      ];
    },
  };
};
