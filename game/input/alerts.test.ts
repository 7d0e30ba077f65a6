import { expect, test } from 'vitest';
import { buildingTarget } from '../../shared/rules/targets.ts';
import { capture } from '../../shared/sim/capture.ts';
import { applyDamage } from '../../shared/sim/lifecycle.ts';
import { Scenario } from '../../shared/testing/scenario.ts';
import { Alerts } from './alerts.ts';

test('a breach is announced once however it widens, and only an attack on the factory comes before it', () => {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const [first, beside, far] = [117, 119, 145].map((x) => scenario.building('dyke', x, 121));
  const [tower, factory] = [scenario.building('mortar', 84, 126), scenario.building('factory', 176, 124)];
  const alerts = new Alerts();
  const watch = (seconds, slot, damage) => {
    if (damage) applyDamage(world, buildingTarget(slot), damage);
    return alerts.watch({ snapshot: capture(world), rules: world.rules }, seconds, () => false);
  };
  watch(0);
  expect([watch(1, first, 999), watch(2, beside, 999), watch(3, tower, 9)]).toEqual([
    'The wall is breached!',
    null,
    null,
  ]);
  expect([watch(4, far, 999), alerts.breach.x]).toEqual(['The wall is breached!', 145]);
  expect([watch(30, factory, 9), alerts.breach]).toEqual(['The haggis factory is under attack!', null]);
});
