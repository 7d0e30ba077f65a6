import { Outcome } from '../rules/match.ts';
import type { World } from '../sim/world.ts';

export interface Speeds {
  /** The match runs at the slowest that any player asks for. */
  speed: number;
  highest: number;
}

/** `asked` is what each person who is playing asks for. Bots, spectators and absent players have no say. */
export function agreeSpeed({ mode, match }: World, asked: readonly number[]): Speeds {
  if (!mode.hasSpeeds || asked.length === 0 || match.outcome !== Outcome.open)
    return { speed: 1, highest: 1 };
  return { speed: Math.max(1, Math.min(...asked)), highest: Math.max(1, ...asked) };
}
