import { Outcome } from '../../shared/rules/match.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import { wavesIn } from '../../shared/state/waves.ts';
import type { SoundSink } from './mode-audio.ts';
import { MATCH_SOUNDS } from './sounds/match.ts';

/** Sounds for a wave starting or being beaten. None plays over the result's sound. */
export function pickWaveSounds(sink: SoundSink, previous: Snapshot, snapshot: Snapshot): void {
  const [was, is] = [wavesIn(previous), wavesIn(snapshot)];
  if (is.outcome !== Outcome.open) return;
  if (is.wave > was.wave) sink.soundHorn();
  else if (is.wavesBeaten > was.wavesBeaten) sink.play(MATCH_SOUNDS.waveBeaten);
}
