import { mean } from './statistics.ts';

/** What the checks need of a unit, whether it comes from a snapshot or from a page. Positions are in metres. */
export interface UnitState {
  id: number;
  x: number;
  z: number;
  health: number;
}

/** Counts of units, between two moments about a second apart. */
export interface Activity {
  alive: number;
  /** Moved over 0.5 m. */
  moving: number;
  /** Lost health, or died. */
  hurt: number;
}

const MOVING_METRES = 0.5;

/** Fails the benchmark: a figure from the wrong workload is worse than none. */
export function assertWorkload(holds: boolean, claim: string, seen: unknown): void {
  if (!holds) throw new Error(`The workload is wrong. Expected ${claim}, but saw ${JSON.stringify(seen)}.`);
}

export function activityBetween(before: readonly UnitState[], after: readonly UnitState[]): Activity {
  const later = new Map(after.map((unit) => [unit.id, unit]));
  const activity = { alive: after.length, moving: 0, hurt: 0 };
  for (const { id, x, z, health } of before) {
    const unit = later.get(id);
    if (unit && Math.hypot(unit.x - x, unit.z - z) > MOVING_METRES) activity.moving++;
    if (!unit || unit.health < health) activity.hurt++;
  }
  return activity;
}

export const meanActivity = (all: readonly Activity[]): Activity => ({
  alive: mean(all.map(({ alive }) => alive)),
  moving: mean(all.map(({ moving }) => moving)),
  hurt: mean(all.map(({ hurt }) => hurt)),
});

/** Nine in ten of `units` are alive, and half are moving. */
export function assertMoving(units: number, activity: Activity): void {
  const holds = activity.alive >= units * 0.9 && activity.moving >= units / 2;
  assertWorkload(holds, `about ${units} units alive, and half of them moving`, activity);
}

/** The same, and some are being hurt. */
export function assertFighting(units: number, activity: Activity): void {
  assertMoving(units, activity);
  assertWorkload(activity.hurt > 0, 'units to be hurt', activity);
}
