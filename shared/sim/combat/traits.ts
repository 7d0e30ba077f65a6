import type { Aura } from '../../rules/lands/traits.ts';
import { length } from '../../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, slotOf } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { heal, moveToFreeGround } from '../lifecycle.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import { giveOrder } from '../orders.ts';
import { resolve } from '../references.ts';
import { now, type World } from '../world.ts';
import { isHeavy } from './afflictions.ts';
import { metresTo, nearestEnemyBuilding } from './targeting.ts';

/** A burrower comes up this near to a building, or to its prey. It looks for one each `LOOK_EVERY_TICKS`. */
const SURFACE_METRES = 3;
const LOOK_EVERY_TICKS = 8;

function burrow(world: World, slot: number): void {
  const { units } = world;
  const [x, z] = [units.x[slot], units.z[slot]];
  const prey = resolve(world, units.orderTarget[slot]);
  const hasArrived =
    (now(world) + slot) % LOOK_EVERY_TICKS === 0 &&
    (nearestEnemyBuilding(world, slot, SURFACE_METRES, Infinity) !== NO_TARGET ||
      (prey !== NO_TARGET && metresTo(world, prey, x, z) < SURFACE_METRES));
  units.isTraitSpent[slot] = Number(hasArrived);
  units.sheltered[slot] = Number(!hasArrived);
  units.activity[slot] = hasArrived ? Activity.none : Activity.burrowing;
  if (hasArrived) moveToFreeGround(world, slot, x, z);
}

function applyAura(world: World, { grid }: NavigationCache, slot: number, aura: Aura): void {
  const { units, buildings } = world;
  const [x, z] = [units.x[slot], units.z[slot]];
  if (aura.type === 'heal') {
    for (let index = grid.near(units.team[slot], x, z, aura.metres) - 1; index >= 0; index--) {
      const other = grid.found[index];
      // Two healers would keep each other alive.
      const isHealed = units.kind[other] !== units.kind[slot] && !isHeavy(world, other);
      if (isHealed && length(units.x[other] - x, units.z[other] - z) < aura.metres)
        heal(world, other, aura.share);
    }
    return;
  }
  for (let tower = 0; tower < buildings.alive.length; tower++) {
    const crew = buildings.crew[tower] === NO_TARGET ? NO_TARGET : resolve(world, buildings.crew[tower]);
    if (!isUnit(crew) || length(buildings.x[tower] - x, buildings.z[tower] - z) > aura.metres) continue;
    if (aura.type === 'curse') {
      buildings.reloadTicks[tower] = Math.max(buildings.reloadTicks[tower], aura.everyTicks + 1);
      continue;
    }
    // He climbs back in by himself, once he can walk.
    giveOrder(world, slotOf(crew), { order: Order.idle });
    giveOrder(world, slotOf(crew), { order: Order.man, target: buildingTarget(tower) });
    units.stuckTicks[slotOf(crew)] = aura.stunTicks;
  }
}

/** Carries out the traits that act over time. Call it after the unit grid has been built in this tick. */
export function stepTraits(world: World, navigation: NavigationCache): void {
  const { units, rules } = world;
  const { alive, kind } = units;
  const { hasTraits } = rules.derived;
  for (let slot = 0; slot < alive.length; slot++) {
    if (hasTraits[kind[slot]] === 0 || alive[slot] === 0) continue;
    const { burrows, aura } = rules.units[kind[slot]];
    if (burrows && units.isTraitSpent[slot] === 0) burrow(world, slot);
    if (aura && (now(world) + slot) % aura.everyTicks === 0) applyAura(world, navigation, slot, aura);
    if (units.traitTicks[slot] > 0) units.traitTicks[slot]--;
    else if (units.activity[slot] === Activity.lying)
      [units.activity[slot], units.sheltered[slot]] = [Activity.none, 0];
  }
}
