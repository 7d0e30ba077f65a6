import { salePrice } from '../../rules/building-stats.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { Team } from '../../rules/scale.ts';
import { isRecruitable, type UnitRule } from '../../rules/units.ts';
import { countUnits, isFinished, percentBuilt } from '../lifecycle.ts';
import type { World } from '../world.ts';
import { hasFactory } from './starting-base.ts';

/** Whether the clans have a unit that passes `test`, have one in training, or could still pay for one. */
function canField(world: World, test: (unit: UnitRule) => unknown): boolean {
  const { match, units, buildings, recruits, rules } = world;
  const fits = (kind: number): boolean => isRecruitable(rules.units[kind]) && !!test(rules.units[kind]);
  if (
    units.kind.some(
      (kind, slot) =>
        units.alive[slot] === 1 && rules.units[kind].team === Team.clans && test(rules.units[kind]),
    )
  )
    return true;
  const standing = [...buildings.alive.keys()].filter((slot) => buildings.alive[slot]);
  const bothy = standing.find(
    (slot) => buildings.kind[slot] === BuildingKind.bothy && isFinished(world, slot),
  );
  if (bothy === undefined) return false;
  const waiting = [...recruits.kind.subarray(0, match.recruits)];
  if (hasFactory(world) || waiting.some(fits)) return true;
  const priceOf = (slot: number): number =>
    salePrice(
      rules,
      buildings.kind[slot],
      buildings.level[slot],
      buildings.health[slot],
      percentBuilt(world, slot),
    );
  const refunds = waiting.reduce((sum, kind) => sum + rules.units[kind].cost, 0);
  const funds = standing.reduce(
    (sum, slot) => sum + (slot === bothy ? 0 : priceOf(slot)),
    match.money + refunds,
  );
  return rules.units.some(({ cost }, kind) => fits(kind) && cost <= funds);
}

/** Without a factory the clans need a builder, and with one, someone who fights. */
export function canStillWin(world: World): boolean {
  const needed = hasFactory(world) ? 'weapon' : 'isWorker';
  return countUnits(world, Team.clans) > 0 && canField(world, (unit) => unit[needed]);
}
