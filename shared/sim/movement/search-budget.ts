import { MAX_SEATS } from '../../rules/scale.ts';

/** A group shares one goal, so only a player who sends many units to as many places at once reaches this. */
const GOALS_PER_TICK = 4;

/**
 * Limits how many flow fields one seat's units may ask for in a tick, since each may be a search of the whole map. It
 * counts cached fields too, so that results do not depend on the cache.
 */
export class SearchBudget {
  private readonly goals = Array.from({ length: MAX_SEATS }, (): number[] => []);

  /** Call at the start of each tick. */
  reset(): void {
    for (const goals of this.goals) goals.length = 0;
  }

  /** Units that no seat commands are not limited. */
  allows(seat: number, goal: number): boolean {
    const goals = this.goals.at(seat);
    if (!goals || goals.includes(goal)) return true;
    return goals.length < GOALS_PER_TICK && goals.push(goal) > 0;
  }
}
