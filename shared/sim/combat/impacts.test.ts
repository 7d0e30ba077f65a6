import { expect, test } from 'vitest';
import { BuildingKind, DEFAULT_BUILDINGS } from '../../rules/buildings.ts';
import { ProjectileKind, DEFAULT_PROJECTILES } from '../../rules/projectiles.ts';
import { length } from '../../rules/scale.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { UnitKind, DEFAULT_UNITS } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { beginFlight } from '../../terrain/flight.ts';
import { AIM_STEPS, ORIGIN_STEPS } from '../../terrain/launch.ts';
import { Scenario } from '../../testing/scenario.ts';
import { NavigationCache } from '../navigation-cache.ts';
import { giveOrder } from '../orders.ts';
import { navigationOf } from '../world.ts';

/** A quiet scenario on level ground, or on ground that rises by `slope` for each metre of X. */
function onGround(slope = 0) {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const { terrain } = navigationOf(world);
  const { heights } = terrain;
  heights.forEach((_, vertex) => (heights[vertex] = 60 + ((vertex % 129) * 2 - 128) * slope));
  world.navigation = new NavigationCache(world, world.rules, terrain);
  return scenario;
}

function shoot({ world }, name, [x, z], [aimX, aimZ], { team = 0, lift = 8 } = {}) {
  const slot = world.projectiles.alive.indexOf(0);
  const [origin, aim] = [
    { x: x * ORIGIN_STEPS, z: z * ORIGIN_STEPS },
    { aimX: aimX * AIM_STEPS, aimZ: aimZ * AIM_STEPS },
  ];
  beginFlight(navigationOf(world), world.projectiles, slot, {
    kind: ProjectileKind[name],
    team,
    ...origin,
    lift,
    ...aim,
    aimLift: 7,
  });
  return slot;
}

const damageTaken = ({ world: { units } }, slot) =>
  units.alive[slot] ? DEFAULT_UNITS[units.kind[slot]].health - units.health[slot] : Infinity;
const damageOf = (name) => DEFAULT_PROJECTILES[ProjectileKind[name]].damage;

test('the fastest shot hits the thinnest unit at every distance', () => {
  const scenario = onGround();
  for (let step = 0; step < 24; step++) {
    const [x, z] = [120 + step * 0.05, 104 + step * 2];
    const foe = scenario.foe('redcap', x, z);
    shoot(scenario, 'neep', [110, z], [120.5, z]);
    scenario.run(1);
    expect(damageTaken(scenario, foe)).toBe(damageOf('neep'));
  }
});

test('no flat shot passes a wall, straight or stepped, at any angle; a lob sails over', () => {
  const scenario = onGround();
  for (let step = -8; step <= 8; step++)
    for (const dx of [0, 2]) scenario.building('dyke', 129 + 2 * step + dx, 129 + 2 * step);
  const { projectiles } = scenario.world;
  for (let turn = 0; turn < 200; turn++) {
    const slot = shoot(
      scenario,
      'pole',
      [122 + (turn % 8) / 4, 134 + (turn % 5) / 4],
      [132 + (turn % 13) / 2, 120 + (turn % 17) / 2],
    );
    expect(
      scenario.until(() => projectiles.alive[slot] && projectiles.x[slot] - projectiles.z[slot] > 4, 1),
    ).toBe(false);
  }
  const foe = scenario.foe('trow', 140, 118);
  shoot(scenario, 'pot', [120, 138], [140, 118]);
  scenario.run(3);
  expect(damageTaken(scenario, foe)).toBe(damageOf('pot'));
});

test('a man close behind a dyke is covered from bogles, and still throws over it', () => {
  for (const isWalled of [true, false]) {
    const scenario = onGround();
    for (let z = 119; isWalled && z < 140; z += 2) scenario.building('dyke', 129, z);
    const [man, foe] = [scenario.friend('scotsman', 130.8, 129), scenario.foe('bogle', 110, 129)];
    scenario.run(5);
    expect([damageTaken(scenario, man) > 0, damageTaken(scenario, foe) > 0]).toEqual([!isWalled, true]);
  }
});

test('a shield stops a direct shot from the front, but not one from behind, a splash or a stone', () => {
  const scenario = onGround();
  const trow = scenario.foe('trow', 128, 128);
  const damageFrom = (name, x) => {
    const { units } = scenario.world;
    Object.entries({
      x: 128,
      z: 128,
      faceX: -1,
      faceZ: 0,
      health: DEFAULT_UNITS[UnitKind.trow].health,
    }).forEach(([column, value]) => (units[column][trow] = value));
    shoot(scenario, name, [x, 128], [128, 128], { lift: 5 });
    scenario.run(3);
    return damageTaken(scenario, trow);
  };
  expect([damageFrom('neep', 114), damageFrom('neep', 142), damageFrom('pot', 114)]).toEqual([
    0,
    damageOf('neep'),
    damageOf('pot'),
  ]);
  expect(damageFrom('stone', 114)).toBeGreaterThan(20);
});

test('a trow turns its shield to whoever it marches on', () => {
  const scenario = onGround();
  scenario.tower('slinger', 146, 128);
  const trow = scenario.foe('trow', 104, 128);
  giveOrder(scenario.world, trow, { order: Order.raid });
  scenario.run(7);
  expect([scenario.launches.length > 4, damageTaken(scenario, trow)]).toEqual([true, 0]);
});

