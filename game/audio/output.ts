import { Mixer, type Volumes } from './mixer.ts';
import type { ModeAudio } from './mode-audio.ts';
import { MusicPlayer } from './music/music-player.ts';
import { renderSoundBank } from './sound-bank.ts';
import { SoundPicker, type AudioFrame, type Listener, type MusicState } from './sound-picker.ts';
import type { Sound } from './synth/layers.ts';
import { SAMPLE_HZ } from './synth/synth.ts';

const SCHEDULE_EVERY_MS = 250;
/** Long enough for the fade to silence. */
const SUSPEND_AFTER_MS = 120;
/** The band keeps quiet for so long at the end of a match, for the verdict and a moment's thought. */
const RESULT_SECONDS = 7;
const SILENCE: Volumes = { masterVolume: 0, musicVolume: 0, effectsVolume: 0 };

/** The browser's audio, from the first gesture on. Asleep, it is suspended and runs no timer. */
export class AudioOutput {
  /** At the sounds' own rate: a device's higher one would add only work. */
  private readonly context = new AudioContext({ sampleRate: SAMPLE_HZ });
  private readonly mixer = new Mixer(this.context, renderSoundBank(this.context));
  private volumes = SILENCE;
  private musicPlayer: MusicPlayer | null = null;
  private picker: SoundPicker | null = null;
  private musicState: MusicState = 'calm';
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `guarded` runs what a timer sets off. */
  constructor(private readonly guarded: (act: () => void) => void) {}

  get isAudible(): boolean {
    return this.volumes !== SILENCE && this.context.state === 'running';
  }

  resume(volumes: Volumes): void {
    clearTimeout(this.timer);
    this.mixer.setVolumes((this.volumes = volumes));
    // If it is refused now, the next gesture tries again.
    this.context.resume().catch(() => {});
    if (volumes.musicVolume > 0) this.scheduleMusic();
    else this.stopMusic();
  }

  suspend(): void {
    if (this.volumes === SILENCE) return;
    clearTimeout(this.timer);
    this.mixer.setVolumes((this.volumes = SILENCE));
    this.mixer.fadeOutEffects();
    // What goes unheard is not made up for later.
    this.picker = null;
    this.timer = setTimeout(() => void this.context.suspend().catch(() => {}), SUSPEND_AFTER_MS);
  }

  close(): void {
    clearTimeout(this.timer);
    this.context.close().catch(() => {});
  }

  play(sound: Sound, nearness?: number, pan?: number): boolean {
    return this.isAudible && this.volumes.effectsVolume > 0 && this.mixer.play(sound, nearness, pan);
  }

  update(frame: AudioFrame, listener: Listener, mode?: ModeAudio): void {
    if (!this.isAudible) return;
    this.picker ??= new SoundPicker(this.play.bind(this));
    this.picker.update(frame, listener, mode);
    if (this.picker.musicState === 'over' && this.musicState !== 'over') this.stopMusic();
    this.musicState = this.picker.musicState;
  }

  leaveMatch(): void {
    if (this.musicState === 'fight') this.stopMusic();
    this.musicState = 'calm';
    this.picker = null;
    this.mixer.fadeOutEffects();
  }

  private scheduleMusic(): void {
    this.musicPlayer ??= new MusicPlayer(this.mixer, this.musicState === 'over' ? RESULT_SECONDS : 0);
    this.musicPlayer.sequencer.fighting = this.musicState === 'fight';
    this.musicPlayer.scheduleAhead();
    this.timer = setTimeout(() => this.guarded(() => this.scheduleMusic()), SCHEDULE_EVERY_MS);
  }

  /** If music is still wanted, a new one strikes up. */
  private stopMusic(): void {
    this.musicPlayer?.close();
    this.musicPlayer = null;
  }
}
