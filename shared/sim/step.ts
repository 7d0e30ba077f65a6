import type { Input } from '../protocol/commands.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { Outcome, Stage } from '../rules/match.ts';
import type { Launch } from '../terrain/launch.ts';
import { stepAfflictions } from './combat/afflictions.ts';
import { stepCombat } from './combat/combat.ts';
import { stepProjectiles } from './combat/impacts.ts';
import { stepTraits } from './combat/traits.ts';
import { execute } from './commands/execute.ts';
import { stepJobs } from './economy/jobs.ts';
import { stepRecruits, type Notice } from './economy/recruits.ts';
import { stepMovement } from './movement/movement.ts';
import { navigationOf, type World } from './world.ts';

export interface StepResult {
  /** One for each input: null if it was executed. */
  errors: (CommandError | null)[];
  notices: Notice[];
  launches: Launch[];
}

/** One tick. The same World and inputs give the same World, in every JavaScript engine. */
export function step(world: World, inputs: readonly Input[] = []): StepResult {
  const { match, simulation } = world;
  const navigation = navigationOf(world);
  if (++match.tick === 1) simulation.begin(world);
  navigation.updatePenalties();
  const result: StepResult = {
    errors: inputs.map((input) => execute(world, input)),
    notices: [],
    launches: [],
  };
  if (match.outcome === Outcome.open) simulation.everyTick?.(world);
  if (match.paused || match.outcome !== Outcome.open) {
    match.pausedTicks++;
    return result;
  }
  simulation.step(world, result.launches);
  stepRecruits(world, result.notices);
  stepJobs(world);
  stepAfflictions(world);
  navigation.grid.rebuild(world.units);
  stepTraits(world, navigation);
  stepMovement(world, navigation);
  stepProjectiles(world, navigation);
  if (match.stage === Stage.fight) stepCombat(world, navigation, result.launches);
  simulation.afterCombat?.(world);
  return result;
}
