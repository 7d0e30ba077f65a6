import { expect, test } from 'vitest';
import { COMPETENT } from '../../bots/bot.ts';
import { MUTATOR_OPTIONS, mutatorsOf } from '../../rules/choices/mutators.ts';
import { Outcome } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { LAND_NAMES } from '../../rules/settings.ts';
import { cellAt } from '../../terrain/mesh.ts';
import { driveDirectly } from '../../testing/direct.ts';
import { DEFAULT_SETTINGS, layoutOf, setupOf, terrainOf } from '../registry.ts';
import { createWorld } from '../simulations.ts';

const NEW_YEAR = Date.UTC(2027, 0, 1) / 86_400_000;
const settingsOf = (day, rest = {}) => ({ ...DEFAULT_SETTINGS, ...rest, mode: 'daily', day });

function challengeOf(settings) {
  const setup = setupOf(settings);
  const mutators = mutatorsOf(MUTATOR_OPTIONS, setup.settings).map(({ name }) => name);
  return { seed: setup.settings.seed, land: setup.rules.ground.land, mutators };
}

test('each day of a year has its own seed, two mutators, twelve waves, and a way to every place', () => {
  const days = Array.from({ length: 365 }, (_, index) => settingsOf(NEW_YEAR + index));
  const challenges = days.map(challengeOf);
  for (const [index, settings] of days.entries()) {
    const { open, fields, spawnZones } = terrainOf(settings);
    const closed = [...fields, ...spawnZones].filter(({ x, z }) => !open[cellAt(x, z)]);
    const counts = [challenges[index].mutators.length, setupOf(settings).rules.waves.list.length];
    expect({ index, closed, counts }).toEqual({ index, closed: [], counts: [2, 12] });
  }
  expect(new Set(challenges.map((each) => JSON.stringify(each))).size).toBe(365);
  expect(new Set(challenges.map(({ land }) => land)).size).toBe(LAND_NAMES.length);
  expect(new Set(challenges.map(({ mutators }) => mutators.join())).size).toBe(15);
}, 300_000);

test("nothing that a host chooses changes a day's challenge", () => {
  const meddled = settingsOf(NEW_YEAR, {
    seed: 9,
    map: 'loch',
    land: 'desert',
    difficulty: 'easy',
    fog: 'on',
    lean: 'on',
  });
  expect(setupOf(meddled).rules).toEqual(setupOf(settingsOf(NEW_YEAR)).rules);
  expect(layoutOf(meddled)).toEqual(layoutOf(settingsOf(NEW_YEAR)));
});

// People have shared links to days, so these values never change.
test('31 January 2027 is what it has always been', () => {
  expect(challengeOf(settingsOf(NEW_YEAR + 30))).toMatchInlineSnapshot(`
    {
      "land": "fjords",
      "mutators": [
        "noWalls",
        "tough",
      ],
      "seed": 25266,
    }
  `);
});

// Two days of each land. A day is hopeless if bots lose it in every way that is tried.
test.each([0, 45, 90, 135, 180, 225, 270, 315])(
  'bots can win day %i of the year',
  (index) => {
    const styles = [
      COMPETENT,
      { ...COMPETENT, boonLot: 1, spareMen: 24 },
      { ...COMPETENT, boonLot: 2, upgradesFrom: 3 },
    ];
    const wins = (style) => {
      const world = createWorld(settingsOf(NEW_YEAR + index));
      const tick = driveDirectly(world, [style, style]);
      while (world.match.outcome === Outcome.open && world.match.tick < ticks(30 * 60)) tick();
      expect(world.match.outcome).not.toBe(Outcome.open);
      return world.match.outcome === Outcome.held;
    };
    expect(styles.some(wins)).toBe(true);
  },
  300_000,
);
