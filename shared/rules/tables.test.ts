import { expect, test } from 'vitest';
import { flightTicks, throwLift } from '../terrain/launch.ts';
import { CELL_METRES } from '../terrain/mesh.ts';
import { RULES } from '../testing/scenario.ts';
import { DEFAULT_ABILITIES } from './abilities.ts';
import { fullHealth, salePrice, upgradeCost, weaponOf } from './building-stats.ts';
import { DEFAULT_BUILDINGS } from './buildings.ts';
import { DEFAULT_FORKS, LEVEL_NAMES, UPGRADED } from './choices/forks.ts';
import { DEFAULT_PROJECTILES } from './projectiles.ts';
import { TICK_SECONDS } from './scale.ts';
import { DEFAULT_UNITS, MAX_HEALTH } from './units.ts';
import { MAX_RANGE_SHARE } from './weapons.ts';

const named = (rows) => rows.map((row, kind) => [row.name, row, kind]);
const isCount = (value, max = 0xffff) => Number.isInteger(value) && value > 0 && value <= max;

function expectValidWeapon(weapon, heightMetres, isTower) {
  expect(isCount(weapon.reloadTicks)).toBe(true);
  if (weapon.type === 'blow') return expect(isCount(weapon.damage)).toBe(true);
  const farthest = weapon.rangeMetres * MAX_RANGE_SHARE;
  const ticks = flightTicks(RULES, weapon.projectile, farthest);
  expect(ticks, 'it lives long enough to get there').toBeLessThan(
    DEFAULT_PROJECTILES[weapon.projectile].lifeTicks - 1,
  );
  expect(
    (farthest / RULES.derived.arcs[weapon.projectile].carry[ticks]) * TICK_SECONDS,
    'it steps over no cell',
  ).toBeLessThan(CELL_METRES);
  expect(throwLift(RULES, weapon.projectile, heightMetres, isTower), 'its lift fits the wire').toBeLessThan(
    64,
  );
  expect(weapon.minRangeMetres).toBeLessThan(weapon.rangeMetres / 2);
}

const isPlaced = ([, { origin }]) => origin === 'mission';

test.each(named(DEFAULT_UNITS).filter(isPlaced))(
  'the %s, which only a mission places, is a valid unit',
  (_, unit) => {
    expect(isCount(unit.health, MAX_HEALTH)).toBe(true);
    expect(Math.min(unit.radiusMetres, unit.heightMetres, unit.mass, unit.purpose.length)).toBeGreaterThan(0);
  },
);

test.each(named(DEFAULT_UNITS).filter((each) => !isPlaced(each)))('the %s is a valid unit', (_, unit) => {
  expect([
    isCount(unit.health, MAX_HEALTH),
    isCount(unit.cost),
    isCount(unit.trainTicks),
    isCount(unit.bounty),
  ]).not.toContain(false);
  expect(
    Math.min(unit.speed, unit.radiusMetres, unit.heightMetres, unit.mass, unit.purpose.length),
  ).toBeGreaterThan(0);
  expect(unit.bounty, 'its bounty is less than its cost').toBeLessThan(unit.cost);
  if (unit.weapon) expectValidWeapon(unit.weapon, unit.heightMetres, false);
  else expect(unit.musicMetres).toBeGreaterThan(0);
});

test.each(named(DEFAULT_BUILDINGS))('the %s is a valid building', (_, building, kind) => {
  expect([
    isCount(fullHealth(RULES, kind, 1), MAX_HEALTH),
    isCount(building.cost),
    isCount(building.workTicks),
    isCount(building.halfMetres),
  ]).not.toContain(false);
  expect(salePrice(RULES, kind, 1, fullHealth(RULES, kind, 1), 100)).toBeLessThan(
    building.cost + upgradeCost(RULES, kind),
  );
  for (const level of building.weapon ? LEVEL_NAMES.keys() : [])
    expectValidWeapon(weaponOf(RULES, kind, level), building.heightMetres, true);
});

test.each(named(DEFAULT_PROJECTILES))(
  'the %s is a valid projectile, and something throws it',
  (_, projectile, kind) => {
    expect([
      isCount(projectile.damage),
      isCount(projectile.minFlightTicks),
      projectile.slowTicks <= 0xff,
      kind < 32,
    ]).not.toContain(false);
    for (const share of [projectile.drag, projectile.bounce, projectile.friction])
      expect(share >= 0 && share < 1).toBe(true);
    const isAbility = [...DEFAULT_ABILITIES, { name: 'shard' }].some(({ name }) => name === projectile.name);
    expect(
      isAbility ||
        [...DEFAULT_UNITS, ...DEFAULT_BUILDINGS, ...DEFAULT_FORKS].some(
          ({ weapon }) => weapon?.projectile === kind,
        ),
    ).toBe(true);
  },
);

test.each(named(DEFAULT_FORKS))('%s reaches as far as the tower that it was', (_, { tower, weapon }) => {
  expect(weapon.rangeMetres).toBeGreaterThanOrEqual(Math.round(weaponOf(RULES, tower, UPGRADED).rangeMetres));
});
