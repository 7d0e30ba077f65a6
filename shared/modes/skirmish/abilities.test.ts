import { expect, test } from 'vitest';
import { AbilityKind, DEFAULT_ABILITIES } from '../../rules/abilities.ts';
import { DEFAULT_PROJECTILES, ProjectileKind } from '../../rules/projectiles.ts';
import { ticks } from '../../rules/scale.ts';
import { unitTarget } from '../../rules/targets.ts';
import { Activity, DEFAULT_UNITS, UnitKind } from '../../rules/units.ts';
import { DEFAULT_COMBAT } from '../../rules/weapons.ts';
import { applyDamage } from '../../sim/lifecycle.ts';
import { step } from '../../sim/step.ts';
import { now } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { DEFAULT_SKIRMISH } from './rules.ts';

const FULL = DEFAULT_UNITS[UnitKind.chieftain].health;
const ability = (name, x = 0, z = 0, target = 0) => ({
  type: 'ability',
  ability: AbilityKind[name],
  ...inSteps({ x, z }),
  target,
});
const charge = (slot) => ability('charge', 0, 0, unitTarget(slot));

/** Two Chieftains in the ring, which has no monsters yet. The second is told to hold. */
function facing(metres) {
  const scenario = Scenario.duel();
  const [own, foe] = [scenario.band(0, 140 - metres, 128), scenario.band(1, 140, 128)];
  scenario.order({ type: 'hold', units: [foe] }, 1);
  return { scenario, own, foe, ...scenario.world };
}

test('a haggis bursts where it is aimed, and damages and slows enemies there but not allies', () => {
  const scenario = Scenario.duel(2);
  const [, near, far, friend] = [
    [0, 116, 128],
    [1, 140, 131],
    [3, 140, 120],
    [2, 139, 125],
  ].map((at) => scenario.band(...at));
  const { units } = scenario.world;
  [near, friend, far].forEach((slot, index) => scenario.order({ type: 'hold', units: [slot] }, index + 1));
  expect(scenario.order(ability('haggis', 140, 128))).toBeNull();
  expect(scenario.launches).toMatchObject([{ kind: ProjectileKind.haggis, team: 0 }]);
  expect(scenario.until(() => units.slowTicks[near] > 0, 2)).toBe(true);
  const { damage } = DEFAULT_PROJECTILES[ProjectileKind.haggis];
  expect([near, far, friend].map((slot) => FULL - units.health[slot])).toEqual([damage, 0, 0]);
});

test("a haggis in range does not cancel the Chieftain's move order", () => {
  const { scenario, own } = facing(26);
  scenario.order({ type: 'move', units: [own], ...inSteps({ x: 114, z: 116 }) });
  scenario.order(ability('haggis', 140, 128));
  scenario.run(4);
  expect([scenario.launches.length, scenario.metresFrom(own, 114, 116) < 0.2]).toEqual([1, true]);
});

test('the Chieftain walks into range for a haggis, and another order cancels it with no cooldown', () => {
  const { scenario, own, bands } = facing(40);
  scenario.order(ability('haggis', 140, 128));
  scenario.run(0.5);
  scenario.order({ type: 'stop', units: [own] });
  scenario.run(3);
  expect([scenario.launches.length, bands.haggisTick[0]]).toEqual([0, 0]);
  scenario.order(ability('haggis', 140, 128));
  expect(scenario.until(() => scenario.launches.length > 0, 4)).toBe(true);
  expect(scenario.metresFrom(own, 140, 128)).toBeCloseTo(
    DEFAULT_ABILITIES[AbilityKind.haggis].rangeMetres,
    0,
  );
});

test('a haggis for a place off the map, or deep in the hills, is refused', () => {
  const { scenario } = facing(20);
  const places = [
    [256, 128],
    [128, 0],
    [3, 3],
  ];
  expect(places.map((at) => scenario.order(ability('haggis', ...at)))).toEqual([
    'offTheMap',
    'offTheMap',
    'outOfReach',
  ]);
});

test('a charge closes the distance, deals damage, knocks back, and becomes an attack order', () => {
  const { scenario, own, foe, units } = facing(19);
  scenario.order(charge(foe));
  expect(units.activity[own]).toBe(Activity.charging);
  expect(scenario.until(() => units.activity[own] !== Activity.charging, 1.6)).toBe(true);
  expect(FULL - units.health[foe]).toBeGreaterThanOrEqual(DEFAULT_COMBAT.charge.damage);
  scenario.run(0.5);
  expect([units.x[foe] > 141, units.order[own]]).toEqual([true, Order.attack]);
});

