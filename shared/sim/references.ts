import { isBuilding, isUnit, NO_TARGET, slotOf } from '../rules/targets.ts';
import type { World } from './world.ts';

/** The list that a target points into. */
export const listOf = (world: World, target: number): World['units'] | World['buildings'] =>
  isUnit(target) ? world.units : world.buildings;

export const exists = (world: World, target: number): boolean =>
  (isUnit(target) || isBuilding(target)) && listOf(world, target).alive[slotOf(target)] === 1;

/** A target that can be stored: it carries the generation of its slot. */
export const refer = (world: World, target: number): number =>
  target === NO_TARGET ? NO_TARGET : (listOf(world, target).generation[slotOf(target)] << 16) | target;

/** The target of a stored reference, or none once that occupant is gone. */
export function resolve(world: World, reference: number): number {
  const target = reference & 0xffff;
  return exists(world, target) && refer(world, target) === reference ? target : NO_TARGET;
}

/**
 * Whether a target exists and already existed at `seenTick`. A slot refilled since then is not the one that a command
 * meant.
 */
export const wasSeen = (world: World, target: number, seenTick: number): boolean =>
  exists(world, target) && listOf(world, target).bornTick[slotOf(target)] <= seenTick;
