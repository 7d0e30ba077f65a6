import { effect } from '@preact/signals';
import { settings } from '../settings.ts';
import type { ModeAudio } from './mode-audio.ts';
import type { Repertoire } from './music/tunes.ts';
import { AudioOutput } from './output.ts';
import type { AudioFrame, Listener } from './sound-picker.ts';
import { CUES, type Cue } from './sounds/cues.ts';

/** A touch counts as a user gesture only when it ends, and on iOS only as `touchend` or `click`. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];

/** Starts and suspends the audio to follow the settings and the tab's visibility, and contains its errors. */
class AudioSystem {
  /** 'failed' means that Web Audio is missing or has thrown. The game goes on without sound. */
  private state: 'awaitingGesture' | 'allowed' | 'failed' = 'awaitingGesture';
  private output: AudioOutput | null = null;

  /** Call once. Browsers allow no sound before a user gesture, so nothing is created until then. */
  startOnGesture(): void {
    // The listeners stay: after a phone call, Safari resumes audio only on another gesture.
    const onGesture = (): void => {
      if (this.output?.isAudible || navigator.userActivation?.hasBeenActive === false) return;
      if (this.state === 'awaitingGesture') this.state = 'allowed';
      this.applySettings();
    };
    for (const type of GESTURES) addEventListener(type, onGesture, { capture: true, passive: true });
    document.addEventListener('visibilitychange', () => this.applySettings());
    effect(() => this.applySettings());
  }

  playCue(cue: Cue): void {
    this.guarded(() => this.output?.play(CUES[cue]));
  }

  /** Call with every frame of a match. */
  update(frame: AudioFrame, listener: Listener, mode?: ModeAudio, repertoire?: Repertoire): void {
    this.guarded(() => this.output?.update(frame, listener, mode, repertoire));
  }

  /** Fades out the match's sounds, and returns to the menu's music. */
  leaveMatch(): void {
    this.guarded(() => this.output?.leaveMatch());
  }

  private applySettings(): void {
    const { muted, masterVolume, musicVolume, effectsVolume } = settings.value;
    const isWanted =
      this.state === 'allowed' &&
      !document.hidden &&
      !muted &&
      masterVolume * (musicVolume + effectsVolume) > 0;
    this.guarded(() => {
      if (!isWanted) return this.output?.suspend();
      this.output ??= new AudioOutput((action) => this.guarded(action));
      this.output.resume({ masterVolume, musicVolume, effectsVolume });
    });
  }

  /** Runs `action`, and turns the audio off for good if it throws. */
  private guarded(action: () => void): void {
    try {
      if (this.state !== 'failed') action();
    } catch (error) {
      this.state = 'failed';
      console.warn('There will be no sound.', error);
      this.output?.close();
    }
  }
}

/** A page has one AudioContext, so it has one of these. */
export const audio = new AudioSystem();
