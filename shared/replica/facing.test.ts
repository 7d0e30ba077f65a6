import { expect, test } from 'vitest';
import { Facing, yawOf } from './facing.ts';

test('a yaw is within 0.002 of the true one, in every direction and at any distance', () => {
  for (let yaw = -3.14; yaw < 3.14; yaw += 0.003)
    for (const metres of [0.001, 300])
      expect(Math.abs(yawOf(Math.sin(yaw) * metres, Math.cos(yaw) * metres) - yaw)).toBeLessThan(0.002);
  expect(yawOf(0, 0)).not.toBeNaN();
});

test('a turn takes the shorter way, at a limited rate, and ends at its heading', () => {
  const facing = new Facing(1);
  [facing.yaw[0], facing.heading[0]] = [2.5, -2.5];
  facing.turn(0.01);
  expect(facing.yaw[0]).toBeCloseTo(2.59);
  for (let frame = 0; frame < 100; frame++) facing.turn(0.01);
  expect(facing.yaw[0]).toBeCloseTo(-2.5);
});

test('time that goes backwards turns nobody', () => {
  const facing = new Facing(1);
  facing.heading[0] = 2;
  facing.turn(-60);
  expect(facing.yaw[0]).toBe(0);
});
