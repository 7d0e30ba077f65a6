import { asCoop } from '../../../shared/modes/coop/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import type { ModeAudio } from '../../audio/mode-audio.ts';
import { MATCH_SOUNDS } from '../../audio/sounds/match.ts';

/** Sounds for a wave starting or being beaten, and for each haggis made. None plays over the result's sound. */
export const COOP_AUDIO: ModeAudio = {
  pickSounds(sink, previous, { snapshot }) {
    const [was, is] = [asCoop(previous).match, asCoop(snapshot).match];
    if (is.outcome !== was.outcome && is.outcome !== Outcome.open) return;
    if (is.wave > was.wave) sink.soundHorn();
    else if (is.wavesBeaten > was.wavesBeaten) sink.play(MATCH_SOUNDS.waveBeaten);
    if (is.haggis > was.haggis) sink.play(MATCH_SOUNDS.haggis);
  },
};
