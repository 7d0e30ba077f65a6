import { asSiege, Phase } from '../../../shared/modes/siege/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { MAX_REGISTER_SLOTS } from '../../../shared/rules/scale.ts';
import type { ModeAudio } from '../../audio/mode-audio.ts';
import { MATCH_SOUNDS } from '../../audio/sounds/match.ts';

/** Fewer than this are heard one by one. */
const MIN_CROWD = 40;

/** A horn at nightfall, chimes at dawn, and a roar that grows with the horde. */
export const SIEGE_AUDIO: ModeAudio = {
  pickSounds(sink, previous, { snapshot }) {
    const [was, is] = [asSiege(previous).match, asSiege(snapshot).match];
    if (is.outcome !== Outcome.open || is.paused) return;
    if (is.phase !== was.phase && is.phase === Phase.night) sink.soundHorn();
    if (is.phase !== was.phase && is.phase === Phase.dawn) sink.play(MATCH_SOUNDS.waveBeaten);
    // The mixer starts it again only after its gap.
    if (is.horde >= MIN_CROWD) sink.play(MATCH_SOUNDS.roar, Math.sqrt(is.horde / MAX_REGISTER_SLOTS));
  },
};
