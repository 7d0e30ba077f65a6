import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import type { Sound } from './synth/layers.ts';

export interface SoundSink {
  /** Plays a sound that has no position, at a share of its volume. */
  play(sound: Sound, share?: number): void;
  /** Offers a sound at a map position. It competes with the rest of the frame's sounds, and may be dropped. */
  offer(sound: Sound, x: number, z: number): void;
  /** Plays the horn, and starts the fight music. */
  soundHorn(): void;
}

/** What a mode adds to the sound. */
export interface ModeAudio {
  /** Picks sounds for what changed since `previous`. Called when the drawn snapshot changes. `team` is the player's. */
  pickSounds(sink: SoundSink, previous: Snapshot, current: InterpolatedState, team: number): void;
}
