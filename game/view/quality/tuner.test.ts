import { expect, test } from 'vitest';
import { QualityTuner, QUALITY_LEVELS } from './tuner.ts';

/** Simulates `seconds` on a machine whose frames take `msAt(level)`, and returns each level that was tried. */
function play(tuner, seconds, msAt, capMs = 1000 / 60) {
  const levels = [tuner.level];
  for (let ms = 0, frame = 0; ms < seconds * 1000; frame++) {
    const frameMs = Math.max(capMs, msAt(tuner.level, frame));
    ms += frameMs;
    tuner.recordFrame(frameMs, capMs);
    if (tuner.level !== levels.at(-1)) levels.push(tuner.level);
  }
  return levels;
}

test('a slow machine drops to a level that it can sustain within seconds', () => {
  expect(play(new QualityTuner(0), 8, (level) => [120, 90, 60, 30][level])).toEqual([0, 1, 2, 3]);
});

test('a very slow machine stops at the lowest quality', () => {
  expect(play(new QualityTuner(0), 60, () => 400).at(-1)).toBe(QUALITY_LEVELS.length - 1);
});

test('a fast machine climbs to the highest quality', () => {
  expect(play(new QualityTuner(2), 30, () => 5)).toEqual([2, 1, 0]);
});

test('a level that failed is retried less and less often', () => {
  const levels = play(new QualityTuner(2), 900, (level) => (level < 2 ? 45 : 10));
  expect(levels).toEqual([2, 1, 2, 1, 2, 1, 2]);
});

test('hitches, a hidden tab and a frame cap do not lower the quality', () => {
  expect(
    play(new QualityTuner(0), 200, (_, frame) => (frame === 300 ? 60_000 : frame % 20 ? 16 : 250)),
  ).toEqual([0]);
  expect(play(new QualityTuner(0), 60, () => 10, 1000 / 30)).toEqual([0]);
});
