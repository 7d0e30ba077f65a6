import { expect, test } from 'vitest';
import { buildingTarget } from '../../shared/rules/targets.ts';
import { capture } from '../../shared/sim/capture.ts';
import { applyDamage } from '../../shared/sim/lifecycle.ts';
import { Scenario } from '../../shared/testing/scenario.ts';
import { Alerts } from './alerts.ts';

test('a breach is announced once however it widens, and silences only the alerts of other walls', () => {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const [first, beside, far] = [101, 103, 145].map((x) => scenario.building('dyke', x, 121));
  const tower = scenario.building('mortar', 70, 126);
  const alerts = new Alerts();
  const watch = (seconds, slot, damage) => {
    if (damage) applyDamage(world, buildingTarget(slot), damage);
    return alerts.watch({ snapshot: capture(world), rules: world.rules }, seconds, () => false);
  };
  watch(0);
  expect([watch(1, first, 999), watch(2, far, 9), watch(20, beside, 999)]).toEqual([
    'The wall is breached!',
    null,
    null,
  ]);
  expect([watch(21, far, 999), alerts.beacons.at(-1).x]).toEqual(['The wall is breached!', 145]);
  expect(watch(22, tower, 9)).toBe('The porridge mortar is under attack!');
});
