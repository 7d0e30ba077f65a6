import { expect, test } from 'vitest';
import { setupIn } from '../modes/mode.ts';
import { ForkKind, UPGRADED } from '../rules/choices/forks.ts';
import { capture } from '../sim/capture.ts';
import { navigationOf } from '../sim/world.ts';
import { Scenario } from '../testing/scenario.ts';
import { COMPETENT } from './bot.ts';
import { urgentFork } from './choices.ts';
import { Survey } from './survey.ts';

test.each([
  ['a few redcaps', { redcap: 20, giant: 1 }, undefined],
  ['a swarm', { redcap: 120 }, ForkKind.scatterer],
  ['a swarm with giants', { redcap: 120, giant: 2 }, ForkKind.marksman],
  ['a wall of shields, which no slinger answers', { trow: 60 }, undefined],
])('a bot with a slinger hurries to the right fork, if any, for %s', (_, expected, fork) => {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  world.buildings.level[scenario.building('slinger', 134, 132)] = UPGRADED;
  const survey = new Survey({ ...setupIn(world), terrain: navigationOf(world).terrain }, capture(world), 0);
  expect(urgentFork(survey, { ...COMPETENT, upgradesFrom: 1 }, expected)?.command.fork).toBe(fork);
});
