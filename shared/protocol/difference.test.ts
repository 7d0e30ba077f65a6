import { expect, test } from 'vitest';
import { capture } from '../master/capture.ts';
import { Scene } from '../sim/scene.ts';
import { decodeDifference, encodeDifference } from './difference.ts';
import { UNIT_COLUMNS } from './snapshot.ts';

test("neither height nor rotation is in a unit's bytes", () => {
  expect(UNIT_COLUMNS).toEqual([
    'alive',
    'generation',
    'seat',
    'team',
    'kind',
    'health',
    'target',
    'activity',
    'x',
    'z',
  ]);

  // The same unit on other hills, last walking the other way, is the same bytes.
  const [a, b] = [1, 2].map((seed) => {
    const { world } = new Scene({ seed });
    world.units.vx[0] = seed === 1 ? 4 : -4;
    return encodeDifference(null, capture(world)).bytes;
  });
  expect(a).toEqual(b);
});

test('a register at rest costs next to nothing', () => {
  const snapshot = capture(new Scene({ mode: 'battle' }).world);
  const full = encodeDifference(null, snapshot);
  const still = encodeDifference(full.result, { ...snapshot, tick: snapshot.tick + 3 });
  expect(full.positionBits).toBeGreaterThanOrEqual(256 * 32);
  expect(still.bytes.length).toBeLessThanOrEqual(6);
});

test('a difference read against another baseline fails its checksum', () => {
  const snapshot = capture(new Scene().world);
  const { result } = encodeDifference(null, snapshot);
  const { bytes } = encodeDifference(result, { ...snapshot, tick: 4 });
  expect(decodeDifference(result, 4, bytes).sound).toBe(true);
  result.units.x[0]++;
  expect(decodeDifference(result, 4, bytes).sound).toBe(false);
});
