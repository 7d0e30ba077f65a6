import type { CommandError } from '../../rules/command-errors.ts';
import { isUnit, slotOf } from '../../rules/targets.ts';
import { listOf, wasSeen } from '../references.ts';
import type { World } from '../world.ts';

/** Why a player of `team`, who saw the match at `seenTick`, may not attack a target. */
export function attackError(
  world: World,
  team: number,
  target: number,
  seenTick: number,
): CommandError | null {
  if (!wasSeen(world, target, seenTick)) return 'gone';
  if (listOf(world, target).team[slotOf(target)] === team) return 'notAnEnemy';
  if (!isUnit(target) || !world.units.sheltered[slotOf(target)]) return null;
  return world.mode.hasSides ? 'sheltered' : 'untouchable';
}
