import { expect, test } from 'vitest';
import { AbilityKind } from '../../rules/abilities.ts';
import { ticks } from '../../rules/scale.ts';
import { unitTarget } from '../../rules/targets.ts';
import { capture } from '../../sim/capture.ts';
import { navigationOf } from '../../sim/world.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { HeadlessMatch } from '../../testing/headless-match.ts';
import { Scenario } from '../../testing/scenario.ts';
import { setupOf, DEFAULT_SETTINGS } from '../registry.ts';
import { createWorld } from '../simulations.ts';
import { SkirmishSurvey } from './bot-survey.ts';
import { ChieftainBot } from './bot.ts';

/** The commands of seat 0's bot, without the first, which recalls its followers. */
const think = ({ world }) =>
  new ChieftainBot(0, 1)
    .think(
      new SkirmishSurvey(
        setupOf({ ...DEFAULT_SETTINGS, mode: 'skirmish' }).rules,
        navigationOf(world).terrain,
        capture(world),
      ),
    )
    .slice(1);
const GO_HOME = { type: 'move', ...inSteps({ x: 36, z: 158 }) };

function meet(own, theirs, health = 1500) {
  const scenario = Scenario.duel(2);
  scenario.band(0, 120, 128, own);
  scenario.band(1, 136, 128, theirs);
  scenario.world.units.health[0] = health;
  return scenario;
}

test('the bot uses all three abilities against an equal enemy', () => {
  expect(think(meet(10, 10, 1100))).toMatchObject([
    { type: 'attack', target: unitTarget(21) },
    { ability: AbilityKind.haggis },
    { ability: AbilityKind.warCry },
    { ability: AbilityKind.charge, target: unitTarget(21) },
  ]);
});

test('the bot retreats when at low health or outnumbered, but fights when an ally evens the odds', () => {
  expect(think(meet(20, 4, 400))[0]).toMatchObject(GO_HOME);
  const scenario = meet(6, 20);
  expect(think(scenario)[0]).toMatchObject(GO_HOME);
  scenario.band(2, 112, 128, 6);
  expect(think(scenario)[0]).toMatchObject({ type: 'attack', target: unitTarget(21) });
});

test('the bot avoids a camp that it cannot beat alone', () => {
  const scenario = Scenario.duel();
  const { camps, units } = scenario.world;
  camps.returnTick[12] = 1;
  scenario.band(0, 112, 128, 6);
  const [{ target }] = think(scenario);
  expect([units.alive[198], target >> 2 >= 126, target >> 2 < 198]).toEqual([1, true, true]);
});

test('in four minutes six bots all clear camps and grow their bands, and some Chieftains are killed', () => {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'skirmish' });
  new HeadlessMatch(world).run(ticks(240));
  const { cleared, strength, felled } = world.bands;
  expect(Math.min(...cleared)).toBeGreaterThanOrEqual(1);
  expect(Math.min(...strength)).toBeGreaterThanOrEqual(10);
  expect(felled.reduce((all, count) => all + count)).toBeGreaterThanOrEqual(3);
});
