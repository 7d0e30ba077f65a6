import { expect, test } from 'vitest';
import { NO_SEAT } from '../../netcode/seats.ts';
import { Outcome, tallyIndex } from '../../rules/match.ts';
import { Team } from '../../rules/scale.ts';
import { unitTarget } from '../../rules/targets.ts';
import { capture } from '../../sim/capture.ts';
import { countUnits, applyDamage } from '../../sim/lifecycle.ts';
import { navigationOf, now } from '../../sim/world.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { countFollowers } from './bands.ts';
import { DEFAULT_SKIRMISH } from './rules.ts';
import { campOf, scoreOf, standingOf } from './state.ts';

const move = (units, x, z) => ({ type: 'move', units, ...inSteps({ x, z }) });
const scores = ({ world }) => [0, 1].map((side) => scoreOf(capture(world), side));

/** Seat 0's Chieftain kills seat 1's in the ring. */
function killChieftain(scenario) {
  scenario.band(0, 126, 128);
  const foe = scenario.band(1, 128, 128);
  scenario.world.units.health[foe] = 1;
  expect(scenario.until(() => !scenario.world.units.alive[foe], 2)).toBe(true);
}

test.each([1, 2, 3])('with %i a side, the sides start rotationally symmetric', (size) => {
  const scenario = new Scenario({ mode: 'skirmish', size });
  const { units } = scenario.world;
  expect(Object.values(Team).map((team) => countUnits(scenario.world, team))).toEqual([
    7 * size,
    7 * size,
    56,
  ]);
  const living = [...units.alive.keys()].filter((slot) => units.alive[slot]);
  const hasTwin = (slot) =>
    living.some(
      (other) =>
        units.kind[other] === units.kind[slot] &&
        scenario.metresFrom(other, 256 - units.x[slot], 256 - units.z[slot]) < 0.1,
    );
  expect(living.filter((slot) => !hasTwin(slot))).toEqual([]);
  expect([0, 12].map((camp) => campOf(capture(scenario.world), camp).isOccupied)).toEqual([true, false]);
});

test('followers keep with their Chieftain across the map, and come to rest round him', () => {
  const scenario = Scenario.duel();
  const { units } = scenario.world;
  scenario.band(0, 36, 158, 20);
  const band = [...Array(21).keys()];
  const spread = () => Math.max(...band.map((slot) => scenario.metresFrom(slot, units.x[0], units.z[0])));
  scenario.order(move([0], 170, 44));
  let widest = 0;
  scenario.until(() => void (widest = Math.max(widest, spread())), 50);
  expect([scenario.metresFrom(0, 170, 44) < 3, widest < 14, spread() < 9]).toEqual([true, true, true]);
  expect(band.filter((slot) => !units.resting[slot])).toEqual([]);
});

test('a follower who is sent away comes back after a while, unless he is told to hold', () => {
  const scenario = Scenario.duel();
  scenario.band(0, 110, 128, 2);
  scenario.order(move([1, 2], 145, 128));
  scenario.run(10);
  expect([1, 2].every((slot) => scenario.metresFrom(slot, 145, 128) < 3)).toBe(true);
  scenario.order({ type: 'hold', units: [2] });
  scenario.run(12);
  expect([scenario.metresFrom(1, 110, 128) < 7, scenario.metresFrom(2, 145, 128) < 3]).toEqual([true, true]);
});

test('killing a Chieftain scores, and he respawns at home with all the followers that he had earned', () => {
  const scenario = Scenario.duel();
  scenario.world.bands.strength[1] = 11;
  killChieftain(scenario);
  const returnTick = now(scenario.world) + DEFAULT_SKIRMISH.returnTicks;
  expect(scores(scenario)).toEqual([DEFAULT_SKIRMISH.chieftainKillPoints, 0]);
  expect([0, 1].map((seat) => standingOf(capture(scenario.world), seat))).toMatchObject([
    { chieftain: 0, felled: 1, fell: 0 },
    { chieftain: -1, felled: 0, fell: 1, returnTick },
  ]);
  expect(scenario.until(() => scenario.world.units.alive[21])).toBe(true);
  const { x, z } = navigationOf(scenario.world).terrain.homes[1];
  expect([now(scenario.world), scenario.metresFrom(21, x, z) < 1, countFollowers(scenario.world, 1)]).toEqual(
    [returnTick, true, 11],
  );
});

