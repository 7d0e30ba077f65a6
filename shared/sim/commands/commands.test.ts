import { expect, test } from 'vitest';
import { hashWorld } from '../../master/checkpoint.ts';
import { fullHealth } from '../../rules/building-stats.ts';
import { BuildingKind, DEFAULT_BUILDINGS } from '../../rules/buildings.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { Activity, UnitKind } from '../../rules/units.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { plot, RULES, Scenario } from '../../testing/scenario.ts';
import { applyDamage, isFinished } from '../lifecycle.ts';
import { step } from '../step.ts';
import { execute } from './execute.ts';

const { slinger, dyke, factory } = BuildingKind;

test("one player builds a tower, the other's unit mans it, and only then does it fire", () => {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const [builder, gunner] = [0, 1].map((seat) => scenario.friend('scotsman', 106 + seat * 2, 130, seat));
  const money = world.match.money;
  expect(scenario.order({ type: 'build', units: [builder], kind: slinger, ...plot(124, 130) })).toBeNull();
  expect(world.match.money).toBe(money - DEFAULT_BUILDINGS[slinger].cost);
  expect(scenario.until(() => isFinished(world, 0))).toBe(true);
  expect(world.buildings.health[0]).toBe(DEFAULT_BUILDINGS[slinger].health);

  const foe = scenario.foe('redcap', 154, 130);
  scenario.run(5);
  expect(scenario.launches).toEqual([]);
  expect(scenario.order({ type: 'man', units: [gunner], building: 0 }, 1)).toBeNull();
  expect(scenario.until(() => !world.units.alive[foe], 20)).toBe(true);
  expect(scenario.launches[0].kind).toBe(DEFAULT_BUILDINGS[slinger].weapon.projectile);
  expect([
    scenario.order({ type: 'unman', building: 0 }, 0),
    scenario.order({ type: 'unman', building: 0 }, 1),
  ]).toEqual(['notYours', null]);
  expect(world.units.activity[gunner]).toBe(Activity.none);
});

test('a man whose tower is destroyed is left standing where it stood, and can be ordered', () => {
  const scenario = Scenario.quiet();
  const [building, man] = scenario.tower('slinger', 124, 146);
  applyDamage(scenario.world, buildingTarget(building), 9999);
  scenario.run(1);
  expect(scenario.metresFrom(man, 124, 146)).toBe(0);
  scenario.order({ type: 'move', units: [man], ...inSteps({ x: 116, z: 140 }) });
  expect(scenario.until(() => scenario.metresFrom(man, 116, 140) < 0.2)).toBe(true);
});

test('an order to a whole army leaves the men in its towers there', () => {
  const scenario = Scenario.quiet();
  const [, gunner] = scenario.tower('slinger', 124, 146);
  const other = scenario.friend('scotsman', 120, 130);
  scenario.order({ type: 'move', units: [gunner, other], ...inSteps({ x: 140, z: 130 }) });
  expect(scenario.world.units.activity[gunner]).toBe(Activity.manning);
  scenario.order({ type: 'move', units: [gunner], ...inSteps({ x: 140, z: 130 }) });
  expect(scenario.world.units.activity[gunner]).toBe(Activity.none);
});

test('when two players spend the last coin in the same tick, one builds and the other is told', () => {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  world.match.money = DEFAULT_BUILDINGS[slinger].cost;
  const inputs = [0, 1].map((seat) => {
    const units = [scenario.friend('scotsman', 120 + seat * 16, 140, seat)];
    return {
      seat,
      seenTick: 1,
      command: { type: 'build', units, kind: slinger, ...plot(120 + seat * 16, 146) },
    };
  });
  expect(step(world, inputs).errors).toEqual([null, 'tooDear']);
  expect([world.match.money, world.buildings.alive.filter(Boolean).length]).toEqual([0, 1]);
});

test('a refused command says why, and leaves the World exactly as it was', () => {
  const scenario = Scenario.quiet();
  const units = [scenario.friend('scotsman', 120, 140)];
  const [theirs, piper, foe] = [
    scenario.friend('scotsman', 136, 140, 1),
    scenario.friend('piper', 122, 140),
    scenario.foe('redcap', 30, 104),
  ];
  const [tower, mill, bothy] = [
    scenario.building('slinger', 124, 146),
    scenario.building('factory', 128, 128),
    scenario.building('bothy', 141, 147),
  ];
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
    // The purse is checked before the ground.
    [build(slinger, 0, 0), 'tooDear'],
    [{ type: 'upgrade', building: tower }, 'tooDear'],
    [{ type: 'upgrade', building: bothy }, 'notATower'],
    [{ type: 'sell', building: mill }, 'notForSale'],
    [{ type: 'recruit', building: bothy, kind: UnitKind.scotsman }, 'tooDear'],
    [{ type: 'recruit', building: bothy, kind: UnitKind.giant }, 'notHere'],
    [{ type: 'recruit', building: bothy, kind: UnitKind.chieftain }, 'notHere'],
    [{ type: 'recruit', building: tower, kind: UnitKind.scotsman }, 'notABothy'],
    [{ type: 'muster', kind: UnitKind.redcap, zone: 0, count: 1 }, 'notHere'],
    [{ type: 'dismiss' }, 'noRecruit'],
    [{ type: 'carryOn' }, 'notHere'],
  ]) {
    scenario.world.match.money = reason === 'tooDear' ? 40 : 1000;
    const before = hashWorld(scenario.world);
    expect(execute(scenario.world, { seat: 0, seenTick: 1, command }), JSON.stringify(command)).toBe(reason);
    expect(hashWorld(scenario.world)).toBe(before);
  }
});

