import { expect, test } from 'vitest';
import { Governor, LADDER } from './tuner.ts';

/** Plays for some seconds on a machine whose frames take `msAt(rung)`, and returns each rung that was tried. */
function play(governor, seconds, msAt, capMs = 1000 / 60) {
  const rungs = [governor.rung];
  for (let ms = 0, frame = 0; ms < seconds * 1000; frame++) {
    const frameMs = Math.max(capMs, msAt(governor.rung, frame));
    ms += frameMs;
    governor.note(frameMs, capMs);
    if (governor.rung !== rungs.at(-1)) rungs.push(governor.rung);
  }
  return rungs;
}

test('a slow machine comes down to what it can hold within seconds', () => {
  expect(play(new Governor(0), 8, (rung) => [120, 90, 60, 30][rung])).toEqual([0, 1, 2, 3]);
});

test('a hopeless one stops at the last rung', () => {
  expect(play(new Governor(0), 60, () => 400).at(-1)).toBe(LADDER.length - 1);
});

test('a fast one climbs to the top', () => {
  expect(play(new Governor(2), 30, () => 5)).toEqual([2, 1, 0]);
});

test('a rung that failed is tried ever more rarely', () => {
  const rungs = play(new Governor(2), 900, (rung) => (rung < 2 ? 45 : 10));
  expect(rungs).toEqual([2, 1, 2, 1, 2, 1, 2]);
});

test('hitches, a hidden tab and a frame cap are not slowness', () => {
  expect(play(new Governor(0), 200, (_, frame) => (frame === 300 ? 60_000 : frame % 20 ? 16 : 250))).toEqual([
    0,
  ]);
  expect(play(new Governor(0), 60, () => 10, 1000 / 30)).toEqual([0]);
});
