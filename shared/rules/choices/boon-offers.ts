import { randomAt } from '../../netcode/random.ts';
import type { Ruleset } from '../ruleset.ts';
import { MAX_SEATS } from '../scale.ts';

const OFFERED = 3;
/** Keeps these draws apart from the seed's others. */
const FIRST_DRAW = 0x40_0000;

/**
 * The boons that a seat may pick from now, if it has taken fewer than are `due`. The seed fixes their order, and one
 * that a friend takes meanwhile gives way to the next.
 */
export function boonsOffered(
  { boons }: Ruleset,
  seed: number,
  takenBy: ArrayLike<number>,
  seat: number,
  due: number,
): number[] {
  const picks = Array.from(takenBy).filter((by) => by === seat + 1).length;
  if (picks >= due) return [];
  const rankOf = (boon: number): number =>
    randomAt(seed, FIRST_DRAW + (picks * MAX_SEATS + seat) * 256 + boon);
  return [...boons.keys()]
    .filter((boon) => boons[boon].isOffered && takenBy[boon] === 0)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .slice(0, OFFERED);
}