test('the Chieftain walks into range for a charge, and an order given during it waits for the hit', () => {
  const { scenario, own, foe, units, bands } = facing(30);
  scenario.order(charge(foe));
  expect([units.activity[own], bands.chargeTick[0]]).toEqual([Activity.none, 0]);
  expect(scenario.until(() => units.activity[own] === Activity.charging, 3)).toBe(true);
  scenario.order({ type: 'move', units: [own], ...inSteps({ x: 120, z: 128 }) });
  scenario.run(7);
  expect([
    FULL - units.health[foe] >= DEFAULT_COMBAT.charge.damage,
    scenario.metresFrom(own, 120, 128) < 0.2,
  ]).toEqual([true, true]);
});

test('a haggis ordered during a charge follows the hit, and the queued move still happens', () => {
  const { scenario, own, foe } = facing(19);
  scenario.order(charge(foe));
  scenario.order({ type: 'move', units: [own], ...inSteps({ x: 120, z: 128 }) });
  scenario.order(ability('haggis', 140, 128));
  expect(scenario.until(() => scenario.launches.length > 0, 2)).toBe(true);
  scenario.run(7);
  expect(scenario.metresFrom(own, 120, 128)).toBeLessThan(0.2);
});

test.each([
  ['before the charge starts no cooldown', 30, false],
  ['during the charge ends it, and the cooldown stays', 19, true],
])('a target that dies %s', (_, metres, isSpent) => {
  const { scenario, own, foe, units, bands } = facing(metres);
  scenario.order(charge(foe));
  applyDamage(scenario.world, unitTarget(foe), FULL, 0);
  scenario.run(0.1);
  expect([units.order[own], units.activity[own], bands.chargeTick[0] > 0]).toEqual([
    Order.idle,
    Activity.none,
    isSpent,
  ]);
});

test('a charge at an ally, an empty slot or an enemy at home is refused', () => {
  const scenario = Scenario.duel(2);
  expect([42, 5, 21].map((slot) => scenario.order(charge(slot)))).toEqual([
    'notAnEnemy',
    'gone',
    'sheltered',
  ]);
});

test('a war cry heals and speeds up the Chieftain and nearby followers, for a while', () => {
  const scenario = Scenario.duel();
  const { units } = scenario.world;
  scenario.band(0, 150, 128, 1);
  const [far, near] = [1, 2];
  scenario.order({ type: 'hold', units: [far] });
  const own = scenario.band(0, 104, 132, 1);
  for (const slot of [own, far, near]) units.health[slot] = 10;
  scenario.order({ type: 'move', units: [own], ...inSteps({ x: 130, z: 128 }) });
  scenario.order(ability('warCry'));
  scenario.run(2);
  expect(Math.hypot(units.vx[own], units.vz[own])).toBeCloseTo(
    DEFAULT_UNITS[UnitKind.chieftain].speed *
      DEFAULT_COMBAT.warCry.speedShare *
      DEFAULT_SKIRMISH.limp.speedShare,
    1,
  );
  scenario.run(10);
  expect([own, far, near].map((slot) => units.health[slot])).toEqual([10 + 1500 * 0.3, 10, 10 + 120 * 0.3]);
});

test('a war cry makes the Chieftain attack faster', () => {
  const damageDealt = (usesWarCry) => {
    const { scenario, foe, units } = facing(2);
    scenario.order(usesWarCry ? ability('warCry') : { type: 'stop', units: [0] });
    scenario.run(5.5);
    return FULL - units.health[foe];
  };
  expect(damageDealt(true)).toBeGreaterThan(1.25 * damageDealt(false));
});

test.each(DEFAULT_ABILITIES)(
  '$name is refused until its cooldown is over, and while the Chieftain is dead',
  ({ name, cooldownTicks }) => {
    const { scenario, own, foe, units } = facing(15);
    const command = ability(name, 140, 128, unitTarget(foe));
    expect(scenario.order(command)).toBeNull();
    const readyTick = now(scenario.world) + cooldownTicks;
    scenario.until(
      () => {
        units.health[own] = units.health[foe] = FULL;
        return now(scenario.world) === readyTick - 2;
      },
      cooldownTicks / ticks(1),
    );
    expect([scenario.order(command), scenario.order(command)]).toEqual(['notReady', null]);
    applyDamage(scenario.world, unitTarget(own), FULL, 1);
    expect(scenario.order(command)).toBe('noChieftain');
  },
);

test('two Chieftains who charge each other get the same knock-back', () => {
  const scenario = Scenario.duel();
  const { units } = scenario.world;
  const [own, foe] = [scenario.band(0, 120, 128), scenario.band(1, 136, 128)];
  const seenTick = scenario.world.match.tick;
  step(
    scenario.world,
    [foe, own].map((slot, seat) => ({ seat, seenTick, command: charge(slot) })),
  );
  expect(scenario.until(() => units.health[own] < FULL, 3)).toBe(true);
  expect(units.vx[own]).toBeLessThan(-3);
  expect(units.vx[foe]).toBeCloseTo(-units.vx[own], 1);
});
