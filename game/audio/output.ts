import { Band } from './music/music-player.ts';
import { fillBank } from './sound-bank.ts';
import { Ear, type Mood, type Scene } from './sound-picker.ts';
import type { Sound } from './synth/layers.ts';
import { Mixer, type Volumes } from './mixer.ts';
import { SAMPLE_HZ } from './synth/synth.ts';

const BAND_EVERY_MS = 250;
/** Long enough for the fade to silence. */
const SUSPEND_AFTER_MS = 120;
/** The band keeps quiet for so long at the end of a match, for the verdict and a moment's thought. */
const VERDICT_SECONDS = 7;
const SILENCE: Volumes = { masterVolume: 0, musicVolume: 0, effectsVolume: 0 };

/** The browser's audio, from the first gesture on. Asleep, it is suspended and runs no timer. */
export class Output {
  /** At the sounds' own rate: a device's higher one would add only work. */
  private readonly context = new AudioContext({ sampleRate: SAMPLE_HZ });
  private readonly mixer = new Mixer(this.context, fillBank(this.context));
  private volumes = SILENCE;
  private band: Band | null = null;
  private ear: Ear | null = null;
  private mood: Mood = 'calm';
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `guarded` runs what a timer sets off. */
  constructor(private readonly guarded: (act: () => void) => void) {}

  get isHeard(): boolean {
    return this.volumes !== SILENCE && this.context.state === 'running';
  }

  wake(volumes: Volumes): void {
    clearTimeout(this.timer);
    this.mixer.setVolumes((this.volumes = volumes));
    // If it is refused now, the next gesture tries again.
    this.context.resume().catch(() => {});
    if (volumes.musicVolume > 0) this.conduct();
    else this.dismissBand();
  }

  sleep(): void {
    if (this.volumes === SILENCE) return;
    clearTimeout(this.timer);
    this.mixer.setVolumes((this.volumes = SILENCE));
    this.mixer.hushEffects();
    // What goes unheard is not made up for later.
    this.ear = null;
    this.timer = setTimeout(() => void this.context.suspend().catch(() => {}), SUSPEND_AFTER_MS);
  }

  close(): void {
    clearTimeout(this.timer);
    this.context.close().catch(() => {});
  }

  play(sound: Sound, nearness?: number, pan?: number): boolean {
    return this.isHeard && this.volumes.effectsVolume > 0 && this.mixer.play(sound, nearness, pan);
  }

  hear(scene: Scene, team: number): void {
    if (!this.isHeard) return;
    this.ear ??= new Ear(this.play.bind(this));
    this.ear.hear(scene, team);
    if (this.ear.mood === 'over' && this.mood !== 'over') this.dismissBand();
    this.mood = this.ear.mood;
  }

  leaveMatch(): void {
    if (this.mood === 'fight') this.dismissBand();
    this.mood = 'calm';
    this.ear = null;
    this.mixer.hushEffects();
  }

  private conduct(): void {
    this.band ??= new Band(this.mixer, this.mood === 'over' ? VERDICT_SECONDS : 0);
    this.band.programme.fighting = this.mood === 'fight';
    this.band.playOn();
    this.timer = setTimeout(() => this.guarded(() => this.conduct()), BAND_EVERY_MS);
  }

  /** If music is still wanted, a new one strikes up. */
  private dismissBand(): void {
    this.band?.close();
    this.band = null;
  }
}
