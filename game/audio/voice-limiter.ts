import type { Sound } from './synth/layers.ts';

export const MAX_VOICES = 20;
const MAX_OF_ONE_SOUND = 3;
/** With every voice busy, a low-priority sound waits this many extra gaps, so that a battle is not constant noise. */
const CROWDED_GAP = 2;
/** A sound this many times louder than its last instance need only wait `MIN_GAP_SECONDS`. */
const MUCH_LOUDER = 2.5;
const MIN_GAP_SECONDS = 0.05;

export interface Voice {
  sound: Sound;
  /** Its loudness at the listener, times its priority. */
  importance: number;
  from: number;
  until: number;
  /** Called when another sound takes this voice. */
  fadeOut: () => void;
}

/** A voice's importance falls to zero as it plays out. */
const importanceAt = ({ importance, from, until }: Voice, now: number): number =>
  (importance * (until - now)) / (until - from);

/** Limits how many sounds play at once, and how often each repeats. Near and high-priority sounds win. */
export class VoiceLimiter {
  private playing: Voice[] = [];
  private readonly latest = new Map<Sound, { importance: number; from: number; gapFactor: number }>();

  constructor(private readonly random: () => number = Math.random) {}

  /** Whether a sound may start now. If it takes another sound's voice, that one is faded out. */
  makeRoom(sound: Sound, importance: number, now: number): boolean {
    if (this.playing.some(({ until }) => until <= now))
      this.playing = this.playing.filter(({ until }) => until > now);
    if (this.isTooSoon(sound, importance, now)) return false;
    const alike = this.playing.filter((voice) => voice.sound === sound);
    if (alike.length < MAX_OF_ONE_SOUND && this.playing.length < MAX_VOICES) return true;
    const candidates = alike.length < MAX_OF_ONE_SOUND ? this.playing : alike;
    const weakest = candidates.reduce((a, b) => (importanceAt(b, now) < importanceAt(a, now) ? b : a));
    if (importanceAt(weakest, now) >= importance) return false;
    this.playing.splice(this.playing.indexOf(weakest), 1);
    weakest.fadeOut();
    return true;
  }

  add(voice: Voice): void {
    const { sound, importance, from } = voice;
    this.playing.push(voice);
    // Gaps are randomised, since even ones would make a repeated sound into a drum roll.
    this.latest.set(sound, { importance, from, gapFactor: 1 + this.random() / sound.priority });
  }

  fadeOutAll(): void {
    for (const voice of this.playing.splice(0)) voice.fadeOut();
    this.latest.clear();
  }

  private isTooSoon(sound: Sound, importance: number, now: number): boolean {
    const last = this.latest.get(sound);
    if (!last) return false;
    if (!sound.tuned && importance > last.importance * MUCH_LOUDER) return now - last.from < MIN_GAP_SECONDS;
    const crowding = 1 + (CROWDED_GAP * this.playing.length) / MAX_VOICES / sound.priority;
    return now - last.from < sound.gapSeconds * last.gapFactor * crowding;
  }
}
