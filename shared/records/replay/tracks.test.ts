import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinWords, WordReader } from '../container.ts';
import { positionAt, readTracks, valueAt, writePaths, writeTracks } from './tracks.ts';

const read = (parts, rows, frameCount, width, match = (value) => value) =>
  readTracks(new WordReader(joinWords(parts)), { rows, frameCount, width }, match);

test('tracks give back every value', () => {
  const value = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(1 << 29));
  fc.assert(
    fc.property(fc.array(fc.tuple(value, value, value), { minLength: 1 }), (frames) => {
      const tracks = read(writeTracks(frames), 3, frames.length, 1);
      expect(frames.map((rows, frame) => rows.map((_, row) => valueAt(tracks, row, frame)))).toEqual(frames);
    }),
  );
});

test('a path stays within its tolerance, through deaths, new occupants and the edges of the map', () => {
  const move = fc.oneof(
    fc.constant(0),
    fc.constant(40),
    fc.integer({ min: -60, max: 60 }),
    fc.integer({ min: -7e4, max: 7e4 }),
  );
  const frame = fc.record({ ticks: fc.integer({ min: 1, max: 9 }), dx: move, dz: move, life: fc.nat(12) });
  const [step, tolerance] = [16, 32];
  fc.assert(
    fc.property(fc.array(frame, { minLength: 1, maxLength: 60, size: 'max' }), (moves) => {
      let [tick, x, z, generation] = [0, 30_000, 30_000, 0];
      const ticks = moves.map((each) => (tick += each.ticks));
      const frames = moves.map(({ dx, dz, life }) => {
        [x, z] = [x + dx, z + dz].map((steps) => Math.max(0, Math.min(0xffff, steps)));
        const cell = (value) => Uint16Array.of(life === 0 ? 0 : value);
        return {
          alive: cell(1),
          generation: cell((generation += Number(life === 1))),
          x: cell(x),
          z: cell(z),
        };
      });
      const path = read(
        writePaths(frames, ticks, { step, tolerance }),
        1,
        frames.length,
        2,
        (value) => value * step,
      );
      frames.forEach((each, index) => {
        if (!each.alive[0]) return;
        expect(Math.abs(positionAt(path, 0, 0, index, ticks) - each.x[0])).toBeLessThanOrEqual(tolerance);
        expect(Math.abs(positionAt(path, 1, 0, index, ticks) - each.z[0])).toBeLessThanOrEqual(tolerance);
      });
    }),
    { numRuns: 500, seed: 3 },
  );
});

test('a straight walk takes one point, and standing none', () => {
  const ticks = [...Array(50).keys()].map((frame) => 3 * frame);
  const frames = ticks.map((tick) => ({
    alive: Uint16Array.of(1, 1),
    generation: Uint16Array.of(1, 1),
    x: Uint16Array.of(1000 + 27 * tick, 555),
    z: Uint16Array.of(9000 - 5 * tick, 777),
  }));
  expect([...read(writePaths(frames, ticks, { step: 4, tolerance: 8 }), 2, 50, 2).ends]).toEqual([1, 1]);
});
