import { expect, test } from 'vitest';
import { AbilityKind } from '../rules/abilities.ts';
import { unitTarget } from '../rules/targets.ts';
import { defendingChieftain } from '../state/defence.ts';
import { inSteps } from '../terrain/mesh.ts';
import { Scenario } from '../testing/scenario.ts';
import { applyDamage } from './lifecycle.ts';

const CALM = { mode: 'coop', difficulty: 'easy' };
const use = (scenario, name, place = { x: 0, z: 0 }, target = 0) =>
  scenario.order({ type: 'ability', ability: AbilityKind[name], ...inSteps(place), target });

test.each([CALM, { mode: 'siege', units: 1024 }])(
  'in %j a felled Chieftain has no abilities, and returns',
  (settings) => {
    const scenario = new Scenario(settings);
    const { world } = scenario;
    expect([0, 1, 2].map((seat) => defendingChieftain(world, seat) >= 0)).toEqual([true, true, false]);
    const slot = defendingChieftain(world, 0);
    applyDamage(world, unitTarget(slot), 9999);
    expect(scenario.friend('scotsman', 128, 140)).toBe(slot);
    scenario.run(24);
    expect([defendingChieftain(world, 0), use(scenario, 'warCry')]).toEqual([-1, 'noChieftain']);
    scenario.run(1.1);
    expect([defendingChieftain(world, 0) >= 0, world.bands.returnTick[0], use(scenario, 'warCry')]).toEqual([
      true,
      0,
      null,
    ]);
  },
);

test('his haggis scalds a crowd, his charge reaches a giant, and he mends at rest', () => {
  const scenario = new Scenario(CALM);
  const { units, match } = scenario.world;
  const own = defendingChieftain(scenario.world, 0);
  const crowd = [0, 1, 2].map((index) => scenario.foe('trow', 139 + index * 1.5, 121));
  units.stuckTicks.fill(60, crowd[0], crowd[2] + 1);
  expect([use(scenario, 'haggis', { x: 140, z: 121 }), use(scenario, 'haggis')]).toEqual([null, 'notReady']);
  expect(scenario.until(() => crowd.every((slot) => units.health[slot] <= 130 - 55), 2)).toBe(true);
  for (const slot of crowd) applyDamage(scenario.world, unitTarget(slot), 999);
  const giant = scenario.foe('giant', 127, 156);
  expect(use(scenario, 'charge', undefined, unitTarget(giant))).toBeNull();
  expect(scenario.until(() => scenario.metresFrom(own, units.x[giant], units.z[giant]) < 3.5, 1.3)).toBe(
    true,
  );
  scenario.until(() => match.kills === 4);
  scenario.run(1);
  units.health[own] = 100;
  scenario.run(5);
  expect([units.health[own], units.pace[own]]).toEqual([190, 0]);
});

test('his war cry hastens a friend’s men and a tower near him, and wears off', () => {
  const scenario = new Scenario(CALM);
  const { units, buildings } = scenario.world;
  const [tower] = scenario.tower('mortar', 118, 142);
  const [near, far] = [scenario.friend('scotsman', 128, 146, 1), scenario.friend('scotsman', 150, 120)];
  scenario.run(2);
  use(scenario, 'warCry');
  scenario.foe('giant', 140, 126);
  scenario.until(() => buildings.reloadTicks[tower] > 0, 2);
  expect([units.hasted[near], units.hasted[far], buildings.reloadTicks[tower]]).toEqual([
    1,
    0,
    Math.round(84 * 0.7),
  ]);
  scenario.run(6.1);
  expect([units.hasted.includes(1), units.pace.some(Boolean)]).toEqual([false, false]);
});