test('a splash damages and slows every enemy near it, and no ally', () => {
  const scenario = onGround();
  const crowd = [126.5, 128, 129.5].map((x) => scenario.foe('bogle', x, 128));
  const far = scenario.foe('trow', 134, 128);
  shoot(scenario, 'pot', [128, 108], [128, 128], { team: 0 });
  shoot(scenario, 'pot', [134, 108], [134, 128], { team: 1 });
  scenario.run(2);
  expect(
    [...crowd, far].map((slot) => [damageTaken(scenario, slot), scenario.world.units.slowTicks[slot] > 0]),
  ).toEqual([...crowd.map(() => [damageOf('pot'), true]), [0, false]]);
});

test('a caber pierces a line, damaging each unit once and knocking it back, until a giant stops it', () => {
  const scenario = onGround();
  const line = [120, 123, 126].map((x) => scenario.foe('kelpie', x, 128));
  const [giant, sheltered] = [scenario.foe('giant', 131, 128), scenario.foe('kelpie', 135, 128)];
  shoot(scenario, 'pole', [112, 128], [131, 128]);
  scenario.run(2);
  expect([...line, giant, sheltered].map((slot) => damageTaken(scenario, slot))).toEqual([
    ...Array(4).fill(damageOf('pole')),
    0,
  ]);
  expect([scenario.metresFrom(line[0], 120, 128) > 0.4, scenario.metresFrom(giant, 131, 128) < 0.1]).toEqual([
    true,
    true,
  ]);
});

test('a curling stone gathers speed downhill, loses it uphill, and rebounds from a wall', () => {
  const speedAfter = (slope) => {
    const scenario = onGround(slope);
    const slot = shoot(scenario, 'stone', [100, 128], [120, 128], { lift: 4 });
    scenario.run(2);
    return length(scenario.world.projectiles.vx[slot], scenario.world.projectiles.vy[slot]);
  };
  const [down, level, up] = [-0.45, 0, 0.15].map(speedAfter);
  expect([down > level + 4, level > up + 1]).toEqual([true, true]);

  const scenario = onGround();
  for (let z = 121; z < 140; z += 2) scenario.building('dyke', 129, z);
  const slot = shoot(scenario, 'stone', [118, 124], [128, 128], { lift: 4 });
  scenario.run(1.5);
  const { x, vx, vz } = scenario.world.projectiles;
  expect([x[slot] < 126, vx[slot] < -5, vz[slot] > 2]).toEqual([true, true, true]);
});

test('height lengthens a throw', () => {
  const throwsFrom = (slope) => {
    const scenario = onGround(slope);
    scenario.friend('scotsman', 112, 128);
    scenario.foe('trow', 143, 128);
    scenario.run(2);
    return scenario.launches.length > 0;
  };
  expect([0, -0.25].map(throwsFrom)).toEqual([false, true]);
});

test('units and towers near a piper reload faster', () => {
  const throwsWith = (piperX) => {
    const scenario = onGround();
    const [tower] = scenario.tower('slinger', 120, 128);
    const man = scenario.friend('scotsman', 126, 132);
    scenario.friend('piper', piperX, 132);
    scenario.foe('nuckelavee', 148, 128);
    scenario.run(15);
    return [buildingTarget(tower), unitTarget(man)].map(
      (who) => scenario.launches.filter(({ thrower }) => thrower === who).length,
    );
  };
  const [near, far] = [122, 104].map(throwsWith);
  expect(near.map((count, index) => count > far[index] * 1.2)).toEqual([true, true]);
});

test('a giant outranges every plain tower, and an upgraded launcher can hit it', () => {
  for (const [name, isUpgraded] of [['slinger'], ['mortar'], ['launcher'], ['chute'], ['launcher', true]]) {
    const scenario = onGround();
    const [building] = scenario.tower(name, 146, 128);
    if (isUpgraded) scenario.order({ type: 'upgrade', building });
    const { health } = scenario.world.buildings;
    const before = health[building];
    const giant = scenario.foe('giant', 92, 126);
    giveOrder(scenario.world, giant, { order: Order.raid });
    scenario.run(16);
    expect([name, health[building] < before, damageTaken(scenario, giant) > 0]).toEqual([
      name,
      true,
      !!isUpgraded,
    ]);
  }
});

test('a kelpie ignores the factory and attacks a harvester', () => {
  const scenario = Scenario.quiet();
  const factory = scenario.building('factory', 128, 122);
  const man = scenario.friend('scotsman', 148, 110);
  scenario.order({ type: 'harvest', units: [man], field: 1 });
  scenario.run(3);
  giveOrder(scenario.world, scenario.foe('kelpie', 100, 126), { order: Order.raid });
  expect(scenario.until(() => damageTaken(scenario, man) > 0, 12)).toBe(true);
  expect(scenario.world.buildings.health[factory]).toBe(DEFAULT_BUILDINGS[BuildingKind.factory].health);
});

test('the nuckelavee hits several units with one blow', () => {
  const scenario = onGround();
  const men = [126.7, 128, 129.3].map((z) => scenario.friend('tosser', 130, z));
  scenario.foe('nuckelavee', 127, 128);
  expect(scenario.until(() => damageTaken(scenario, men[1]) > 0, 3)).toBe(true);
  expect(men.map((man) => damageTaken(scenario, man))).toEqual(
    Array(3).fill(DEFAULT_UNITS[UnitKind.nuckelavee].weapon.damage),
  );
});
