import { expect, test } from 'vitest';
import { BuildingKind, BUILDINGS } from '../rules/buildings.ts';
import { buildingTarget, unitTarget } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { hashWorld } from './checkpoint.ts';
import { execute } from './commands.ts';
import { hurt, isFinished } from './lifecycle.ts';
import { at, Scene } from './scene.ts';
import { step } from './step.ts';

const { slinger } = BuildingKind;

test("one player builds a tower, the other's man mans it, and only then does it fire", () => {
  const scene = Scene.quiet();
  const { world } = scene;
  const [builder, gunner] = [0, 1].map((seat) => scene.friend('scotsman', 116 + seat * 2, 140, seat));
  const purse = world.match.money;
  expect(scene.order({ type: 'build', units: [builder], kind: slinger, ...at(124, 146) })).toBeNull();
  expect(world.match.money).toBe(purse - BUILDINGS[slinger].cost);
  const building = world.buildings.kind.indexOf(slinger);
  expect(scene.until(() => isFinished(world, building))).toBe(true);
  expect(world.buildings.health[building]).toBe(BUILDINGS[slinger].health);

  const foe = scene.foe('redcap', 153, 146);
  scene.run(5);
  expect(scene.launches).toEqual([]);
  expect(scene.order({ type: 'man', units: [gunner], building }, 1)).toBeNull();
  expect(scene.until(() => !world.units.alive[foe], 20)).toBe(true);
  expect(scene.launches[0].kind).toBe(BUILDINGS[slinger].weapon.projectile);
});

test('a man whose tower is destroyed is left standing where it stood, and can be ordered', () => {
  const scene = Scene.quiet();
  const man = scene.friend('scotsman', 118, 140);
  const building = scene.building('slinger', 124, 146);
  scene.order({ type: 'man', units: [man], building });
  expect(scene.until(() => scene.world.units.activity[man] === Activity.manning)).toBe(true);
  hurt(scene.world, buildingTarget(building), 9999);
  scene.run(1);
  expect(scene.metresFrom(man, 124, 146)).toBe(0);
  scene.order({ type: 'move', units: [man], ...at(116, 140) });
  expect(scene.until(() => scene.metresFrom(man, 116, 140) < 0.2)).toBe(true);
});

test('when two players spend the last coin in the same tick, one builds and the other is told', () => {
  const scene = Scene.quiet();
  const { world } = scene;
  world.match.money = BUILDINGS[slinger].cost;
  const inputs = [0, 1].map((seat) => {
    const units = [scene.friend('scotsman', 120 + seat * 16, 140, seat)];
    return {
      seat,
      seenTick: 1,
      command: { type: 'build', units, kind: slinger, ...at(120 + seat * 16, 146) },
    };
  });
  expect(step(world, inputs).refusals).toEqual([null, 'tooDear']);
  expect([world.match.money, world.buildings.kind.filter((kind) => kind === slinger).length]).toEqual([0, 1]);
});

test('a refused command says why, and leaves the World exactly as it was', () => {
  const scene = Scene.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  const theirs = scene.friend('scotsman', 136, 140, 1);
  scene.building('slinger', 124, 146);
  const before = hashWorld(scene.world);
  const build = (x, z) => ({ type: 'build', units, kind: slinger, ...at(x, z) });
  const zone = { x: 24, z: 96 };
  for (const [command, reason] of [
    [{ type: 'stop', units: [theirs] }, 'notYours'],
    [{ type: 'stop', units: [77] }, 'gone'],
    [{ type: 'attack', units, target: unitTarget(theirs) }, 'notAnEnemy'],
    [{ type: 'attack', units, target: 3 }, 'gone'],
    [{ type: 'man', units, building: 200 }, 'gone'],
    [build(124, 146), 'occupied'],
    [build(0, 0), 'badGround'],
    [build(zone.x + 8, zone.z), 'spawnZone'],
  ]) {
    expect(execute(scene.world, { seat: 0, seenTick: 1, command })).toBe(reason);
    expect(hashWorld(scene.world)).toBe(before);
  }
});

test('a pause stops everything, says who asked, and either player can end it', () => {
  const scene = Scene.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  scene.order({ type: 'move', units, ...at(140, 140) });
  scene.order({ type: 'pause', paused: true }, 1);
  const x = scene.world.units.x[units[0]];
  scene.run(2);
  expect([scene.world.units.x[units[0]], scene.world.match.pausedBy]).toEqual([x, 1]);
  scene.order({ type: 'pause', paused: false }, 0);
  expect(scene.until(() => scene.metresFrom(units[0], 140, 140) < 0.2)).toBe(true);
});
