import { expect, test } from 'vitest';
import { listPriceOf } from '../../rules/units.ts';
import { drawWaves } from './waves.ts';

const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);
const worth = ({ horde }) =>
  Object.entries(horde).reduce((sum, [name, count]) => sum + listPriceOf(name) * count, 0);

test('every seed has twelve waves that grow, begin with redcaps and end with the Nuckelavee', () => {
  for (const waves of SEEDS.map((seed) => drawWaves(seed))) {
    expect([waves.length, Object.keys(waves[0].horde), waves[11].horde.nuckelavee]).toEqual([
      12,
      ['redcap'],
      1,
    ]);
    expect(waves.slice(2).filter((wave, index) => worth(wave) <= worth(waves[index]))).toEqual([]);
    expect(waves.slice(0, 5).filter(({ horde }) => horde.giant)).toEqual([]);
  }
});

test('a seed always gives the same waves, and seeds differ in what they mostly bring', () => {
  expect(drawWaves(7)).toEqual(drawWaves(7));
  const commonest = (waves) => {
    const countOf = (wanted) => waves.filter(({ title }) => title === wanted.title).length;
    return waves.slice(5).toSorted((a, b) => countOf(b) - countOf(a))[0].title;
  };
  expect(new Set(SEEDS.map((seed) => commonest(drawWaves(seed)))).size).toBeGreaterThanOrEqual(5);
  expect(new Set(SEEDS.map((seed) => JSON.stringify(drawWaves(seed)))).size).toBe(SEEDS.length);
});
