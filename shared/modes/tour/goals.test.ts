import { expect, test } from 'vitest';
import { BuildingKind } from '../../rules/buildings.ts';
import { Outcome } from '../../rules/match.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { UnitKind } from '../../rules/units.ts';
import { capture } from '../../sim/capture.ts';
import { applyDamage, moveToFreeGround, removeUnit } from '../../sim/lifecycle.ts';
import { Scenario } from '../../testing/scenario.ts';
import { MISSIONS } from './missions/index.ts';
import { slotsOfKind } from './world.ts';

/** The first mission with a goal, with no wave for a long while. */
function missionWith(type) {
  const mission = MISSIONS.findIndex(({ goal }) => goal.type === type) + 1;
  const scenario = new Scenario({ mode: 'tour', mission }, [{ waves: { firstTicks: 1_000_000 } }]);
  const { world } = scenario;
  const unitsOf = (name) => slotsOfKind(world.units, UnitKind[name]);
  const fell = (slot) => applyDamage(world, unitTarget(slot), 60_000);
  return { scenario, world, match: world.match, data: MISSIONS[mission - 1], unitsOf, fell };
}

test('a win earns the first star, and one more for each feat that is met', () => {
  const starsAfter = (damage) => {
    const { scenario, world, match, data } = missionWith('hold');
    applyDamage(world, buildingTarget(slotsOfKind(world.buildings, BuildingKind.factory)[0]), damage);
    match.wave = match.wavesIn = match.wavesBeaten = data.waves.length;
    scenario.run(0.1);
    return [match.outcome, match.stars];
  };
  expect([starsAfter(0), starsAfter(2000)]).toEqual([
    [Outcome.held, 0b111],
    [Outcome.held, 0b101],
  ]);
});

test.each([0, 1])('the fall of factory %i loses a mission that has two, and earns no star', (which) => {
  const { scenario, world, match } = missionWith('keepBoth');
  applyDamage(world, buildingTarget(slotsOfKind(world.buildings, BuildingKind.factory)[which]), 60_000);
  scenario.run(0.1);
  expect([match.outcome, match.stars]).toEqual([Outcome.factoryFell, 0]);
});

test('the boss comes once, with the last wave, and his fall wins while the rest still stand', () => {
  const { scenario, match, data, unitsOf, fell } = missionWith('boss');
  expect(unitsOf('nuckelavee')).toEqual([]);
  Object.assign(match, { wave: data.waves.length, wavesIn: data.waves.length - 1, nextWaveTick: 0 });
  scenario.run(3);
  expect([unitsOf('nuckelavee').length, match.outcome]).toEqual([1, Outcome.open]);
  fell(unitsOf('nuckelavee')[0]);
  scenario.run(0.1);
  expect([match.outcome, unitsOf('trow').length > 0]).toEqual([Outcome.held, true]);
});

test('a cart waits for an escort, is ambushed on the way, and counts when it arrives', () => {
  const { scenario, world, match, unitsOf } = missionWith('escort');
  const { units } = world;
  const [man, ...others] = [...unitsOf('scotsman'), ...unitsOf('chieftain')];
  for (const slot of [man, ...others]) moveToFreeGround(world, slot, 110, 145);
  match.cartTick = 1;
  scenario.run(3);
  const [cart] = unitsOf('cart');
  expect(scenario.metresFrom(cart, 136, 128)).toBeLessThan(1);
  let ambushers = 0;
  scenario.until(() => {
    if (units.alive[cart]) moveToFreeGround(world, man, units.x[cart], units.z[cart] + 4);
    for (const slot of unitsOf('draugr').concat(unitsOf('redcap'))) {
      ambushers++;
      removeUnit(world, slot);
    }
    return match.cartsDelivered > 0;
  }, 90);
  expect([capture(world).match.progress, match.cartsLost, ambushers > 3]).toEqual([1, 0, true]);
});

test('a cart that is lost is replaced', () => {
  const { scenario, match, unitsOf, fell } = missionWith('escort');
  match.cartTick = 1;
  scenario.run(1);
  fell(unitsOf('cart')[0]);
  scenario.run(1);
  expect([match.cartsLost, unitsOf('cart').length]).toEqual([1, 0]);
  expect(scenario.until(() => unitsOf('cart').length === 1)).toBe(true);
});

test('lairs breed until they are torn down, are sealed at first, and the last of them wins', () => {
  const { scenario, match, unitsOf, fell } = missionWith('lairs');
  expect(scenario.until(() => unitsOf('scarab').length > 0, 30)).toBe(true);
  fell(unitsOf('lair')[0]);
  expect(unitsOf('lair')).toHaveLength(2);
  match.wave = match.wavesIn = 4;
  scenario.run(1.1);
  const outcomes = unitsOf('lair').map((lair) => (fell(lair), scenario.run(0.1), match.outcome));
  expect(outcomes).toEqual([Outcome.open, Outcome.held]);
});

test('a friend who joins in mid-mission gets men', () => {
  const { scenario, world, unitsOf } = missionWith('hold');
  scenario.order({ type: 'arrive' }, 2);
  expect(unitsOf('scotsman').filter((slot) => world.units.seat[slot] === 2)).toHaveLength(4);
});
