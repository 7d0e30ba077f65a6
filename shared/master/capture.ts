import { emptySnapshot, MATCH_FIELDS, type Snapshot } from '../protocol/snapshot.ts';
import { BUILDINGS } from '../rules/buildings.ts';
import { toSteps } from '../rules/scale.ts';
import { resolve } from '../sim/references.ts';
import type { World } from '../sim/world.ts';

type Copied = 'alive' | 'generation' | 'kind' | 'seat' | 'team' | 'health';

function copyOccupant(
  from: Record<Copied, ArrayLike<number>>,
  to: Record<Copied, Uint16Array>,
  slot: number,
): void {
  to.alive[slot] = 1;
  to.generation[slot] = from.generation[slot];
  to.kind[slot] = from.kind[slot];
  to.seat[slot] = from.seat[slot];
  to.team[slot] = from.team[slot];
  to.health[slot] = from.health[slot];
}

/** The part of the World that replicas see, rounded as the wire has it. */
export function capture(world: World): Snapshot {
  const snapshot = emptySnapshot(world.match.tick);
  for (const name of MATCH_FIELDS) snapshot.match[name] = world.match[name];

  const { units, buildings } = world;
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot]) continue;
    copyOccupant(units, snapshot.units, slot);
    snapshot.units.x[slot] = toSteps(units.x[slot]);
    snapshot.units.z[slot] = toSteps(units.z[slot]);
    snapshot.units.target[slot] = resolve(world, units.target[slot]);
    snapshot.units.activity[slot] = units.activity[slot];
  }
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot]) continue;
    copyOccupant(buildings, snapshot.buildings, slot);
    snapshot.buildings.x[slot] = buildings.x[slot];
    snapshot.buildings.z[slot] = buildings.z[slot];
    snapshot.buildings.target[slot] = resolve(world, buildings.target[slot]);
    snapshot.buildings.crew[slot] = resolve(world, buildings.crew[slot]);
    const built = buildings.workTicks[slot] / BUILDINGS[buildings.kind[slot]].workTicks;
    snapshot.buildings.percentBuilt[slot] = Math.min(100, Math.floor(built * 100));
  }
  return snapshot;
}