test('late in a match, a Chieftain respawns with catch-up followers even if he has earned none', () => {
  const scenario = Scenario.duel();
  scenario.world.match.tick = 8 * DEFAULT_SKIRMISH.catchUpTicks;
  killChieftain(scenario);
  expect(scenario.until(() => scenario.world.units.alive[21])).toBe(true);
  expect(countFollowers(scenario.world, 1)).toBe(DEFAULT_SKIRMISH.startingFollowers + 8);
});

test('a Chieftain killed by monsters scores for the other side', () => {
  const scenario = Scenario.duel(2);
  const slot = scenario.band(2, 62, 120);
  scenario.world.units.health[slot] = 1;
  expect(scenario.until(() => !scenario.world.units.alive[slot], 5)).toBe(true);
  expect([scores(scenario), [...scenario.world.bands.felled]]).toEqual([
    [0, DEFAULT_SKIRMISH.chieftainKillPoints],
    [0, 0, 0, 0, 0, 0],
  ]);
});

test.each([
  [DEFAULT_SKIRMISH.underdogPoints - 1, 1],
  [DEFAULT_SKIRMISH.underdogPoints, 2],
])('a side that trails by %i scores its points times %i', (behind, times) => {
  const scenario = Scenario.duel();
  scenario.world.bands.points[1] = behind;
  killChieftain(scenario);
  expect(scores(scenario)).toEqual([times * DEFAULT_SKIRMISH.chieftainKillPoints, behind]);
});

test('at home units take no damage and heal, lost followers are replaced, and the band attacks enemies outside', () => {
  const scenario = Scenario.duel();
  const { units, bands } = scenario.world;
  units.health[0] = 100;
  bands.strength[0] = 9;
  const camper = scenario.band(1, 54, 156, 10);
  applyDamage(scenario.world, unitTarget(0), 9999, 1);
  expect(scenario.order({ type: 'attack', units: [camper], target: unitTarget(0) }, 1)).toBe('sheltered');
  scenario.run(9);
  expect([units.health[0], countFollowers(scenario.world, 0)]).toEqual([1500, 9]);
  expect(new Set(scenario.launches.map(({ team }) => team))).toEqual(new Set([0]));
});

test.each([
  ['points', ({ bands }) => ((bands.points[3] = 1), (bands.cleared[0] = 5)), 1],
  [
    'camps, when points are level',
    ({ bands, tallies }) => ((bands.cleared[2] = 1), (tallies.count[tallyIndex(1, 'felled')] = 9)),
    0,
  ],
  ['kills, when camps are level too', ({ tallies }) => (tallies.count[tallyIndex(1, 'felled')] = 1), 1],
  ['nothing, when all is level', () => {}, NO_SEAT],
])('after eight minutes the match is decided by %s', (_, arrange, winner) => {
  const scenario = Scenario.duel(2);
  const { match } = scenario.world;
  arrange(scenario.world);
  match.tick = DEFAULT_SKIRMISH.endTick - 30;
  expect(scenario.until(() => match.outcome !== Outcome.open, 2)).toBe(true);
  expect([match.tick, match.outcome, match.winner]).toEqual([
    DEFAULT_SKIRMISH.endTick,
    winner === NO_SEAT ? Outcome.tie : Outcome.decided,
    winner,
  ]);
  expect(scenario.order(move([0], 100, 140))).toBe('over');
});

test('a side scores for holding the empty ring, but not while a foe’s Chieftain is there too', () => {
  const scenario = Scenario.duel();
  const { bands, units } = scenario.world;
  scenario.band(0, 120, 128);
  scenario.run(10.1);
  expect(bands.points[0]).toBe(1);
  units.passive[scenario.band(1, 138, 128)] = units.passive[0] = 1;
  scenario.run(21);
  expect([...bands.points.subarray(0, 2)]).toEqual([1, 0]);
});
