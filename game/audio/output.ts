import { Mixer, type Volumes } from './mixer.ts';
import type { ModeAudio } from './mode-audio.ts';
import { MusicPlayer } from './music/music-player.ts';
import { HIGHLAND_MUSIC, type Repertoire } from './music/tunes.ts';
import { renderSoundBank } from './sound-bank.ts';
import { SoundPicker, type AudioFrame, type Listener, type MusicState } from './sound-picker.ts';
import type { Sound } from './synth/layers.ts';
import { SAMPLE_HZ } from './synth/synth.ts';

const SCHEDULE_EVERY_MS = 250;
/** Long enough for the fade-out to finish. */
const SUSPEND_AFTER_MS = 120;
/** The music pauses this long at the end of a match, so that the result's sound is heard alone. */
const RESULT_SECONDS = 7;
const SILENCE: Volumes = { masterVolume: 0, musicVolume: 0, effectsVolume: 0 };

/** Owns the AudioContext, the mixer and the music. While suspended it runs no timer. */
export class AudioOutput {
  /** Runs at the sounds' own sample rate, since a device's higher rate would only add work. */
  private readonly context = new AudioContext({ sampleRate: SAMPLE_HZ });
  private readonly mixer = new Mixer(this.context, renderSoundBank(this.context));
  private volumes = SILENCE;
  private musicPlayer: MusicPlayer | null = null;
  private picker: SoundPicker | null = null;
  private musicState: MusicState = 'calm';
  private repertoire = HIGHLAND_MUSIC;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `guarded` runs timer callbacks and handles their errors. */
  constructor(private readonly guarded: (act: () => void) => void) {}

  get isAudible(): boolean {
    return this.volumes !== SILENCE && this.context.state === 'running';
  }

  resume(volumes: Volumes): void {
    clearTimeout(this.timer);
    this.mixer.setVolumes((this.volumes = volumes));
    // If the browser refuses now, the next gesture tries again.
    this.context.resume().catch(() => {});
    if (volumes.musicVolume > 0) this.scheduleMusic();
    else this.stopMusic();
  }

  suspend(): void {
    if (this.volumes === SILENCE) return;
    clearTimeout(this.timer);
    this.mixer.setVolumes((this.volumes = SILENCE));
    this.mixer.fadeOutEffects();
    // Drops the picker's history, so that what happens while suspended is not played afterwards.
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

  update(frame: AudioFrame, listener: Listener, mode?: ModeAudio, repertoire = HIGHLAND_MUSIC): void {
    if (!this.isAudible) return;
    this.setRepertoire(repertoire);
    this.picker ??= new SoundPicker(this.play.bind(this));
    this.picker.update(frame, listener, mode);
    if (this.picker.musicState === 'over' && this.musicState !== 'over') this.stopMusic();
    this.musicState = this.picker.musicState;
  }

  leaveMatch(): void {
    if (this.musicState === 'fight') this.stopMusic();
    this.setRepertoire(HIGHLAND_MUSIC);
    this.musicState = 'calm';
    this.picker = null;
    this.mixer.fadeOutEffects();
  }

  private setRepertoire(repertoire: Repertoire): void {
    if (repertoire !== this.repertoire) this.stopMusic();
    this.repertoire = repertoire;
  }

  private scheduleMusic(): void {
    this.musicPlayer ??= new MusicPlayer(
      this.mixer,
      this.musicState === 'over' ? RESULT_SECONDS : 0,
      Math.random,
      this.repertoire,
    );
    this.musicPlayer.sequencer.fighting = this.musicState === 'fight';
    this.musicPlayer.scheduleAhead();
    this.timer = setTimeout(() => this.guarded(() => this.scheduleMusic()), SCHEDULE_EVERY_MS);
  }

  /** If music is still wanted, the next `scheduleMusic` starts a new player. */
  private stopMusic(): void {
    this.musicPlayer?.close();
    this.musicPlayer = null;
  }
}
