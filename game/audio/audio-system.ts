import { effect } from '@preact/signals';
import { settings } from '../settings.ts';
import type { Frame } from '../view/frame.ts';
import { AudioOutput } from './output.ts';
import { CUES, type Cue } from './sounds/cues.ts';

/** A finger counts as a gesture only when it lifts, and on iOS only as `touchend` or `click`. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];

let hasGestured = false;
/** Web Audio is missing, or has failed. The game goes on in silence. */
let isBroken = false;
let output: AudioOutput | null = null;

function guarded(act: () => void): void {
  try {
    if (!isBroken) act();
  } catch (error) {
    isBroken = true;
    console.warn('There will be no sound.', error);
    output?.close();
  }
}

/** Brings the sound into line with the settings and the page. */
function attune(): void {
  const { muted, masterVolume, musicVolume, effectsVolume } = settings.value;
  const isWanted =
    hasGestured && !document.hidden && !muted && masterVolume * (musicVolume + effectsVolume) > 0;
  guarded(() => {
    if (isWanted) (output ??= new AudioOutput(guarded)).resume({ masterVolume, musicVolume, effectsVolume });
    else output?.suspend();
  });
}

/** Call once. Browsers allow no sound before a gesture, so until then nothing is made. */
export function wakeSoundOnGesture(): void {
  // It goes on listening: after a phone call, Safari gives the sound back only to another gesture.
  const wake = (): void => {
    if (output?.isAudible || navigator.userActivation?.hasBeenActive === false) return;
    hasGestured = true;
    attune();
  };
  for (const type of GESTURES) addEventListener(type, wake, { capture: true, passive: true });
  document.addEventListener('visibilitychange', attune);
  effect(attune);
}

export function playCue(cue: Cue): void {
  guarded(() => output?.play(CUES[cue]));
}

/** Call with every frame of a match. `team` is the listener's side. */
export function hear(frame: Frame, team: number): void {
  guarded(() => output?.update(frame, team));
}

/** Silences what is left of a match, and goes back to the menu's music. */
export function leaveMatch(): void {
  guarded(() => output?.leaveMatch());
}
