import type { Sound } from './synth/layers.ts';

export const MAX_VOICES = 20;
const MOST_OF_ONE_SOUND = 3;
/** With every voice busy, a common sound waits this many more gaps, so that a battle keeps some air. */
const CROWDED_GAP = 2;
/** Something this much stronger than the last of its kind need not wait as long. */
const MUCH_STRONGER = 2.5;
const LEAST_GAP_SECONDS = 0.05;

export interface Voice {
  sound: Sound;
  /** How loud it is where the player listens, times its rank. */
  weight: number;
  from: number;
  until: number;
  /** Fades it out, for a weightier sound. */
  hush: () => void;
}

/** A sound matters less as it dies away. */
const weightAt = ({ weight, from, until }: Voice, now: number): number =>
  (weight * (until - now)) / (until - from);

/** Decides which sounds get a voice: the near and the important, and never one sound over and over. */
export class Voices {
  private playing: Voice[] = [];
  private readonly latest = new Map<Sound, { weight: number; from: number; patience: number }>();

  constructor(private readonly random: () => number = Math.random) {}

  /** Whether a sound may start now. If it needs another's voice, that one is hushed. */
  makeRoom(sound: Sound, weight: number, now: number): boolean {
    if (this.playing.some(({ until }) => until <= now))
      this.playing = this.playing.filter(({ until }) => until > now);
    if (this.isTooSoon(sound, weight, now)) return false;
    const alike = this.playing.filter((voice) => voice.sound === sound);
    if (alike.length < MOST_OF_ONE_SOUND && this.playing.length < MAX_VOICES) return true;
    const rivals = alike.length < MOST_OF_ONE_SOUND ? this.playing : alike;
    const weakest = rivals.reduce((a, b) => (weightAt(b, now) < weightAt(a, now) ? b : a));
    if (weightAt(weakest, now) >= weight) return false;
    this.playing.splice(this.playing.indexOf(weakest), 1);
    weakest.hush();
    return true;
  }

  add(voice: Voice): void {
    const { sound, weight, from } = voice;
    this.playing.push(voice);
    // An even gap would turn a steady stream of one sound into a drum roll.
    this.latest.set(sound, { weight, from, patience: 1 + this.random() / sound.rank });
  }

  hushAll(): void {
    for (const voice of this.playing.splice(0)) voice.hush();
    this.latest.clear();
  }

  private isTooSoon(sound: Sound, weight: number, now: number): boolean {
    const last = this.latest.get(sound);
    if (!last) return false;
    if (!sound.tuned && weight > last.weight * MUCH_STRONGER) return now - last.from < LEAST_GAP_SECONDS;
    const crowding = 1 + (CROWDED_GAP * this.playing.length) / MAX_VOICES / sound.rank;
    return now - last.from < sound.gapSeconds * last.patience * crowding;
  }
}
