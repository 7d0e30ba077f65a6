import { expect, test } from 'vitest';
import { NO_SEAT } from '../../netcode/seats.ts';
import { Outcome, tallyIndex } from '../../rules/match.ts';
import { Team } from '../../rules/scale.ts';
import { unitTarget } from '../../rules/targets.ts';
import { capture } from '../../sim/capture.ts';
import { countUnits, hurt } from '../../sim/lifecycle.ts';
import { navigationOf, now } from '../../sim/world.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { countFollowers } from './bands.ts';
import { DEFAULT_SKIRMISH } from './rules.ts';
import { campOf, scoreOf, standingOf } from './state.ts';

const move = (units, x, z) => ({ type: 'move', units, ...inSteps({ x, z }) });
const scores = ({ world }) => [0, 1].map((side) => scoreOf(capture(world), side));

/** Seat 0's Chieftain fells seat 1's in the ring. */
function fell(scene) {
  scene.band(0, 126, 128);
  const foe = scene.band(1, 128, 128);
  scene.world.units.health[foe] = 1;
  expect(scene.until(() => !scene.world.units.alive[foe], 2)).toBe(true);
}

test.each([1, 2, 3])(
  'with %i a side, each side begins as the other does, turned about the middle',
  (size) => {
    const scene = new Scenario({ mode: 'skirmish', size });
    const { units } = scene.world;
    expect(Object.values(Team).map((team) => countUnits(scene.world, team))).toEqual([
      7 * size,
      7 * size,
      56,
    ]);
    const living = [...units.alive.keys()].filter((slot) => units.alive[slot]);
    const hasTwin = (slot) =>
      living.some(
        (other) =>
          units.kind[other] === units.kind[slot] &&
          scene.metresFrom(other, 256 - units.x[slot], 256 - units.z[slot]) < 0.1,
      );
    expect(living.filter((slot) => !hasTwin(slot))).toEqual([]);
    expect([0, 12].map((camp) => campOf(capture(scene.world), camp).isOccupied)).toEqual([true, false]);
  },
);

test('followers keep with their Chieftain across the map, and come to rest round him', () => {
  const scene = Scenario.duel();
  const { units } = scene.world;
  scene.band(0, 36, 158, 20);
  const band = [...Array(21).keys()];
  const spread = () => Math.max(...band.map((slot) => scene.metresFrom(slot, units.x[0], units.z[0])));
  scene.order(move([0], 170, 44));
  let widest = 0;
  scene.until(() => void (widest = Math.max(widest, spread())), 50);
  expect([scene.metresFrom(0, 170, 44) < 3, widest < 14, spread() < 9]).toEqual([true, true, true]);
  expect(band.filter((slot) => !units.resting[slot])).toEqual([]);
});

test('a follower who is sent away comes back after a while, unless he is told to hold', () => {
  const scene = Scenario.duel();
  scene.band(0, 110, 128, 2);
  scene.order(move([1, 2], 145, 128));
  scene.run(10);
  expect([1, 2].every((slot) => scene.metresFrom(slot, 145, 128) < 3)).toBe(true);
  scene.order({ type: 'hold', units: [2] });
  scene.run(12);
  expect([scene.metresFrom(1, 110, 128) < 7, scene.metresFrom(2, 145, 128) < 3]).toEqual([true, true]);
});

test('felling a Chieftain scores, and he returns at home with all the followers that he had won', () => {
  const scene = Scenario.duel();
  scene.world.bands.strength[1] = 11;
  fell(scene);
  const returnTick = now(scene.world) + DEFAULT_SKIRMISH.returnTicks;
  expect(scores(scene)).toEqual([DEFAULT_SKIRMISH.fellingPoints, 0]);
  expect([0, 1].map((seat) => standingOf(capture(scene.world), seat))).toMatchObject([
    { chieftain: 0, felled: 1, fell: 0 },
    { chieftain: -1, felled: 0, fell: 1, returnTick },
  ]);
  expect(scene.until(() => scene.world.units.alive[21])).toBe(true);
  const { x, z } = navigationOf(scene.world).terrain.homes[1];
  expect([now(scene.world), scene.metresFrom(21, x, z) < 1, countFollowers(scene.world, 1)]).toEqual([
    returnTick,
    true,
    11,
  ]);
});

test('late in a match, he returns with a band to match the hour even if he has won nothing', () => {
  const scene = Scenario.duel();
  scene.world.match.tick = 8 * DEFAULT_SKIRMISH.catchUpTicks;
  fell(scene);
  expect(scene.until(() => scene.world.units.alive[21])).toBe(true);
  expect(countFollowers(scene.world, 1)).toBe(DEFAULT_SKIRMISH.startingFollowers + 8);
});

test('a Chieftain who falls to monsters scores for the other side', () => {
  const scene = Scenario.duel(2);
  const slot = scene.band(2, 62, 120);
  scene.world.units.health[slot] = 1;
  expect(scene.until(() => !scene.world.units.alive[slot], 5)).toBe(true);
  expect([scores(scene), [...scene.world.bands.felled]]).toEqual([
    [0, DEFAULT_SKIRMISH.fellingPoints],
    [0, 0, 0, 0, 0, 0],
  ]);
});

test.each([
  [DEFAULT_SKIRMISH.underdogPoints - 1, 1],
  [DEFAULT_SKIRMISH.underdogPoints, 2],
])('a side that trails by %i scores its points times %i', (behind, times) => {
  const scene = Scenario.duel();
  scene.world.bands.points[1] = behind;
  fell(scene);
  expect(scores(scene)).toEqual([times * DEFAULT_SKIRMISH.fellingPoints, behind]);
});

test('at home nobody can be hurt, the hurt mend, the band is made up, and it throws at whoever waits outside', () => {
  const scene = Scenario.duel();
  const { units, bands } = scene.world;
  units.health[0] = 100;
  bands.strength[0] = 9;
  const camper = scene.band(1, 54, 156, 10);
  hurt(scene.world, unitTarget(0), 9999, 1);
  expect(scene.order({ type: 'attack', units: [camper], target: unitTarget(0) }, 1)).toBe('sheltered');
  scene.run(9);
  expect([units.health[0], countFollowers(scene.world, 0)]).toEqual([1500, 9]);
  expect(new Set(scene.launches.map(({ team }) => team))).toEqual(new Set([0]));
});

test.each([
  ['points', ({ bands }) => ((bands.points[3] = 1), (bands.cleared[0] = 5)), 1],
  [
    'camps, when points are level',
    ({ bands, tallies }) => ((bands.cleared[2] = 1), (tallies.count[tallyIndex(1, 'felled')] = 9)),
    0,
  ],
  ['foes felled, when camps are level too', ({ tallies }) => (tallies.count[tallyIndex(1, 'felled')] = 1), 1],
  ['nothing, when all is level', () => {}, NO_SEAT],
])('after eight minutes the match is decided by %s', (_, arrange, winner) => {
  const scene = Scenario.duel(2);
  const { match } = scene.world;
  arrange(scene.world);
  match.tick = DEFAULT_SKIRMISH.endTick - 30;
  expect(scene.until(() => match.outcome !== Outcome.open, 2)).toBe(true);
  expect([match.tick, match.outcome, match.winner]).toEqual([
    DEFAULT_SKIRMISH.endTick,
    winner === NO_SEAT ? Outcome.tie : Outcome.decided,
    winner,
  ]);
  expect(scene.order(move([0], 100, 140))).toBe('over');
});
