import { scoreOf, standingOf } from '../../../shared/modes/skirmish/state.ts';
import { MAX_SEATS } from '../../../shared/rules/scale.ts';
import type { ModeAudio } from '../../audio/mode-audio.ts';
import { MATCH_SOUNDS } from '../../audio/sounds/match.ts';
import { ABILITY_SOUNDS } from '../../audio/sounds/units.ts';

/** The Chieftains' abilities, and points scored by either side. */
export const SKIRMISH_AUDIO: ModeAudio = {
  pickSounds(sink, previous, { snapshot, x, z, rules }, team) {
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const before = standingOf(previous, seat).readyTicks;
      const { readyTicks, chieftain } = standingOf(snapshot, seat);
      // Using an ability restarts its cooldown.
      rules.abilities.forEach(({ name }, ability) => {
        const sound = ABILITY_SOUNDS[name];
        if (sound && chieftain >= 0 && readyTicks[ability] > before[ability])
          sink.offer(sound, x[chieftain], z[chieftain]);
      });
    }
    for (const side of [0, 1])
      if (scoreOf(snapshot, side) > scoreOf(previous, side))
        sink.play(side === team ? MATCH_SOUNDS.scored : MATCH_SOUNDS.conceded);
  },
};