test("either player upgrades a tower once, repairs it, and sells it with the other's man inside", () => {
  const scenario = Scenario.quiet();
  const { buildings, match, units } = scenario.world;
  const [building, gunner] = scenario.tower('slinger', 124, 146);
  match.money = 1000;
  expect([
    scenario.order({ type: 'upgrade', building }, 1),
    scenario.order({ type: 'upgrade', building }),
  ]).toEqual([null, 'upgraded']);
  expect([match.money, buildings.health[building]]).toEqual([900, fullHealth(RULES, slinger, 1)]);
  applyDamage(scenario.world, buildingTarget(building), 60);
  scenario.order({ type: 'work', units: [scenario.friend('scotsman', 130, 146, 1)], building }, 1);
  expect(scenario.until(() => buildings.health[building] === fullHealth(RULES, slinger, 1))).toBe(true);
  scenario.order({ type: 'sell', building }, 1);
  expect([match.money, buildings.alive[building], units.alive[gunner], units.activity[gunner]]).toEqual([
    1020,
    0,
    1,
    Activity.none,
  ]);
});

test('a dragged dyke is paid for by the segment, and one worker builds all of it', () => {
  const scenario = Scenario.quiet();
  const { buildings, match } = scenario.world;
  const money = match.money;
  scenario.order({
    type: 'build',
    units: [scenario.friend('scotsman', 120, 140)],
    kind: dyke,
    ...plot(121, 135, 131, 131),
  });
  const stretches = [...buildings.alive.keys()].filter((slot) => buildings.alive[slot]);
  expect([stretches.length, money - match.money]).toEqual([8, 8 * DEFAULT_BUILDINGS[dyke].cost]);
  expect(scenario.until(() => stretches.every((slot) => isFinished(scenario.world, slot)))).toBe(true);
});

test('queued orders are carried out in turn, and a plain order clears them', () => {
  const scenario = Scenario.quiet();
  const units = [scenario.friend('scotsman', 120, 140)];
  const stops = [
    [140, 140],
    [140, 120],
    [120, 120],
  ];
  for (const stop of stops)
    scenario.order({ type: 'move', units, queue: true, ...inSteps({ x: stop[0], z: stop[1] }) });
  for (const stop of stops)
    expect(scenario.until(() => scenario.metresFrom(units[0], ...stop) < 1.6, 8)).toBe(true);
  for (const stop of stops)
    scenario.order({ type: 'move', units, queue: true, ...inSteps({ x: stop[0], z: stop[1] }) });
  scenario.order({ type: 'move', units, ...inSteps({ x: 128, z: 128 }) });
  scenario.run(15);
  expect(scenario.metresFrom(units[0], 128, 128)).toBeLessThan(0.2);
});

test("a queued attack on a unit that has died never passes to the slot's next occupant", () => {
  const scenario = Scenario.quiet();
  const units = [scenario.friend('scotsman', 110, 140)];
  const foe = scenario.foe('redcap', 70, 124);
  scenario.order({ type: 'move', units, ...inSteps({ x: 130, z: 140 }) });
  scenario.order({ type: 'attack', units, queue: true, target: unitTarget(foe) });
  applyDamage(scenario.world, unitTarget(foe), 9999);
  expect(scenario.foe('redcap', 70, 124)).toBe(foe);
  scenario.run(12);
  expect(scenario.metresFrom(units[0], 130, 140)).toBeLessThan(2.5);
});

test('an attack-move stops to fight and then goes on, where a move walks by', () => {
  for (const [type, isDamaged] of [
    ['attackMove', true],
    ['move', false],
  ]) {
    const scenario = Scenario.quiet();
    const units = [scenario.friend('tosser', 102, 128)];
    const foe = scenario.foe('trow', 128, 113);
    scenario.order({ type, units, ...inSteps({ x: 154, z: 128 }) });
    expect(scenario.until(() => scenario.metresFrom(units[0], 154, 128) < 0.2, 90)).toBe(true);
    expect(scenario.world.units.health[foe] < 60).toBe(isDamaged);
  }
});

test('a pause stops everything, says who asked, and either player can end it', () => {
  const scenario = Scenario.quiet();
  const units = [scenario.friend('scotsman', 120, 140)];
  scenario.order({ type: 'move', units, ...inSteps({ x: 140, z: 140 }) });
  scenario.order({ type: 'pause', paused: true }, 1);
  const x = scenario.world.units.x[units[0]];
  scenario.run(2);
  expect([scenario.world.units.x[units[0]], scenario.world.match.pausedBy]).toEqual([x, 1]);
  scenario.order({ type: 'pause', paused: false }, 0);
  expect(scenario.until(() => scenario.metresFrom(units[0], 140, 140) < 0.2)).toBe(true);
});
