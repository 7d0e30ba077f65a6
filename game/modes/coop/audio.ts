import { asCoop } from '../../../shared/modes/coop/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import type { ModeAudio } from '../../audio/mode-audio.ts';
import { MATCH_SOUNDS } from '../../audio/sounds/match.ts';
import { pickWaveSounds } from '../../audio/wave-sounds.ts';

/** Sounds for a wave starting or being beaten, and for each haggis made. None plays over the result's sound. */
export const COOP_AUDIO: ModeAudio = {
  pickSounds(sink, previous, { snapshot }) {
    const [was, is] = [asCoop(previous).match, asCoop(snapshot).match];
    pickWaveSounds(sink, previous, snapshot);
    if (is.haggis > was.haggis && is.outcome === Outcome.open) sink.play(MATCH_SOUNDS.haggis);
  },
};
