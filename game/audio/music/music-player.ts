import type { Mixer } from '../mixer.ts';
import { Sequencer, type Bar } from './sequencer.ts';
import { NOTE } from './scale.ts';
import { DRUMS } from '../sounds/drums.ts';
import { HIGHLAND_MUSIC } from './tunes.ts';

/** Bars are scheduled this far ahead, so that a slow frame leaves no gap. */
const AHEAD_SECONDS = 1.2;
const CLOSE_SECONDS = 0.15;
const LEVEL = { chanter: 0.29, drones: 0.115, wind: 0.12 };

/** The amplitude of each harmonic: a soft sawtooth. */
const DRONE = Array.from({ length: 20 }, (_, index) => (index % 2 ? 0.7 : 1) / (index + 1));

/** Plays the Sequencer's bars on synthesised bagpipes and drums, over ambient wind. */
export class MusicPlayer {
  readonly sequencer: Sequencer;
  private readonly out: GainNode;
  private readonly chanter: OscillatorNode;
  private readonly chanterGain: GainNode;
  private readonly drones: GainNode;
  private readonly sources: AudioScheduledSourceNode[] = [];
  private playedUntil = 0;

  constructor(
    private readonly mixer: Mixer,
    restSeconds: number,
    random: () => number = Math.random,
    repertoire = HIGHLAND_MUSIC,
  ) {
    const { context } = mixer;
    const lowPass = (frequency: number): AudioNode => new BiquadFilterNode(context, { frequency, Q: -3 });
    const [chanter, drone] = [repertoire.harmonics, DRONE].map(
      (harmonics) => new PeriodicWave(context, { imag: [0, ...harmonics] }),
    );
    this.sequencer = new Sequencer(random, restSeconds, repertoire);
    [this.out, this.chanterGain, this.drones] = [0, 0, 0].map((gain) => new GainNode(context, { gain }));
    this.out.gain.setTargetAtTime(1, context.currentTime, CLOSE_SECONDS);
    this.out.connect(mixer.music);

    this.chanter = this.oscillator(chanter, NOTE.A);
    this.chanter.connect(lowPass(2300)).connect(this.chanterGain).connect(this.out);
    // A slight pitch wobble, like the uneven pressure of a real bag.
    this.modulate(this.chanter.detune, 0.37, 3);
    this.modulate(this.chanter.detune, 5.1, 2.5);
    // One bass drone and two tenors. The tenors are slightly detuned, so that they beat against each other.
    for (const [hertz, pan] of [
      [NOTE.A / 4, 0],
      [NOTE.A / 2 - 0.13, -0.6],
      [NOTE.A / 2 + 0.18, 0.6],
    ])
      this.oscillator(drone, hertz).connect(new StereoPannerNode(context, { pan })).connect(this.drones);
    this.drones.connect(lowPass(950)).connect(this.out);
    this.addWind(random);
    for (const source of this.sources) source.start();
  }

  /** Call a few times a second. */
  scheduleAhead(now = this.mixer.context.currentTime): void {
    if (this.playedUntil < now) this.playedUntil = now + 0.05;
    while (this.playedUntil < now + AHEAD_SECONDS) {
      const bar = this.sequencer.next();
      this.play(bar, this.playedUntil);
      this.playedUntil += bar.seconds;
    }
  }

  /** Fades out. The player cannot be used again. */
  close(): void {
    const { currentTime } = this.mixer.context;
    this.out.gain.setTargetAtTime(0, currentTime, CLOSE_SECONDS);
    for (const source of this.sources) source.stop(currentTime + 7 * CLOSE_SECONDS);
    this.chanter.onended = () => this.out.disconnect();
  }

  private play({ droning, pitches, strokes }: Bar, from: number): void {
    const { context } = this.mixer;
    const isPiping = pitches.length > 0;
    this.drones.gain.setTargetAtTime(droning ? LEVEL.drones : 0, from, 0.7);
    this.chanterGain.gain.setTargetAtTime(isPiping ? LEVEL.chanter : 0, from, isPiping ? 0.025 : 0.15);
    for (const { at, hertz } of pitches) this.chanter.frequency.setValueAtTime(hertz, from + at);
    for (const { at, drum, strength } of strokes) {
      const buffer = this.mixer.bank.get(DRUMS[drum]);
      // Harder strokes are pitched higher, as on a real drum, which keeps a roll from buzzing.
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate: 0.85 + 0.15 * strength });
      const volume = new GainNode(context, { gain: DRUMS[drum].level * strength });
      source.connect(volume).connect(this.out);
      source.onended = () => volume.disconnect();
      source.start(from + at);
    }
  }

  private oscillator(periodicWave: PeriodicWave, frequency: number): OscillatorNode {
    const oscillator = new OscillatorNode(this.mixer.context, { periodicWave, frequency });
    this.sources.push(oscillator);
    return oscillator;
  }

  private modulate(value: AudioParam, frequency: number, gain: number): void {
    const wave = new OscillatorNode(this.mixer.context, { frequency });
    // Otherwise a filter's coefficients are recomputed for every sample.
    value.automationRate = 'k-rate';
    wave.connect(new GainNode(this.mixer.context, { gain })).connect(value);
    this.sources.push(wave);
  }

  /** Looped noise, modulated into gusts by oscillators whose periods never line up. */
  private addWind(random: () => number): void {
    const { context } = this.mixer;
    const buffer = context.createBuffer(1, 100_000, 22_050);
    const samples = buffer.getChannelData(0);
    for (let index = 0; index < samples.length; index++) samples[index] = 2 * random() - 1;
    const noise = new AudioBufferSourceNode(context, { buffer, loop: true });
    const pitch = new BiquadFilterNode(context, { type: 'bandpass', frequency: 430, Q: 1.6 });
    const strength = new GainNode(context, { gain: LEVEL.wind });
    noise
      .connect(pitch)
      .connect(new BiquadFilterNode(context, { frequency: 1200 }))
      .connect(strength);
    strength.connect(this.out);
    this.modulate(pitch.frequency, 0.071, 150);
    this.modulate(strength.gain, 0.113, LEVEL.wind * 0.35);
    this.modulate(strength.gain, 0.043, LEVEL.wind * 0.35);
    this.sources.push(noise);
  }
}
