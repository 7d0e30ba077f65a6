import { expect, test } from 'vitest';
import { BuildingKind, DEFAULT_BUILDINGS } from '../../rules/buildings.ts';
import { buildingTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { hurt, isFinished } from '../lifecycle.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { plot, Scenario } from '../../testing/scenario.ts';

const { dyke, slinger } = BuildingKind;
const finished = ({ world }) =>
  world.buildings.alive.filter((alive, slot) => alive && isFinished(world, slot)).length;

test('a whole wall is raised before the order that waits behind it', () => {
  const scene = Scenario.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  scene.order({ type: 'build', units, kind: dyke, ...plot(121, 135, 139, 135) });
  scene.order({ type: 'harvest', units, queue: true, field: 0 });
  expect(scene.until(() => scene.world.units.activity[units[0]] === Activity.harvesting, 90)).toBe(true);
  expect(finished(scene)).toBe(10);
});

test('stretches that nobody can get at do not stop the rest of a thick wall', () => {
  const scene = Scenario.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  for (const z of [131, 133, 135]) scene.order({ type: 'build', units, kind: dyke, ...plot(121, z, 129, z) });
  expect(scene.until(() => finished(scene) === 12, 90)).toBe(true);
});

test('towers that are queued for a busy group each get a man of their own', () => {
  const scene = Scenario.quiet();
  const units = [120, 122, 124].map((x) => scene.friend('scotsman', x, 140));
  const towers = [120, 128].map((x) => scene.building('slinger', x, 120));
  scene.order({ type: 'move', units, ...inSteps({ x: 122, z: 130 }) });
  for (const building of towers) scene.order({ type: 'man', units, queue: true, building });
  expect(scene.until(() => towers.every((tower) => scene.world.buildings.crew[tower]), 15)).toBe(true);
});

test('what is paid for behind an order to man a tower still gets built', () => {
  const scene = Scenario.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  scene.order({ type: 'man', units, building: scene.building('slinger', 120, 128) });
  scene.order({ type: 'build', units, queue: true, kind: slinger, ...plot(140, 140) });
  expect(scene.until(() => finished(scene) === 2)).toBe(true);
});

test('a site gives back all its cost, unless it has been wrecked', () => {
  const refunds = [0, 90].map((damage) => {
    const scene = Scenario.quiet();
    scene.order({
      type: 'build',
      units: [scene.friend('scotsman', 110, 140)],
      kind: slinger,
      ...plot(140, 140),
    });
    const before = scene.world.match.money;
    hurt(scene.world, buildingTarget(0), damage);
    scene.order({ type: 'sell', building: 0 });
    return scene.world.match.money - before;
  });
  expect(refunds).toEqual([DEFAULT_BUILDINGS[slinger].cost, DEFAULT_BUILDINGS[slinger].cost / 4]);
});
