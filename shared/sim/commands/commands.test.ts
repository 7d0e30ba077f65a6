import { expect, test } from 'vitest';
import { hashWorld } from '../../master/checkpoint.ts';
import { fullHealth } from '../../rules/building-stats.ts';
import { BuildingKind, DEFAULT_BUILDINGS } from '../../rules/buildings.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { Activity, UnitKind } from '../../rules/units.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { plot, RULES, Scenario } from '../../testing/scenario.ts';
import { hurt, isFinished } from '../lifecycle.ts';
import { step } from '../step.ts';
import { execute } from './execute.ts';

const { slinger, dyke, factory } = BuildingKind;

test("one player builds a tower, the other's man mans it, and only then does it fire", () => {
  const scene = Scenario.quiet();
  const { world } = scene;
  const [builder, gunner] = [0, 1].map((seat) => scene.friend('scotsman', 106 + seat * 2, 130, seat));
  const purse = world.match.money;
  expect(scene.order({ type: 'build', units: [builder], kind: slinger, ...plot(124, 130) })).toBeNull();
  expect(world.match.money).toBe(purse - DEFAULT_BUILDINGS[slinger].cost);
  expect(scene.until(() => isFinished(world, 0))).toBe(true);
  expect(world.buildings.health[0]).toBe(DEFAULT_BUILDINGS[slinger].health);

  const foe = scene.foe('redcap', 154, 130);
  scene.run(5);
  expect(scene.launches).toEqual([]);
  expect(scene.order({ type: 'man', units: [gunner], building: 0 }, 1)).toBeNull();
  expect(scene.until(() => !world.units.alive[foe], 20)).toBe(true);
  expect(scene.launches[0].kind).toBe(DEFAULT_BUILDINGS[slinger].weapon.projectile);
  expect([
    scene.order({ type: 'unman', building: 0 }, 0),
    scene.order({ type: 'unman', building: 0 }, 1),
  ]).toEqual(['notYours', null]);
  expect(world.units.activity[gunner]).toBe(Activity.none);
});

test('a man whose tower is destroyed is left standing where it stood, and can be ordered', () => {
  const scene = Scenario.quiet();
  const [building, man] = scene.tower('slinger', 124, 146);
  hurt(scene.world, buildingTarget(building), 9999);
  scene.run(1);
  expect(scene.metresFrom(man, 124, 146)).toBe(0);
  scene.order({ type: 'move', units: [man], ...inSteps({ x: 116, z: 140 }) });
  expect(scene.until(() => scene.metresFrom(man, 116, 140) < 0.2)).toBe(true);
});

test('an order to a whole army leaves the men in its towers there', () => {
  const scene = Scenario.quiet();
  const [, gunner] = scene.tower('slinger', 124, 146);
  const other = scene.friend('scotsman', 120, 130);
  scene.order({ type: 'move', units: [gunner, other], ...inSteps({ x: 140, z: 130 }) });
  expect(scene.world.units.activity[gunner]).toBe(Activity.manning);
  scene.order({ type: 'move', units: [gunner], ...inSteps({ x: 140, z: 130 }) });
  expect(scene.world.units.activity[gunner]).toBe(Activity.none);
});

test('when two players spend the last coin in the same tick, one builds and the other is told', () => {
  const scene = Scenario.quiet();
  const { world } = scene;
  world.match.money = DEFAULT_BUILDINGS[slinger].cost;
  const inputs = [0, 1].map((seat) => {
    const units = [scene.friend('scotsman', 120 + seat * 16, 140, seat)];
    return {
      seat,
      seenTick: 1,
      command: { type: 'build', units, kind: slinger, ...plot(120 + seat * 16, 146) },
    };
  });
  expect(step(world, inputs).refusals).toEqual([null, 'tooDear']);
  expect([world.match.money, world.buildings.alive.filter(Boolean).length]).toEqual([0, 1]);
});

test('a refused command says why, and leaves the World exactly as it was', () => {
  const scene = Scenario.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  const [theirs, piper, foe] = [
    scene.friend('scotsman', 136, 140, 1),
    scene.friend('piper', 122, 140),
    scene.foe('redcap', 30, 104),
  ];
  const [tower, mill, bothy] = [
    scene.building('slinger', 124, 146),
    scene.building('factory', 128, 128),
    scene.building('bothy', 141, 147),
  ];
  scene.world.match.money = 40;
  const before = hashWorld(scene.world);
  const build = (kind, ...place) => ({ type: 'build', units, kind, ...plot(...place) });
  for (const [command, reason] of [
    [{ type: 'stop', units: [theirs] }, 'notYours'],
    [{ type: 'stop', units: [77] }, 'gone'],
    [{ type: 'attack', units, target: unitTarget(theirs) }, 'notAnEnemy'],
    [{ type: 'attack', units, target: 3 }, 'gone'],
    [{ type: 'attack', units: [piper], target: unitTarget(foe) }, 'unarmed'],
    [{ type: 'man', units, building: 200 }, 'gone'],
    [{ type: 'man', units, building: bothy }, 'notATower'],
    [{ type: 'harvest', units: [piper], field: 0 }, 'notHandy'],
    [{ type: 'harvest', units, field: 7 }, 'gone'],
    [{ type: 'raid', units }, 'notHere'],
    [build(slinger, 124, 146), 'occupied'],
    [build(slinger, 0, 0), 'badGround'],
    [build(slinger, 128, 78), 'badGround'],
    [build(slinger, 30, 104), 'spawnZone'],
    [build(slinger, 110, 108), 'onOats'],
    [build(factory, 110, 132), 'oneFactory'],
    [build(dyke, 105, 121, 105, 141), 'tooDear'],
    [{ type: 'upgrade', building: tower }, 'tooDear'],
    [{ type: 'upgrade', building: bothy }, 'notATower'],
    [{ type: 'sell', building: mill }, 'notForSale'],
    [{ type: 'recruit', building: bothy, kind: UnitKind.scotsman }, 'tooDear'],
    [{ type: 'recruit', building: bothy, kind: UnitKind.giant }, 'notHere'],
    [{ type: 'recruit', building: tower, kind: UnitKind.scotsman }, 'notABothy'],
    [{ type: 'muster', kind: UnitKind.redcap, zone: 0, count: 1 }, 'notHere'],
    [{ type: 'dismiss' }, 'noRecruit'],
    [{ type: 'carryOn' }, 'notHere'],
  ]) {
    expect(execute(scene.world, { seat: 0, seenTick: 1, command }), JSON.stringify(command)).toBe(reason);
    expect(hashWorld(scene.world)).toBe(before);
  }
});

