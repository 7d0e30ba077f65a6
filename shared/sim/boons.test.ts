import { expect, test } from 'vitest';
import { hashWorld, loadCheckpoint, saveCheckpoint } from '../master/checkpoint.ts';
import { offersFor } from '../modes/mode.ts';
import { DEFAULT_SETTINGS, setupOf } from '../modes/registry.ts';
import { BOON_NAMES, BoonKind } from '../rules/choices/boons.ts';
import { BuildingKind } from '../rules/buildings.ts';
import { MUTATORS, scoreFor } from '../rules/choices/mutators.ts';
import { Team } from '../rules/scale.ts';
import { unitTarget } from '../rules/targets.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { plot, Scenario } from '../testing/scenario.ts';
import { applyDamage, countUnits } from './lifecycle.ts';
import { step } from './step.ts';
import { navigationOf } from './world.ts';

function withBoon(name) {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  if (name) world.boons.takenBy[BoonKind[name]] = 1;
  world.rules = navigationOf(world).rules = world.rulesWith(world.boons.takenBy);
  return scenario;
}

test('after the third wave each seat picks one of its own three, and a taken boon is offered to nobody', () => {
  const scenario = new Scenario();
  const { world } = scenario;
  const pick = (boon, seat) => scenario.order({ type: 'boon', boon }, seat);
  expect([offersFor(world, world, 0), pick(0, 0)]).toEqual([[], 'noBoon']);
  Object.assign(world.match, { wave: 3, wavesIn: 3, wavesBeaten: 3 });
  const [own, other] = [0, 1].map((seat) => offersFor(world, world, seat));
  expect([own.length, other.length, own.join() === other.join()]).toEqual([3, 3, false]);
  expect(
    pick(
      [0, 1, 2, 3].find((boon) => !own.includes(boon)),
      0,
    ),
  ).toBe('boonTaken');
  expect([pick(own[1], 0), pick(own[0], 0)]).toEqual([null, 'noBoon']);
  world.match.wavesBeaten = 99;
  for (let offers; (offers = offersFor(world, world, 1)).length > 0;) expect(pick(offers[0], 1)).toBeNull();
  expect([...world.boons.takenBy].filter((by) => by === 2)).toHaveLength(BOON_NAMES.length - 1);
});

test('a Siege gives a boon for each night that is survived, and one for the last night alone', () => {
  const due = (start, wave, phase) =>
    setupOf({ ...DEFAULT_SETTINGS, mode: 'siege' }).mode.boonsDue({ match: { wave, phase } }, { start });
  expect([
    due('first', 0, 0),
    due('first', 1, 2),
    due('first', 1, 0),
    due('first', 5, 2),
    due('last', 4, 1),
  ]).toEqual([0, 0, 1, 4, 1]);
});

test.each(['coop', 'siege'])(
  'in %s every boon and mutator changes the rules, all go together, and none changes a body',
  (mode) => {
    const settings = { ...DEFAULT_SETTINGS, mode };
    const { rules, rulesWith } = setupOf(settings);
    const bodies = ({ units, buildings }) =>
      [...units, ...buildings].map(({ health, mass, radiusMetres, heightMetres, workTicks }) => [
        health,
        mass,
        radiusMetres,
        heightMetres,
        workTicks,
      ]);
    for (const name of BOON_NAMES)
      expect(rulesWith(BOON_NAMES.map((each) => Number(each === name))), name).not.toEqual(rules);
    for (const { name } of MUTATORS)
      expect(setupOf({ ...settings, [name]: 'on' }).rules, name).not.toEqual(rules);
    const all = setupOf({ ...settings, ...Object.fromEntries(MUTATORS.map(({ name }) => [name, 'on'])) });
    expect(bodies(all.rulesWith(BOON_NAMES.map(() => 1)))).toEqual(bodies(all.rules));
  },
);

test('a boon reaches a replica’s rules, and holds after a checkpoint', () => {
  const { world } = new Scenario();
  Object.assign(world.match, { wave: 3, wavesIn: 3, wavesBeaten: 99, endless: 1 });
  const match = new HeadlessMatch(world);
  const { replica } = match.join(0, { delayMs: 60, loss: 0.1 });
  for (let offers; (offers = offersFor(world, world, 0)).length > 0; match.run(30))
    replica.command({ type: 'boon', boon: offers[0] });
  match.run(30);
  expect([replica.interpolated.rules.effects.volunteers, replica.counts.resyncs]).toEqual([2, 0]);
  const copy = loadCheckpoint(setupOf(world.settings), saveCheckpoint(world));
  for (let left = 600; left > 0; left--) for (const each of [world, copy]) step(each);
  expect(hashWorld(copy)).toBe(hashWorld(world));
});

/** Each plays a scene, and gives a figure that the boon raises. */
const SCENES = {
  gorse(scenario) {
    scenario.building('bothy', 128, 128);
    const foe = scenario.foe('trow', 132, 128);
    scenario.run(3);
    return -scenario.world.units.health[foe];
  },
  airs(scenario) {
    const slot = scenario.friend('piper', 128, 128);
    scenario.world.units.health[slot] = 10;
    scenario.run(3);
    return scenario.world.units.health[slot];
  },
  brownies(scenario) {
    const slot = scenario.building('dyke', 129, 129);
    scenario.world.buildings.health[slot] = 10;
    scenario.run(3);
    return scenario.world.buildings.health[slot];
  },
  steam(scenario) {
    scenario.building('factory', 128, 128);
    const foe = scenario.foe('trow', 144, 128);
    scenario.run(2);
    return -scenario.world.units.health[foe];
  },
  ironTips(scenario) {
    scenario.tower('slinger', 112, 128);
    const foe = scenario.foe('trow', 136, 128);
    scenario.world.units.faceX[foe] = -1;
    scenario.run(2.5);
    return -scenario.world.units.health[foe];
  },
  interest(scenario) {
    scenario.order({ type: 'callWave' });
    return scenario.world.match.money;
  },
  volunteers(scenario) {
    scenario.order({ type: 'callWave' });
    return countUnits(scenario.world, Team.clans);
  },
  spoils: (scenario) => (hit(scenario, 'trow', 999), scenario.world.match.money),
  giantKillers: (scenario) => hit(scenario, 'giant', 100),
  brittle: (scenario) => hit(scenario, 'giant', 100),
  rout: (scenario) => hit(scenario, 'giant', 600),
};

function hit(scenario, name, damage) {
  const foe = scenario.foe(name, 128, 128);
  scenario.world.units.slowTicks[foe] = 9;
  applyDamage(scenario.world, unitTarget(foe), damage);
  return -scenario.world.units.health[foe];
}

test.each(Object.keys(SCENES))('%s does what it says', (name) => {
  expect(SCENES[name](withBoon(name))).toBeGreaterThan(SCENES[name](withBoon(null)));
});

test('mutators refuse walls, leave out the Chieftain and raise the score, but only in a mode that has them', () => {
  const on = { noWalls: 'on', leaderless: 'on' };
  const dyke = (scenario) =>
    scenario.order({ type: 'build', units: [0], queue: false, kind: BuildingKind.dyke, ...plot(131, 121) });
  const scenario = new Scenario(on);
  scenario.run(30);
  expect([dyke(scenario), countUnits(scenario.world, Team.clans)]).toEqual(['noWalls', 12]);
  expect(dyke(new Scenario({ ...on, mode: 'versus' }))).toBeNull();
  expect(scoreFor(1000, { ...DEFAULT_SETTINGS, ...on })).toBe(1400);
});
