import type { Afflictions } from '../../rules/projectiles.ts';
import { unitTarget } from '../../rules/targets.ts';
import { applyDamage } from '../lifecycle.ts';
import { now, type World } from '../world.ts';

export const isHeavy = ({ units, rules }: World, unit: number): boolean =>
  rules.units[units.kind[unit]].mass >= rules.combat.heavyMass;

/** Opens a unit's armour, if it has any that `cause` opens. */
export function expose({ units, rules }: World, unit: number, cause: 'porridge' | 'knockBack'): void {
  const { armour } = rules.units[units.kind[unit]];
  if (armour?.opensTo === cause) units.traitTicks[unit] = armour.exposedTicks;
}

/** An affliction does not add up: it lasts for the longer of the two times. */
export function afflict(world: World, unit: number, afflictions: Afflictions, bySeat: number): void {
  const { units } = world;
  const { slowTicks, burnTicks, stuckTicks, chillTicks } = afflictions;
  if (slowTicks + burnTicks > 0) expose(world, unit, 'porridge');
  units.slowTicks[unit] = Math.max(units.slowTicks[unit], slowTicks, chillTicks);
  units.chillTicks[unit] = Math.max(units.chillTicks[unit], chillTicks);
  if (burnTicks > units.burnTicks[unit]) [units.burnTicks[unit], units.burnedBy[unit]] = [burnTicks, bySeat];
  // One that is stuck already is not stuck for longer, so it always gets free between two pots.
  if (stuckTicks > 0 && units.stuckTicks[unit] === 0 && !isHeavy(world, unit))
    units.stuckTicks[unit] = stuckTicks;
}

/** Only towers set fire to anything. */
const burnDamage = ({ units, rules }: World, slot: number, damage: number): number =>
  Math.ceil(damage * rules.units[units.kind[slot]].towerShare);

/** Counts the afflictions down, and burns. */
export function stepAfflictions(world: World): void {
  const { slowTicks, burnTicks, burnedBy, stuckTicks, chillTicks } = world.units;
  const { damage, everyTicks } = world.rules.combat.burn;
  const burns = now(world) % everyTicks === 0;
  for (let slot = 0; slot < slowTicks.length; slot++) {
    if ((slowTicks[slot] | burnTicks[slot] | stuckTicks[slot] | chillTicks[slot]) === 0) continue;
    if (slowTicks[slot] > 0) slowTicks[slot]--;
    if (stuckTicks[slot] > 0) stuckTicks[slot]--;
    if (chillTicks[slot] > 0) chillTicks[slot]--;
    if (burnTicks[slot] === 0) continue;
    if (burns) applyDamage(world, unitTarget(slot), burnDamage(world, slot, damage), burnedBy[slot]);
    if (burnTicks[slot] > 0) burnTicks[slot]--;
  }
}
