import { clamp } from '../netcode/clamp.ts';
import { BUILDINGS } from '../rules/buildings.ts';
import { PROJECTILES } from '../rules/projectiles.ts';
import { length } from '../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, slotOf, unitTarget } from '../rules/targets.ts';
import { HEAVY_MASS, MAX_UNIT_HEIGHT, UNITS } from '../rules/units.ts';
import type { Flights } from './flight.ts';
import type { Sites } from './footprints.ts';
import { ARCS, startOf, type Launch } from './launch.ts';
import { CELL_METRES, cellAt, heightAt, type Terrain } from './mesh.ts';
import { SMALL_HEIGHT, type Bodies, type UnitGrid } from './unit-grid.ts';

/** What stands still in a projectile's way. */
export interface Grounds {
  terrain: Terrain;
  buildings: Sites;
  footprints: Int16Array;
}

/** Everything that a projectile can run into. */
export interface Obstacles extends Grounds {
  units: Bodies;
  grid: UnitGrid;
}

/** The cell that a step shorter than a cell passes through between its first and its last, or else its first. */
export function cellBetween(fromX: number, fromZ: number, x: number, z: number): number {
  const alongX = cellAt(x, fromZ);
  const alongZ = cellAt(fromX, z);
  const from = cellAt(fromX, fromZ);
  if (alongX === from || alongZ === from) return from;
  const share = (start: number, end: number): number =>
    (Math.floor(Math.max(start, end) / CELL_METRES) * CELL_METRES - start) / (end - start);
  return share(fromX, x) < share(fromZ, z) ? alongX : alongZ;
}

/** The building on a cell that stops a team's shot this far above the ground: an enemy's, or anyone's wall. */
function stopperOn(
  { buildings, footprints }: Grounds,
  cell: number,
  team: number,
  clearance: number,
): number {
  const slot = footprints[cell];
  if (slot < 0 || !buildings.alive[slot]) return NO_TARGET;
  const { wall, heightMetres } = BUILDINGS[buildings.kind[slot]];
  return clearance <= heightMetres && (wall || buildings.team[slot] !== team)
    ? buildingTarget(slot)
    : NO_TARGET;
}

/** What the last `findStrikes` met, in no order. */
export const struck: number[] = [];

/** Whether a projectile's flight ends at what it has struck. */
export const isStoppedBy = (units: Bodies, kind: number, target: number): boolean =>
  !isUnit(target) || !PROJECTILES[kind].pierces || UNITS[units.kind[slotOf(target)]].mass >= HEAVY_MASS;

/**
 * Fills `struck` with what a projectile met on its way from (fromX, fromZ) to where it is now: the
 * first thing, or for one that pierces, all. Returns how many. The whole stretch is tested, so a fast one
 * cannot step over a thin unit or cut the corner of a wall.
 */
export function findStrikes(
  among: Obstacles,
  flights: Flights,
  slot: number,
  fromX: number,
  fromZ: number,
  groundY: number,
): number {
  const { units, grid } = among;
  const { radiusMetres, pierces, slides } = PROJECTILES[flights.kind[slot]];
  const team = flights.team[slot];
  const x = flights.x[slot];
  const z = flights.z[slot];
  const clearance = flights.y[slot] - radiusMetres - groundY;
  if (clearance > MAX_UNIT_HEIGHT) return 0;

  if (!slides && among.buildings.alive.length > 0) {
    struck[0] =
      stopperOn(among, cellBetween(fromX, fromZ, x, z), team, clearance) ||
      stopperOn(among, cellAt(x, z), team, clearance);
    if (struck[0] !== NO_TARGET) return 1;
  }

  const dx = x - fromX;
  const dz = z - fromZ;
  const squared = dx * dx + dz * dz;
  const reach = Math.sqrt(squared) / 2 + radiusMetres;
  let count = 0;
  let earliest = Infinity;
  const found =
    clearance > SMALL_HEIGHT
      ? grid.largeFoesNear(team, x - dx / 2, z - dz / 2, reach)
      : grid.foesNear(team, x - dx / 2, z - dz / 2, reach);
  for (let index = found - 1; index >= 0; index--) {
    const unit = grid.found[index];
    const rule = UNITS[units.kind[unit]];
    if (clearance > rule.heightMetres || !units.alive[unit]) continue;
    const toX = units.x[unit] - fromX;
    const toZ = units.z[unit] - fromZ;
    const along = squared > 0 ? clamp((toX * dx + toZ * dz) / squared, 0, 1) : 0;
    if (along >= earliest || length(toX - dx * along, toZ - dz * along) > rule.radiusMetres + radiusMetres)
      continue;
    if (!pierces) [count, earliest] = [0, along];
    struck[count++] = unitTarget(unit);
  }
  return count;
}

/** The steepest rise, in metres a metre, that a stone is sent up. */
const MAX_SLIDE_SLOPE = 0.5;

/** Whether a launch would get to its aim, or as far as `target`, without meeting a hill or a wall. */
export function hasLineOfFire(grounds: Grounds, launch: Launch, target: number): boolean {
  const { terrain, footprints } = grounds;
  const { radiusMetres, slides } = PROJECTILES[launch.kind];
  const { carry, drop } = ARCS[launch.kind];
  const { x: fromX, y: fromY, z: fromZ, vx, vy, vz, ticks } = startOf(terrain, launch);
  const home = footprints[cellAt(fromX, fromZ)];
  // Hills are broad, so without walls to look for, every third tick will do.
  const stride = grounds.buildings.alive.length > 0 ? 1 : 3;
  for (let tick = 1; tick < ticks; tick += stride) {
    const x = fromX + vx * carry[tick];
    const z = fromZ + vz * carry[tick];
    const groundY = heightAt(terrain, x, z);
    const cell = cellAt(x, z);
    if (slides) {
      if (footprints[cell] >= 0 && footprints[cell] !== home) return false;
      if (!terrain.open[cell] || groundY - fromY > length(x - fromX, z - fromZ) * MAX_SLIDE_SLOPE)
        return false;
      continue;
    }
    const above = fromY + vy * carry[tick] - drop[tick] - groundY;
    if (above < 0) return false;
    const stopper = stopperOn(grounds, cell, launch.team, above - radiusMetres);
    if (stopper !== NO_TARGET) return stopper === target;
  }
  return true;
}
