import { scoreOf } from '../../../shared/modes/skirmish/state.ts';
import type { ModeAudio } from '../../audio/mode-audio.ts';
import { MATCH_SOUNDS } from '../../audio/sounds/match.ts';

/** Points scored by either side. */
export const SKIRMISH_AUDIO: ModeAudio = {
  pickSounds(sink, previous, { snapshot }, team) {
    for (const side of [0, 1])
      if (scoreOf(snapshot, side) > scoreOf(previous, side))
        sink.play(side === team ? MATCH_SOUNDS.scored : MATCH_SOUNDS.conceded);
  },
};