test("either player upgrades a tower once, mends it, and sells it with the other's man inside", () => {
  const scene = Scenario.quiet();
  const { buildings, match, units } = scene.world;
  const [building, gunner] = scene.tower('slinger', 124, 146);
  match.money = 1000;
  expect([scene.order({ type: 'upgrade', building }, 1), scene.order({ type: 'upgrade', building })]).toEqual(
    [null, 'upgraded'],
  );
  expect([match.money, buildings.health[building]]).toEqual([900, fullHealth(RULES, slinger, 1)]);
  hurt(scene.world, buildingTarget(building), 60);
  scene.order({ type: 'work', units: [scene.friend('scotsman', 130, 146, 1)], building }, 1);
  expect(scene.until(() => buildings.health[building] === fullHealth(RULES, slinger, 1))).toBe(true);
  scene.order({ type: 'sell', building }, 1);
  expect([match.money, buildings.alive[building], units.alive[gunner], units.activity[gunner]]).toEqual([
    1020,
    0,
    1,
    Activity.none,
  ]);
});

test('a dragged dyke is paid for by the stretch, and one man raises all of it', () => {
  const scene = Scenario.quiet();
  const { buildings, match } = scene.world;
  const purse = match.money;
  scene.order({
    type: 'build',
    units: [scene.friend('scotsman', 120, 140)],
    kind: dyke,
    ...plot(121, 135, 131, 131),
  });
  const stretches = [...buildings.alive.keys()].filter((slot) => buildings.alive[slot]);
  expect([stretches.length, purse - match.money]).toEqual([8, 8 * DEFAULT_BUILDINGS[dyke].cost]);
  expect(scene.until(() => stretches.every((slot) => isFinished(scene.world, slot)))).toBe(true);
});

test('queued orders are carried out in turn, and a plain order clears them', () => {
  const scene = Scenario.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  const stops = [
    [140, 140],
    [140, 120],
    [120, 120],
  ];
  for (const stop of stops)
    scene.order({ type: 'move', units, queue: true, ...inSteps({ x: stop[0], z: stop[1] }) });
  for (const stop of stops)
    expect(scene.until(() => scene.metresFrom(units[0], ...stop) < 1.6, 8)).toBe(true);
  for (const stop of stops)
    scene.order({ type: 'move', units, queue: true, ...inSteps({ x: stop[0], z: stop[1] }) });
  scene.order({ type: 'move', units, ...inSteps({ x: 128, z: 128 }) });
  scene.run(15);
  expect(scene.metresFrom(units[0], 128, 128)).toBeLessThan(0.2);
});

test("a queued attack on one who has died never passes to the slot's next occupant", () => {
  const scene = Scenario.quiet();
  const units = [scene.friend('scotsman', 110, 140)];
  const foe = scene.foe('redcap', 70, 124);
  scene.order({ type: 'move', units, ...inSteps({ x: 130, z: 140 }) });
  scene.order({ type: 'attack', units, queue: true, target: unitTarget(foe) });
  hurt(scene.world, unitTarget(foe), 9999);
  expect(scene.foe('redcap', 70, 124)).toBe(foe);
  scene.run(12);
  expect(scene.metresFrom(units[0], 130, 140)).toBeLessThan(2.5);
});

test('an attack-move stops to fight and then goes on, where a move walks by', () => {
  for (const [type, isFelled] of [
    ['attackMove', true],
    ['move', false],
  ]) {
    const scene = Scenario.quiet();
    const units = [scene.friend('tosser', 102, 128)];
    const foe = scene.foe('trow', 128, 113);
    scene.order({ type, units, ...inSteps({ x: 154, z: 128 }) });
    expect(scene.until(() => scene.metresFrom(units[0], 154, 128) < 0.2, 90)).toBe(true);
    expect(scene.world.units.health[foe] < 60).toBe(isFelled);
  }
});

test('a pause stops everything, says who asked, and either player can end it', () => {
  const scene = Scenario.quiet();
  const units = [scene.friend('scotsman', 120, 140)];
  scene.order({ type: 'move', units, ...inSteps({ x: 140, z: 140 }) });
  scene.order({ type: 'pause', paused: true }, 1);
  const x = scene.world.units.x[units[0]];
  scene.run(2);
  expect([scene.world.units.x[units[0]], scene.world.match.pausedBy]).toEqual([x, 1]);
  scene.order({ type: 'pause', paused: false }, 0);
  expect(scene.until(() => scene.metresFrom(units[0], 140, 140) < 0.2)).toBe(true);
});
