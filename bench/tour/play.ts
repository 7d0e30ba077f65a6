import { COMPETENT } from '../../shared/bots/bot.ts';
import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import type { TourWorld } from '../../shared/modes/tour/world.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import { driveDirectly } from '../../shared/testing/direct.ts';
import { assertWorkload } from '../harness/workload.ts';

export const PARTIES = {
  solo: [COMPETENT],
  four: [COMPETENT, COMPETENT, COMPETENT, COMPETENT],
  idle: [null],
  idleFour: [null, null, null, null],
};
export type Party = keyof typeof PARTIES;

export interface MissionResult {
  mission: number;
  party: Party;
  won: boolean;
  stalled: boolean;
  minutes: number;
  stars: number;
}

/** A match with no result by then has stalled. */
export const MAX_MINUTES = 20;

export function playMission(mission: number, party: Party, seed: number): MissionResult {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'tour', mission, seed });
  const { match } = world as TourWorld;
  const tick = driveDirectly(world, PARTIES[party]);
  while (match.outcome === Outcome.open && match.tick < ticks(MAX_MINUTES * 60)) tick();
  assertWorkload(match.wave > 0, 'a wave to attack', { mission, party, seed });
  return {
    mission,
    party,
    won: match.outcome === Outcome.held,
    stalled: match.outcome === Outcome.open,
    minutes: match.tick / TICK_HZ / 60,
    stars: match.stars,
  };
}
