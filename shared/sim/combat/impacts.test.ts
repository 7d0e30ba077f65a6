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
import { giveOrder } from '../orders.ts';
import { navigationOf } from '../world.ts';

/** A quiet scene on level ground, or on a slope that rises so much for each metre of X. */
function onGround(slope = 0) {
  const scene = Scenario.quiet();
  const { heights } = navigationOf(scene.world).terrain;
  heights.forEach((_, vertex) => (heights[vertex] = 60 + ((vertex % 129) * 2 - 128) * slope));
  return scene;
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

const woundOf = ({ world: { units } }, slot) =>
  units.alive[slot] ? DEFAULT_UNITS[units.kind[slot]].health - units.health[slot] : Infinity;
const damageOf = (name) => DEFAULT_PROJECTILES[ProjectileKind[name]].damage;

test('the fastest shot hits the thinnest unit at every distance', () => {
  const scene = onGround();
  for (let step = 0; step < 24; step++) {
    const [x, z] = [120 + step * 0.05, 104 + step * 2];
    const foe = scene.foe('redcap', x, z);
    shoot(scene, 'neep', [110, z], [120.5, z]);
    scene.run(1);
    expect(woundOf(scene, foe)).toBe(damageOf('neep'));
  }
});

test('no flat shot passes a wall, straight or stepped, at any angle; a lob sails over', () => {
  const scene = onGround();
  for (let step = -8; step <= 8; step++)
    for (const dx of [0, 2]) scene.building('dyke', 129 + 2 * step + dx, 129 + 2 * step);
  const { projectiles } = scene.world;
  for (let turn = 0; turn < 200; turn++) {
    const slot = shoot(
      scene,
      'pole',
      [122 + (turn % 8) / 4, 134 + (turn % 5) / 4],
      [132 + (turn % 13) / 2, 120 + (turn % 17) / 2],
    );
    expect(
      scene.until(() => projectiles.alive[slot] && projectiles.x[slot] - projectiles.z[slot] > 4, 1),
    ).toBe(false);
  }
  const foe = scene.foe('trow', 140, 118);
  shoot(scene, 'pot', [120, 138], [140, 118]);
  scene.run(3);
  expect(woundOf(scene, foe)).toBe(damageOf('pot'));
});

test('a man close behind a dyke is covered from bogles, and still throws over it', () => {
  for (const isWalled of [true, false]) {
    const scene = onGround();
    for (let z = 119; isWalled && z < 140; z += 2) scene.building('dyke', 129, z);
    const [man, foe] = [scene.friend('scotsman', 130.8, 129), scene.foe('bogle', 110, 129)];
    scene.run(5);
    expect([woundOf(scene, man) > 0, woundOf(scene, foe) > 0]).toEqual([!isWalled, true]);
  }
});

test('a shield stops a direct shot from the front, but not one from behind, a splash or a stone', () => {
  const scene = onGround();
  const trow = scene.foe('trow', 128, 128);
  const wound = (name, x) => {
    const { units } = scene.world;
    Object.entries({
      x: 128,
      z: 128,
      faceX: -1,
      faceZ: 0,
      health: DEFAULT_UNITS[UnitKind.trow].health,
    }).forEach(([column, value]) => (units[column][trow] = value));
    shoot(scene, name, [x, 128], [128, 128], { lift: 5 });
    scene.run(3);
    return woundOf(scene, trow);
  };
  expect([wound('neep', 114), wound('neep', 142), wound('pot', 114)]).toEqual([
    0,
    damageOf('neep'),
    damageOf('pot'),
  ]);
  expect(wound('stone', 114)).toBeGreaterThan(20);
});

test('a trow turns its shield to whoever it marches on', () => {
  const scene = onGround();
  scene.tower('slinger', 146, 128);
  const trow = scene.foe('trow', 104, 128);
  giveOrder(scene.world, trow, { order: Order.raid });
  scene.run(7);
  expect([scene.launches.length > 4, woundOf(scene, trow)]).toEqual([true, 0]);
});

test('a splash hurts and slows every enemy near it, and no friend', () => {
  const scene = onGround();
  const crowd = [126.5, 128, 129.5].map((x) => scene.foe('bogle', x, 128));
  const far = scene.foe('trow', 134, 128);
  shoot(scene, 'pot', [128, 108], [128, 128], { team: 0 });
  shoot(scene, 'pot', [134, 108], [134, 128], { team: 1 });
  scene.run(2);
  expect(
    [...crowd, far].map((slot) => [woundOf(scene, slot), scene.world.units.slowTicks[slot] > 0]),
  ).toEqual([...crowd.map(() => [damageOf('pot'), true]), [0, false]]);
});

test('a caber pierces a line, hurting each once and knocking it back, until a giant stops it', () => {
  const scene = onGround();
  const line = [120, 123, 126].map((x) => scene.foe('kelpie', x, 128));
  const [giant, sheltered] = [scene.foe('giant', 131, 128), scene.foe('kelpie', 135, 128)];
  shoot(scene, 'pole', [112, 128], [131, 128]);
  scene.run(2);
  expect([...line, giant, sheltered].map((slot) => woundOf(scene, slot))).toEqual([
    ...Array(4).fill(damageOf('pole')),
    0,
  ]);
  expect([scene.metresFrom(line[0], 120, 128) > 0.4, scene.metresFrom(giant, 131, 128) < 0.1]).toEqual([
    true,
    true,
  ]);
});

test('a curling stone gathers speed downhill, loses it uphill, and rebounds from a wall', () => {
  const speedAfter = (slope) => {
    const scene = onGround(slope);
    const slot = shoot(scene, 'stone', [100, 128], [120, 128], { lift: 4 });
    scene.run(2);
    return length(scene.world.projectiles.vx[slot], scene.world.projectiles.vy[slot]);
  };
  const [down, level, up] = [-0.45, 0, 0.15].map(speedAfter);
  expect([down > level + 4, level > up + 1]).toEqual([true, true]);

  const scene = onGround();
  for (let z = 121; z < 140; z += 2) scene.building('dyke', 129, z);
  const slot = shoot(scene, 'stone', [118, 124], [128, 128], { lift: 4 });
  scene.run(1.5);
  const { x, vx, vz } = scene.world.projectiles;
  expect([x[slot] < 126, vx[slot] < -5, vz[slot] > 2]).toEqual([true, true, true]);
});

test('height lengthens a throw', () => {
  const throwsFrom = (slope) => {
    const scene = onGround(slope);
    scene.friend('scotsman', 112, 128);
    scene.foe('trow', 143, 128);
    scene.run(2);
    return scene.launches.length > 0;
  };
  expect([0, -0.25].map(throwsFrom)).toEqual([false, true]);
});

test('those near a piper reload faster, towers too', () => {
  const throwsWith = (piperX) => {
    const scene = onGround();
    const [tower] = scene.tower('slinger', 120, 128);
    const man = scene.friend('scotsman', 126, 132);
    scene.friend('piper', piperX, 132);
    scene.foe('nuckelavee', 148, 128);
    scene.run(15);
    return [buildingTarget(tower), unitTarget(man)].map(
      (who) => scene.launches.filter(({ thrower }) => thrower === who).length,
    );
  };
  const [near, far] = [122, 104].map(throwsWith);
  expect(near.map((count, index) => count > far[index] * 1.2)).toEqual([true, true]);
});

test('a giant outranges every plain tower, and an upgraded launcher answers it', () => {
  for (const [name, isUpgraded] of [['slinger'], ['mortar'], ['launcher'], ['chute'], ['launcher', true]]) {
    const scene = onGround();
    const [building] = scene.tower(name, 146, 128);
    if (isUpgraded) scene.order({ type: 'upgrade', building });
    const { health } = scene.world.buildings;
    const before = health[building];
    const giant = scene.foe('giant', 92, 126);
    giveOrder(scene.world, giant, { order: Order.raid });
    scene.run(16);
    expect([name, health[building] < before, woundOf(scene, giant) > 0]).toEqual([name, true, !!isUpgraded]);
  }
});

test('a kelpie passes the factory by for a harvester', () => {
  const scene = Scenario.quiet();
  const factory = scene.building('factory', 128, 122);
  const man = scene.friend('scotsman', 148, 110);
  scene.order({ type: 'harvest', units: [man], field: 1 });
  scene.run(3);
  giveOrder(scene.world, scene.foe('kelpie', 100, 126), { order: Order.raid });
  expect(scene.until(() => woundOf(scene, man) > 0, 12)).toBe(true);
  expect(scene.world.buildings.health[factory]).toBe(DEFAULT_BUILDINGS[BuildingKind.factory].health);
});

test('the nuckelavee fells several with one blow', () => {
  const scene = onGround();
  const men = [126.7, 128, 129.3].map((z) => scene.friend('tosser', 130, z));
  scene.foe('nuckelavee', 127, 128);
  expect(scene.until(() => woundOf(scene, men[1]) > 0, 3)).toBe(true);
  expect(men.map((man) => woundOf(scene, man))).toEqual(
    Array(3).fill(DEFAULT_UNITS[UnitKind.nuckelavee].weapon.damage),
  );
});
