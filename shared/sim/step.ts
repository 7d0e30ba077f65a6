import type { Input } from '../protocol/commands.ts';
import { Outcome } from '../rules/modes.ts';
import type { Refusal } from '../rules/refusals.ts';
import type { Launch } from '../terrain/flight.ts';
import { stepCombat } from './combat.ts';
import { execute } from './commands.ts';
import { stepJobs } from './jobs.ts';
import { landOf } from './land.ts';
import { modeOf } from './modes/index.ts';
import { stepMovement } from './movement.ts';
import { stepProjectiles } from './projectiles.ts';
import type { World } from './world.ts';

export interface StepResult {
  /** One for each input: null if it was carried out. */
  refusals: (Refusal | null)[];
  launches: Launch[];
}

/** One tick. The same World and inputs give the same World, in every JavaScript engine. */
export function step(world: World, inputs: readonly Input[] = []): StepResult {
  const { match } = world;
  const mode = modeOf(world);
  if (++match.tick === 1) mode.begin(world);
  const result: StepResult = { refusals: inputs.map((input) => execute(world, input)), launches: [] };
  if (match.paused || match.outcome !== Outcome.open) {
    match.pausedTicks++;
    return result;
  }
  mode.step(world);
  stepJobs(world);
  landOf(world).grid.rebuild(world.units);
  stepMovement(world);
  stepProjectiles(world);
  stepCombat(world, result.launches);
  return result;
}
