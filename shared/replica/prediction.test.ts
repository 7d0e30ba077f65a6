import { expect, test } from 'vitest';
import { length, TICK_HZ } from '../rules/scale.ts';
import { unitTarget } from '../rules/targets.ts';
import { removeUnit } from '../sim/lifecycle.ts';
import { inSteps } from '../terrain/mesh.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { Scenario } from '../testing/scenario.ts';

const START = { x: 120, z: 140 };

/** One Scotsman, whose player is at a round trip of 200 ms. */
function playing(conditions = {}, prepare = () => {}) {
  const scenario = Scenario.quiet();
  const unit = scenario.friend('scotsman', START.x, START.z);
  prepare(scenario);
  const match = new HeadlessMatch(scenario.world);
  const player = match.join(0, { delayMs: 100, ...conditions });
  const { replica } = player;
  const { world } = scenario;
  match.run(90);
  const drawn = () => ({ x: replica.interpolated.x[unit], z: replica.interpolated.z[unit] });
  const step = world.rules.derived.speeds[world.units.kind[unit]] / TICK_HZ;
  const order = (x, z, more = {}) =>
    replica.command({ type: 'move', units: [unit], queue: false, ...inSteps({ x, z }), ...more });
  /** Where it is drawn now, and after each of some ticks. */
  const track = (ticks, afterEach = () => {}) => {
    const places = [drawn()];
    match.run(ticks, () => {
      places.push(drawn());
      afterEach(places.length - 1);
    });
    return places;
  };
  const errorMetres = () => length(drawn().x - world.units.x[unit], drawn().z - world.units.z[unit]);
  return { ...player, match, scenario, world, unit, step, order, track, errorMetres };
}
const strides = (places) =>
  places.slice(1).map(({ x, z }, index) => length(x - places[index].x, z - places[index].z));

test('a unit sets off in the frame after the click, before the master has heard of it', () => {
  const { world, unit, step, order, track, replica } = playing();
  order(110, 140);
  expect(track(2).map(({ x }) => (START.x - x) / step)).toEqual(
    [0, 1, 2].map((each) => expect.closeTo(each, 2)),
  );
  expect(world.units.x[unit]).toBe(START.x);
  expect(replica.interpolated.yaw[unit]).toBeLessThan(0);
});

test.each([1, 3, 10])('on a walk of %i m it never turns back, passes its goal or jumps', (metres) => {
  const { step, order, track, errorMetres } = playing();
  order(START.x + metres, START.z);
  const places = track(150);
  const forward = places.slice(1).map(({ x }, index) => x - places[index].x);
  expect(Math.min(...forward)).toBeGreaterThan(-0.05);
  expect(Math.max(...forward)).toBeLessThan(1.3 * step);
  expect(Math.max(...places.map(({ x }) => x))).toBeLessThan(START.x + metres + 0.1);
  expect(errorMetres()).toBeLessThan(0.01);
});

test('it comes to rest facing as it does on another screen', () => {
  const { match, replica, unit, order, track } = playing();
  const other = match.join(1).replica;
  for (let turn = 1; turn <= 12; turn++) {
    order(START.x + 5 * Math.sin(2.4 * turn), START.z + 4 * Math.cos(2.4 * turn));
    track(180);
    expect(Math.cos(replica.interpolated.yaw[unit] - other.interpolated.yaw[unit])).toBeGreaterThan(0.98);
  }
});

test('a refused order blends back', () => {
  const { world, unit, step, order, track } = playing({}, ({ world }) => (world.match.money = 0));
  order(110, 140, { type: 'build', kind: 1, toX: 110 * 256, toZ: 140 * 256 });
  const places = track(45);
  expect([world.units.x[unit], places.at(-1)]).toEqual([START.x, START]);
  expect(places[5].x).toBeLessThan(START.x - 4 * step);
  expect(Math.max(...strides(places))).toBeLessThan(1.01 * step);
});

test('an order that is never answered is given up', () => {
  const { link, step, order, track } = playing();
  link.conditions = { ...link.conditions, loss: 1 };
  order(100, 140);
  const places = track(90);
  expect(Math.min(...places.map(({ x }) => x))).toBeGreaterThan(START.x - 31 * step);
  expect(places.at(-1)).toEqual(START);
});

test('it goes round a wall as the master does, and is never drawn inside it', () => {
  const wall = [137, 139, 141, 143];
  const { order, track, errorMetres, step } = playing({}, (scenario) => {
    for (const z of wall) scenario.building('dyke', 117, z);
  });
  order(110, 140);
  const places = track(240);
  expect(strides(places)[0]).toBeCloseTo(step, 2);
  expect(places.filter(({ x, z }) => Math.abs(x - 117) < 0.9 && Math.abs(z - 140) < 3.9)).toEqual([]);
  expect(places.at(-1).x).toBeCloseTo(110, 0);
  expect(errorMetres()).toBeLessThan(0.01);
});

test('a unit that cannot move does not drift under repeated clicks', () => {
  const { world, unit, order, track } = playing();
  const places = track(300, (tick) => {
    if (tick % 4 === 0) order(100, 140);
    world.units.x[unit] = START.x;
  });
  expect(Math.min(...places.map(({ x }) => x))).toBeGreaterThan(START.x - 2.5);
  expect(places.at(-1).x).toBeGreaterThan(START.x - 0.5);
});

test('orders that keep changing under loss never jump, and end where the master has the unit', () => {
  const { step, order, track, errorMetres } = playing({ loss: 0.2 });
  const places = track(600, (tick) => {
    if (tick < 450 && tick % 7 === 0) order(START.x + 6 * Math.sin(tick), START.z + 4 * Math.cos(3 * tick));
  });
  expect(Math.max(...strides(places))).toBeLessThan(4 * step);
  expect(errorMetres()).toBeLessThan(0.01);
});

test("a slot's next occupant does not inherit a prediction", () => {
  const { scenario, world, unit, order, track } = playing();
  order(100, 140);
  removeUnit(world, unit);
  let next = -1;
  const places = track(60, () => (next = next < 0 ? scenario.friend('scotsman', 140, 140) : next));
  expect(next).toBe(unit);
  expect(new Set(places.filter(({ x }) => x > 130).map(({ x }) => x))).toEqual(new Set([140]));
});

test('nothing sets off for a queued order, or in a pause', () => {
  const { replica, unit, order, track } = playing();
  order(110, 140, { queue: true });
  expect(track(2).at(-1)).toEqual(START);
  replica.command({ type: 'stop', units: [unit] });
  replica.command({ type: 'pause', paused: true });
  const paused = track(60).at(-1);
  order(110, 140);
  expect(track(5).at(-1)).toEqual(paused);
});

test.each([
  [6, false],
  [60, true],
])('for an attack on an enemy %i m away, setting off is %s', (metres, setsOff) => {
  let enemy;
  const { replica, unit, track } = playing({}, (scenario) => {
    enemy = scenario.foe('giant', START.x - metres, START.z);
    scenario.world.units.pace[enemy] = 0.001;
  });
  replica.command({ type: 'attack', units: [unit], queue: false, target: unitTarget(enemy) });
  expect(strides(track(1))[0] > 0).toBe(setsOff);
});
