import { expect, test } from 'vitest';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { BuildingKind, DEFAULT_BUILDINGS } from '../rules/buildings.ts';
import { unitTarget } from '../rules/targets.ts';
import { applyDamage } from '../sim/lifecycle.ts';
import { Scenario } from '../testing/scenario.ts';
import { heightAt, inSteps } from '../terrain/mesh.ts';

function setUp(conditions = { delayMs: 40 }) {
  const scenario = Scenario.quiet();
  const man = scenario.friend('scotsman', 120, 140);
  const match = new HeadlessMatch(scenario.world);
  const { replica, link } = match.join(0, conditions);
  match.run(60);
  return { scenario, man, match, replica, link, interpolated: replica.interpolated };
}

test('a unit faces along its walk, turns to its target at a limited rate, and keeps its facing at rest', () => {
  const { scenario, man, match, replica, interpolated } = setUp();
  replica.command({ type: 'move', units: [man], ...inSteps({ x: 132, z: 146 }) });
  match.run(45);
  expect(interpolated.yaw[man]).toBeCloseTo(Math.atan2(12, 6), 1);
  match.run(200);
  expect(interpolated.speed[man]).toBe(0);
  expect(interpolated.yaw[man]).toBeCloseTo(Math.atan2(12, 6), 1);

  const foe = scenario.foe('giant', 120, 146);
  const turns = [];
  let before = interpolated.yaw[man];
  match.run(40, () => {
    turns.push(
      Math.abs(
        Math.atan2(Math.sin(interpolated.yaw[man] - before), Math.cos(interpolated.yaw[man] - before)),
      ),
    );
    before = interpolated.yaw[man];
  });
  expect(interpolated.yaw[man]).toBeCloseTo(-Math.PI / 2, 1);
  expect(Math.max(...turns)).toBeLessThan(0.35);

  applyDamage(scenario.world, unitTarget(foe), 9999);
  match.run(60);
  expect(interpolated.snapshot.units.target[man]).toBe(0);
  expect(interpolated.yaw[man]).toBeCloseTo(-Math.PI / 2, 1);
});

test('a walk is drawn on the ground and without jumps, through jitter and loss', () => {
  const { man, match, replica, interpolated } = setUp({ delayMs: 60, jitterMs: 30, loss: 0.05 });
  replica.command({ type: 'move', units: [man], ...inSteps({ x: 150, z: 140 }) });
  const strides = [];
  let before = interpolated.x[man];
  match.run(300, () => {
    strides.push(interpolated.x[man] - before);
    before = interpolated.x[man];
    expect(interpolated.y[man]).toBeCloseTo(
      heightAt(interpolated.terrain, interpolated.x[man], interpolated.z[man]),
      4,
    );
  });
  expect(before).toBeCloseTo(150, 0);
  expect(Math.max(...strides)).toBeLessThan(0.2);
  expect(strides.filter((stride) => stride > 0.1).length).toBeGreaterThan(170);
});

test('without snapshots the drawn state is extrapolated for 250 ms, and then stops', () => {
  const { man, match, replica, link } = setUp();
  replica.command({ type: 'move', units: [man], ...inSteps({ x: 150, z: 140 }) });
  match.run(40);
  link.conditions.loss = 1;
  match.run(90);
  expect(replica.jitterBuffer.drawnTick - replica.receiver.newest.tick).toBeCloseTo(7.5);
});

test('a man in a tower stands on its deck, and the turret turns to its target', () => {
  const { scenario, man, match, replica, interpolated } = setUp();
  const building = scenario.building('slinger', 120, 146);
  match.run(15);
  replica.command({ type: 'man', units: [man], building });
  match.run(90);
  scenario.foe('giant', 140, 146);
  match.run(40);
  const deck =
    heightAt(interpolated.terrain, 120, 146) + DEFAULT_BUILDINGS[BuildingKind.slinger].heightMetres;
  expect(interpolated.y[man]).toBeCloseTo(deck, 4);
  expect(interpolated.turretYaw[building]).toBeCloseTo(Math.PI / 2, 1);
});
