import { seededRandom } from '../../shared/netcode/random.ts';
import type { SoundBank } from './sound-bank.ts';
import type { Sound } from './synth/layers.ts';
import { VoiceLimiter } from './voice-limiter.ts';

/** Time constant of a volume change or a voice's fade-out. Either takes about five times this. */
const FADE_SECONDS = 0.012;
const PITCH_SPREAD = 0.09;
const REVERB_SECONDS = 1.8;

export type Volumes = Record<'masterVolume' | 'musicVolume' | 'effectsVolume', number>;

/** Reverb from a generated impulse response: noise that decays and loses treble, different in each channel. */
function reverbNode(context: BaseAudioContext): ConvolverNode {
  const buffer = context.createBuffer(2, REVERB_SECONDS * context.sampleRate, context.sampleRate);
  for (const channel of [0, 1]) {
    const [samples, random] = [buffer.getChannelData(channel), seededRandom(channel)];
    for (let index = Math.round(0.03 * context.sampleRate), dull = 0; index < samples.length; index++) {
      const left = 1 - index / samples.length;
      dull += (2 * random() - 1 - dull) * (0.05 + 0.3 * left);
      samples[index] = dull * left * left * left;
    }
  }
  return new ConvolverNode(context, { buffer });
}

/** Catches peaks too fast for the compressor. Levels below 0.7 pass unchanged, and higher ones are rounded off. */
function softClipper(context: BaseAudioContext): WaveShaperNode {
  const curve = Float32Array.from({ length: 257 }, (_, index) => {
    const level = Math.abs(index / 128 - 1);
    return Math.sign(index - 128) * (level < 0.7 ? level : 0.7 + 0.3 * Math.tanh((level - 0.7) / 0.3));
  });
  return new WaveShaperNode(context, { curve });
}

/** The audio graph: an effects bus and a music bus, a shared reverb, and a limiter. */
export class Mixer {
  readonly music: GainNode;
  private readonly effects: AudioNode;
  private readonly effectsVolume: GainNode;
  private readonly master: GainNode;
  private readonly voiceLimiter = new VoiceLimiter();

  constructor(
    readonly context: BaseAudioContext,
    readonly bank: SoundBank,
  ) {
    const gain = (gain: number): GainNode => new GainNode(context, { gain });
    [this.music, this.effectsVolume, this.master] = [0, 0, 0].map(gain);
    // Barely changes one sound, but keeps twenty at once from being much louder.
    this.effects = new DynamicsCompressorNode(context, { threshold: -14, knee: 10, ratio: 5, attack: 0.01 });
    const peakLimiter = new DynamicsCompressorNode(context, {
      threshold: -5,
      knee: 0,
      ratio: 20,
      attack: 0.001,
    });
    const reverb = reverbNode(context);
    this.effects.connect(this.effectsVolume).connect(this.master);
    this.effectsVolume.connect(gain(0.25)).connect(reverb);
    this.music.connect(this.master);
    this.music.connect(gain(0.9)).connect(reverb);
    reverb
      .connect(this.master)
      .connect(peakLimiter)
      .connect(softClipper(context))
      .connect(context.destination);
  }

  /** Gains are squared, because half as loud is about a quarter of the gain. */
  setVolumes({ masterVolume, musicVolume, effectsVolume }: Volumes): void {
    const { currentTime } = this.context;
    this.master.gain.setTargetAtTime(masterVolume ** 2, currentTime, FADE_SECONDS);
    this.music.gain.setTargetAtTime(musicVolume ** 2, currentTime, FADE_SECONDS);
    this.effectsVolume.gain.setTargetAtTime(effectsVolume ** 2, currentTime, FADE_SECONDS);
  }

  /** Returns false if the sound got no voice. `pan` runs from -1 on the left to 1 on the right. */
  play(sound: Sound, nearness = 1, pan = 0): boolean {
    const { context, voiceLimiter } = this;
    const from = context.currentTime;
    const loudness = sound.level * nearness;
    const importance = loudness * sound.priority;
    const buffer = this.bank.get(sound);
    if (!buffer || !voiceLimiter.makeRoom(sound, importance, from)) return false;
    const playbackRate = sound.tuned ? 1 : 1 + PITCH_SPREAD * (2 * Math.random() - 1);
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    const volume = new GainNode(context, { gain: loudness });
    const panner = new StereoPannerNode(context, { pan });
    source.connect(volume).connect(panner).connect(this.effects);
    source.onended = () => panner.disconnect();
    source.start();
    const fadeOut = (): void => {
      volume.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS);
      source.stop(context.currentTime + 6 * FADE_SECONDS);
    };
    voiceLimiter.add({ sound, importance, from, until: from + buffer.duration / playbackRate, fadeOut });
    return true;
  }

  fadeOutEffects(): void {
    this.voiceLimiter.fadeOutAll();
  }
}
