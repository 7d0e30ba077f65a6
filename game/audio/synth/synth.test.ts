import { expect, test } from 'vitest';
import { SOUNDS } from '../sound-bank.ts';
import { reed, sine, noise } from './layers.ts';
import { peakOf, render, SAMPLE_HZ, loudnessOf } from './synth.ts';

/** The amplitude of one frequency in the samples. */
function share(samples, hertz) {
  const turned = (wave) =>
    samples.reduce((sum, sample, index) => sum + sample * wave((2 * Math.PI * hertz * index) / SAMPLE_HZ), 0);
  return Math.hypot(turned(Math.sin), turned(Math.cos)) / samples.length;
}

test.each(SOUNDS)('%s is audible, unclipped and free of clicks', (_, { layers }) => {
  const samples = render(layers);
  expect(samples.every(Number.isFinite)).toBe(true);
  expect(peakOf(samples)).toBeLessThan(1);
  expect(loudnessOf(samples)).toBeGreaterThan(0.08);
  expect(Math.abs(samples[0]) + peakOf(samples.subarray(-16))).toBeLessThan(0.002);
  expect(Math.abs(samples.reduce((sum, sample) => sum + sample) / samples.length)).toBeLessThan(0.01);
  expect(samples.length / SAMPLE_HZ).toBeLessThan(3.5);
});

test('no two units, buildings or projectiles end with the same sound', () => {
  const endings = SOUNDS.filter(([name]) => /(died|destroyed|landed)$/.test(name));
  expect(endings.length).toBeGreaterThan(20);
  expect(new Set(endings.map(([, { layers }]) => JSON.stringify(layers))).size).toBe(endings.length);
});

test('a sine and a reed have the pitch that they are given', () => {
  for (const layer of [sine(440, 0.5, { attackSeconds: 0.02, hold: 0.7 }), reed(440, 900, 0.5)]) {
    const samples = render([layer]);
    expect(share(samples, 440)).toBeGreaterThan(20 * Math.max(share(samples, 415), share(samples, 466)));
  }
});

test('noise stays within its band', () => {
  const samples = render([noise(500, 3, 0.5, { hold: 0.8 })]);
  const about = (hertz) => [0.96, 0.98, 1, 1.02].reduce((sum, step) => sum + share(samples, hertz * step), 0);
  expect(about(500)).toBeGreaterThan(30 * about(4000));
});
