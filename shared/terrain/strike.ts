import { BUILDINGS } from '../rules/buildings.ts';
import { PROJECTILES } from '../rules/projectiles.ts';
import { clamp, length } from '../rules/scale.ts';
import { buildingTarget, NO_TARGET, unitTarget } from '../rules/targets.ts';
import { MAX_UNIT_HEIGHT, MAX_UNIT_RADIUS, UNITS } from '../rules/units.ts';
import type { Flights } from './flight.ts';
import type { Sites } from './footprints.ts';
import { cellAt, heightAt, type Terrain } from './mesh.ts';
import type { Bodies, UnitGrid } from './unit-grid.ts';

/** Everything that a projectile can run into. */
export interface Obstacles {
  terrain: Terrain;
  units: Bodies;
  grid: UnitGrid;
  buildings: Sites;
  footprints: Int16Array;
}

/**
 * The first enemy that a projectile met on its way from (fromX, fromZ) to where it is now.
 * The whole stretch is tested, so that a fast one cannot step over a thin unit.
 */
export function findStrike(
  among: Obstacles,
  flights: Flights,
  slot: number,
  fromX: number,
  fromZ: number,
): number {
  const { terrain, units, grid, buildings } = among;
  const { radiusMetres } = PROJECTILES[flights.kind[slot]];
  const team = flights.team[slot];
  const x = flights.x[slot];
  const z = flights.z[slot];
  const clearance = flights.y[slot] - radiusMetres - heightAt(terrain, x, z);

  let struck = NO_TARGET;
  if (clearance <= MAX_UNIT_HEIGHT) {
    const dx = x - fromX;
    const dz = z - fromZ;
    const stretch = length(dx, dz);
    const count = grid.near(x, z, stretch + radiusMetres + MAX_UNIT_RADIUS);
    let earliest = Infinity;
    for (let index = 0; index < count; index++) {
      const unit = grid.found[index];
      const rule = UNITS[units.kind[unit]];
      if (units.team[unit] === team || !units.alive[unit] || clearance > rule.heightMetres) continue;
      const toX = units.x[unit] - fromX;
      const toZ = units.z[unit] - fromZ;
      const along = stretch > 0 ? clamp((toX * dx + toZ * dz) / (stretch * stretch), 0, 1) : 0;
      if (
        along < earliest &&
        length(toX - dx * along, toZ - dz * along) <= rule.radiusMetres + radiusMetres
      ) {
        earliest = along;
        struck = unitTarget(unit);
      }
    }
  }
  if (struck !== NO_TARGET) return struck;

  const building = among.footprints[cellAt(x, z)];
  if (building < 0 || !buildings.alive[building] || buildings.team[building] === team) return NO_TARGET;
  return clearance <= BUILDINGS[buildings.kind[building]].heightMetres ? buildingTarget(building) : NO_TARGET;
}
