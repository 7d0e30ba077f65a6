import { expect, test } from 'vitest';
import { COMPETENT, PARTNER } from '../bots/bot.ts';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { BuildingKind, DEFAULT_BUILDINGS } from '../rules/buildings.ts';
import { Outcome, Stage, tallyIndex } from '../rules/match.ts';
import { ticks } from '../rules/scale.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { hashWorld, loadCheckpoint, resumeWorld, saveCheckpoint } from './checkpoint.ts';

function playOn(match, isDone, maxSeconds) {
  for (let left = ticks(maxSeconds); left > 0 && !isDone(); left--) match.tick();
}

test('a pair of bots wins easy co-op, through a change of master half way', () => {
  let world = createWorld({ ...DEFAULT_SETTINGS, map: 'pass', difficulty: 'easy' });
  for (const isDone of [() => world.match.wave === 6, () => world.match.outcome]) {
    world = loadCheckpoint(world, saveCheckpoint(world));
    const match = new HeadlessMatch(world);
    for (const seat of [0, 1]) match.master.attachBot(seat, COMPETENT);
    playOn(match, isDone, 900);
  }
  expect(world.match.outcome).toBe(Outcome.held);
  for (const seat of [0, 1]) expect(world.tallies.count[tallyIndex(seat, 'felled')]).toBeGreaterThan(100);
});

test("a bot partner leaves money in the purse, and its commands are in the successor's log", () => {
  const world = createWorld({ ...DEFAULT_SETTINGS, map: 'pass', difficulty: 'easy' });
  const match = new HeadlessMatch(world);
  const { replica } = match.join(0);
  match.master.attachBot(1, PARTNER);
  match.tick();
  let min = Infinity;
  playOn(match, () => void (min = Math.min(min, world.match.money)), 120 - 1 / 30);
  expect(min).toBeGreaterThanOrEqual(PARTNER.reserve);
  expect(world.tallies.count[tallyIndex(1, 'recruited')]).toBeGreaterThan(2);
  expect(hashWorld(resumeWorld(world, replica.successor.state))).toBe(hashWorld(world));
});

test('in versus a bot overruns a defender who does nothing, and then builds and mans a defence of its own', () => {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'versus', map: 'loch' });
  const match = new HeadlessMatch(world);
  match.join(0);
  match.master.attachBot(1, PARTNER);
  playOn(match, () => world.match.turn === 1 && world.match.stage === Stage.fight, 600);
  const { alive, kind, crew } = world.buildings;
  expect(world.match.turn).toBe(1);
  expect(
    alive.filter((is, slot) => is && DEFAULT_BUILDINGS[kind[slot]].weapon && crew[slot]).length,
  ).toBeGreaterThan(4);
  expect(kind).toContain(BuildingKind.factory);
});

test("a bot minds an absent player's men without spending, and leaves them alone on their return", () => {
  const world = createWorld({ ...DEFAULT_SETTINGS, map: 'pass' });
  const match = new HeadlessMatch(world);
  const { replica } = match.join(0);
  for (const seat of [1, 2, 3]) match.join(seat);
  match.run(30);
  const orders = (seat) =>
    [...world.units.order].filter((order, slot) => order && world.units.seat[slot] === seat);
  match.master.detach(3);
  match.run(ticks(8));
  expect(orders(3)).toEqual([]);
  match.run(ticks(12));
  expect([0, 1, 2, 3].map((seat) => orders(seat).length)).toEqual([0, 0, 0, 6]);
  expect(world.match.money).toBeGreaterThan(300);
  expect(world.tallies.count[tallyIndex(3, 'recruited')]).toBe(0);
  expect(hashWorld(resumeWorld(world, replica.successor.state))).toBe(hashWorld(world));

  const returned = match.join(3).replica;
  match.run(30);
  returned.command({
    type: 'stop',
    units: [...world.units.seat.keys()].filter((slot) => world.units.seat[slot] === 3),
  });
  match.run(ticks(15));
  expect(orders(3)).toEqual([]);
});
