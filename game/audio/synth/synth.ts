import { seededRandom } from '../../../shared/netcode/random.ts';
import type { Curve, Layer } from './layers.ts';

/** The sample rate. No sound has enough treble to need more. */
export const SAMPLE_HZ = 32_000;
/** Pitches and filters are updated once in this many samples. */
const BLOCK = 32;
const TURN = 2 * Math.PI;
/** Every sound is normalised to this `loudnessOf`, if its peak allows. */
const TARGET_LOUDNESS = 0.25;
const MAX_PEAK = 0.95;

type Samples = Float32Array<ArrayBuffer>;

function sampleCurve(path: Curve, share: number): number {
  if (typeof path === 'number') return path;
  const place = share * (path.length - 1);
  const from = Math.floor(place);
  return path[from] * ((path[from + 1] ?? path[from]) / path[from]) ** (place - from);
}

/** A sawtooth with its edge rounded over two samples, so that it does not alias. */
function saw(phase: number, step: number): number {
  if (phase < step) return 2 * phase - 1 + (1 - phase / step) ** 2;
  if (phase > 1 - step) return 2 * phase - 1 - (1 - (1 - phase) / step) ** 2;
  return 2 * phase - 1;
}

function generateSource({ source, hertz, seconds, modulation }: Layer, random: () => number): Samples {
  const samples = new Float32Array(Math.round(seconds * SAMPLE_HZ));
  let [phase, step] = [0, 0];
  for (let index = 0; index < samples.length; index++) {
    if (index % BLOCK === 0) {
      const bend = 1 + modulation[1] * Math.sin((TURN * modulation[0] * index) / SAMPLE_HZ);
      step = (sampleCurve(hertz, index / samples.length) * bend) / SAMPLE_HZ;
    }
    if (source === 'sine') samples[index] = Math.sin(TURN * phase);
    else if (source === 'saw') samples[index] = saw(phase, step);
    else if (source === 'noise' || index === 0 || random() < step) samples[index] = 2 * random() - 1;
    phase += step;
    if (phase >= 1) phase--;
  }
  return samples;
}

/** Sums one band-pass filter for each band. The state-variable form stays stable while its frequency changes. */
function applyBandPass(input: Samples, bands: Layer['bands']): Samples {
  if (bands.length === 0) return input;
  const samples = new Float32Array(input.length);
  for (const { hertz, q } of bands) {
    let [bandState, lowState, gain, scale] = [0, 0, 0, 0];
    for (let index = 0; index < samples.length; index++) {
      if (index % BLOCK === 0) {
        gain = Math.tan((Math.PI * sampleCurve(hertz, index / samples.length)) / SAMPLE_HZ);
        scale = 1 / (1 + gain * (gain + 1 / q));
      }
      const band = scale * (bandState + gain * (input[index] - lowState));
      lowState += 2 * gain * band;
      bandState = 2 * band - bandState;
      samples[index] += band;
    }
  }
  return samples;
}

/** The envelope starts and ends at zero, so that the sound cannot click. */
function applyEnvelope(samples: Samples, { attackSeconds, hold, modulation }: Layer): void {
  for (let index = 0; index < samples.length; index++) {
    const left = Math.min(1, (1 - index / samples.length) / (1 - hold));
    const tremor =
      modulation[2] && modulation[2] * (0.5 - 0.5 * Math.cos((TURN * modulation[0] * index) / SAMPLE_HZ));
    samples[index] *= Math.min(1, index / (attackSeconds * SAMPLE_HZ)) * left * left * left * (1 - tremor);
  }
}

export function peakOf(samples: Float32Array): number {
  let peak = 0;
  for (let index = 0; index < samples.length; index++) peak = Math.max(peak, Math.abs(samples[index]));
  return peak;
}

/** The root mean square of the loudest tenth of a second, which is about how loud a short sound seems. */
export function loudnessOf(samples: Float32Array): number {
  const span = SAMPLE_HZ / 10;
  let [sum, most] = [0, 0];
  for (let index = 0; index < samples.length; index++) {
    sum += samples[index] ** 2 - (index < span ? 0 : samples[index - span] ** 2);
    most = Math.max(most, sum);
  }
  return Math.sqrt(most / span);
}

/** The same layers always give the same samples. */
export function render(layers: readonly Layer[]): Samples {
  const random = seededRandom(layers.length);
  const mix = new Float32Array(
    Math.ceil(Math.max(...layers.map(({ at, seconds }) => at + seconds)) * SAMPLE_HZ) + 1,
  );
  for (const layer of layers) {
    let samples = applyBandPass(generateSource(layer, random), layer.bands);
    // One pass of the filter leaves audible broadband hiss.
    if (layer.source === 'noise') samples = applyBandPass(samples, layer.bands);
    applyEnvelope(samples, layer);
    const [start, gain] = [Math.floor(layer.at * SAMPLE_HZ), layer.level / peakOf(samples)];
    for (let index = 0; index < samples.length; index++) mix[start + index] += samples[index] * gain;
  }
  const gain = Math.min(TARGET_LOUDNESS / loudnessOf(mix), MAX_PEAK / peakOf(mix));
  for (let index = 0; index < mix.length; index++) mix[index] *= gain;
  return mix;
}
